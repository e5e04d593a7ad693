import json

import pytest
import yaml
from ansible_collections.nodecare.core.plugins.module_utils._areas.autoscaling.model import kinds
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import annotations_of

from tests.lab import crds
from tests.lab.incidents.autoscaling import A, B, add_set, start_operators
from tests.lab.machines import (
    CPU,
    MAX,
    MEMORY,
    MIN,
    NAMESPACE,
    OWNER,
    application,
    cluster_autoscaler,
    machine,
    machine_autoscaler,
    owned_by,
)
from tests.lab.processes import eventually
from tests.lab.standins.autoscaling import MachineSetController
from tests.lab.standins.machine_owners import HIVE_SET, LABELS, Hive, PlatformController

ARGO = {"argocd.argoproj.io/tracking-id": "machines:machine.openshift.io/MachineSet:x"}
APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


@pytest.fixture
def old(lab):
    """On the CRD of 4.5, which can store a set with no replicas."""
    start_operators(lab)
    return lab


@pytest.fixture
def new(lab):
    start_operators(lab, crds.MACHINE_SET)
    return lab


def the_set(lab, name=A):
    return lab.get(kinds.MACHINE_SET, name, NAMESPACE)


def bounds(lab, name=A):
    return [annotations_of(the_set(lab, name)).get(key) for key in (MIN, MAX, OWNER)]


def autoscale(lab, **options):
    defaults = {"name": "a", "machine_set": A, "min_replicas": 1, "max_replicas": 6, "timeout": 30}
    return lab.run("machine_autoscaler", **{**defaults, **options})


def settings(lab):
    spec = lab.get(kinds.CLUSTER_AUTOSCALER, "default")["spec"]
    return {key: value for key, value in spec.items() if key != "enforceNodeGroupMinSize"}


def test_observed_restores_the_count_and_touches_no_machine(old):
    add_set(old, A, None, 3)
    leaving = old.create(machine(A, 9, metadata={"finalizers": ["lab/hold"]}))
    old.delete(kinds.MACHINE, leaving["metadata"]["name"], NAMESPACE)
    controller = old.start(MachineSetController())

    plan = old.run("machine_set", name=A, replicas="observed", check=True)
    assert (plan["changed"], plan["replicas"], old.writes()) == (True, 3, [])
    old.patch(kinds.MACHINE, f"{A}-9", {"metadata": {"finalizers": None}}, NAMESPACE)
    done = old.run("machine_set", name=A, replicas="observed")
    assert (done["diff"][0]["after"], done["adds"], done["removes"]) == ({"spec": {"replicas": 3}}, 0, 0)
    assert not old.run("machine_set", name=A, replicas="observed")["changed"]
    assert (controller.created, controller.deleted) == ([], [])


def test_observed_refuses_a_status_that_the_machines_contradict(old):
    add_set(old, A, None, 2, status={"replicas": 5})
    refused = old.run("machine_set", name=A, replicas="observed", fails=True)
    assert refused["refusal"] == "count-unconfirmed" and "is 5, but it has 2 Machines" in refused["msg"]
    assert autoscale(old, fails=True)["refusal"] == "count-unconfirmed"
    assert old.writes() == []
    assert old.run("machine_set", name=A, replicas="observed", override=["count-unconfirmed"])["replicas"] == 2


def test_observed_refuses_when_the_machines_may_not_be_read(old):
    add_set(old, A, None, 1)
    token = old.token_allowed({"apiGroups": [kinds.MACHINE_API], "resources": ["machinesets"], "verbs": ["*"]})
    assert "cannot be read" in old.run("machine_set", name=A, replicas="observed", api_key=token, fails=True)["msg"]


def test_an_autoscaler_repairs_unset_replicas_and_waits_for_the_annotations(old):
    add_set(old, A, None, 2)
    plan = autoscale(old, check=True)
    assert plan["exposure"] == {"machine_set": A, "may_add": 4, "may_remove": 1, "candidates": [f"{A}-0", f"{A}-1"]}
    assert (len(plan["diff"]), old.writes()) == (2, [])
    assert "no ClusterAutoscaler" in autoscale(old)["warnings"][0]
    assert (the_set(old)["spec"]["replicas"], bounds(old)) == (2, ["1", "6", f"{NAMESPACE}/a"])
    assert not autoscale(old)["changed"]


def test_manifests_hold_the_replicas_and_the_cluster_is_left_alone(old, tmp_path):
    add_set(old, A, None, 2, annotations=ARGO)
    assert autoscale(old, fails=True)["refusal"] == "owned-by-gitops"
    assert autoscale(old, manifests_dir=str(tmp_path))["changed"]
    saved = {one["kind"]: one for one in (yaml.safe_load(path.read_text()) for path in tmp_path.iterdir())}
    assert saved["MachineSet"]["spec"] == {**the_set(old)["spec"], "replicas": 2}
    assert saved["MachineAutoscaler"]["spec"] == machine_autoscaler("a", A, 1, 6)["spec"]
    assert not autoscale(old, manifests_dir=str(tmp_path))["changed"]
    assert old.writes() == []


@pytest.mark.parametrize(
    ("status", "replicas", "refusal"), [(None, [2], None), ({"replicas": 0}, [], "count-unconfirmed")]
)
def test_a_manifest_does_not_guess_the_replicas_of_a_set_that_has_none(old, tmp_path, status, replicas, refusal):
    add_set(old, A, None, 2)
    old.patch(kinds.MACHINE_SET, A, {"status": status}, NAMESPACE, subresource="status")
    result = old.run("machine_set", name=A, capacity={"cpu": 4}, manifests_dir=str(tmp_path), fails=bool(refusal))
    saved = [yaml.safe_load(path.read_text())["spec"]["replicas"] for path in tmp_path.iterdir()]
    assert (saved, result.get("refusal")) == (replicas, refusal)


def test_a_null_would_shrink_the_set_and_no_value_of_the_option_sends_one(new):
    add_set(new, A, 5)
    for bad in ("", "null", "five", -1, 2.5, True, [], 2**31):
        assert "Give a whole number" in new.run("machine_set", name=A, replicas=bad, fails=True)["msg"]
    assert not new.run("machine_set", name=A, replicas=None)["changed"]
    assert new.run("machine_set", name=A, capacity={"cpu": 4})["manifests"][0]["spec"]["replicas"] == 5
    assert the_set(new)["spec"]["replicas"] == 5

    assert new.patch(kinds.MACHINE_SET, A, {"spec": {"replicas": None}}, NAMESPACE)["spec"]["replicas"] == 1
    assert new.run("machine_set", name=A, replicas="observed")["replicas"] == 5
    assert new.run("machine_set", name=A, replicas=" 3", check=True)["removes"] == 2


def test_capacity_is_written_in_the_form_that_every_release_reads_and_stale_copies_follow(new):
    copy = "capacity.cluster-autoscaler.kubernetes.io/memory"
    add_set(new, A, 0, annotations={copy: "8Gi"})
    capacity = {"cpu": "4", "memory": "16Gi", "labels": {"zone": "a", "node-role.kubernetes.io/worker": ""}}
    assert new.run("machine_set", name=A, capacity=capacity)["changed"]
    assert annotations_of(the_set(new)) == {
        CPU: "4",
        MEMORY: "16384",
        copy: "16384Mi",
        "capacity.cluster-autoscaler.kubernetes.io/labels": "node-role.kubernetes.io/worker=,zone=a",
    }
    assert not new.run("machine_set", name=A, capacity={"vCPU": 4, "memoryMb": 16384})["changed"]
    for bad in ({"memory": "16384"}, {"memory": "16 GB"}, {"memory_mb": 16}, {"cpu": 0}, {"labels": {"a": "b,c"}}):
        assert not new.run("machine_set", name=A, capacity=bad, fails=True)["changed"]


def test_only_replicas_that_git_declares_are_refused(new):
    for name, spec in ((A, {"replicas": 1}), (B, {})):
        applied = {**ARGO, APPLIED: json.dumps({"spec": spec})}
        add_set(new, name, spec.get("replicas"), 1, annotations=applied, manager="argocd-controller")
    refused = new.run("machine_set", name=A, replicas=2, fails=True)
    assert refused["refusal"] == "owned-by-gitops" and refused["manifests"][0]["spec"]["replicas"] == 2
    # The server credits Argo CD with the default that it filled in.
    assert "f:replicas" in json.dumps(the_set(new, B)["metadata"]["managedFields"][0])
    assert new.run("machine_set", name=B, replicas=2)["changed"]


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"name": "b", "machine_set": f"{A}x"}, f"(missing-target): There is no MachineSet named '{A}x'"),
        ({"name": "b"}, "(second-autoscaler)"),
        ({"name": "b", "machine_set": B}, "(not-authoritative)"),
        ({"min_replicas": 7}, "the maximum, 6, is below the minimum, 7"),
        ({"min_replicas": -1}, "must be 0 or more"),
        ({"min_replicas": 0, "max_replicas": 0}, "must be from 1"),
        ({"name": "b", "max_replicas": None}, "To create it, give max_replicas"),
        ({"name": "Worker A"}, "cannot name"),
    ],
)
def test_what_the_server_would_accept_and_the_operator_ignore_is_not_written(new, options, says):
    add_set(new, A, 1)
    add_set(new, B, 0, annotations={"cluster.x-k8s.io/paused": ""})
    new.create(machine_autoscaler("a", A, 1, 3))
    assert says in autoscale(new, fails=True, **options)["msg"]
    assert new.writes() == []


def test_an_omitted_bound_stays_and_a_retarget_frees_the_old_set(new):
    add_set(new, A, 2)
    add_set(new, B, 0)
    autoscale(new, min_replicas=2)
    new.run("machine_autoscaler", name="a", max_replicas=9)
    assert bounds(new)[:2] == ["2", "9"]
    moved = new.run("machine_autoscaler", name="a", machine_set=B, min_replicas=0)
    assert (bounds(new), bounds(new, B)[:2]) == ([None] * 3, ["0", "9"])
    assert "cannot start" in moved["warnings"][-1]


def test_a_stale_owner_is_removed(new):
    add_set(new, A, 1, annotations=owned_by("from-the-backup", 1, 2))
    autoscale(new)
    assert bounds(new) == ["1", "6", f"{NAMESPACE}/a"]


def test_removing_a_loser_that_strips_the_winners_bounds_restores_them(new):
    add_set(new, A, 1)
    add_set(new, B, 1)
    autoscale(new)
    autoscale(new, name="b", machine_set=B)
    new.patch(kinds.MACHINE_AUTOSCALER, "b", {"spec": {"scaleTargetRef": {"name": A}}}, NAMESPACE)
    eventually(lambda: new.get(kinds.MACHINE_AUTOSCALER, "b", NAMESPACE)["status"]["lastTargetRef"]["name"] == A)
    removed = new.run("machine_autoscaler", name="b", state="absent", timeout=30)
    assert [entry["after_header"] for entry in removed["diff"]] == ["MachineAutoscaler b", "MachineAutoscaler a"]
    assert bounds(new) == ["1", "6", f"{NAMESPACE}/a"]
    assert not new.run("machine_autoscaler", name="b", state="absent")["changed"]


def test_the_owner_is_found_by_its_set_may_be_changed_beside_a_loser_and_wins_back_stripped_bounds(new):
    add_set(new, A, 1)
    autoscale(new)
    new.run("machine_autoscaler", machine_set=A, max_replicas=7)
    assert bounds(new) == ["1", "7", f"{NAMESPACE}/a"]
    new.patch(kinds.MACHINE_SET, A, {"metadata": {"annotations": None}}, NAMESPACE)
    new.run("machine_autoscaler", name="a", timeout=30)
    assert bounds(new) == ["1", "7", f"{NAMESPACE}/a"]

    rival = {"name": "b", "override": ["second-autoscaler"], "timeout": 2, "fails": True}
    eventually(lambda: "It reports FailedSetOwner" in autoscale(new, **rival)["msg"])
    assert "b also names" in autoscale(new, max_replicas=8)["warnings"][0]
    assert "Give the name" in new.run("machine_autoscaler", machine_set=A, state="absent", fails=True)["msg"]


def test_the_wait_fails_when_the_operator_does_not_act(new):
    add_set(new, A, 1)
    new.stop_stand_ins()
    result = autoscale(new, timeout=1, fails=True)
    assert result["changed"] and "has not annotated" in result["msg"] and "cluster-autoscaler-operator" in result["msg"]
    assert not autoscale(new, wait=False)["changed"]


def test_a_new_cluster_autoscaler_removes_no_node_unless_told_to(new):
    add_set(new, A, 3, annotations={MIN: "1", MAX: "4"})
    result = new.run("cluster_autoscaler", resource_limits={"cores": {"max": 64}}, scale_down={"unneeded_time": "5m"})
    assert settings(new) == {
        "resourceLimits": {"cores": {"min": 0, "max": 64}},
        "scaleDown": {"enabled": False, "unneededTime": "5m"},
    }
    assert "Scale-down is off" in result["warnings"][0] and result["exposure"][0]["may_remove"] == 0
    assert new.run("cluster_autoscaler", scale_down={"enabled": True})["exposure"][0]["may_remove"] == 2
    assert not new.run("cluster_autoscaler", resource_limits={"cores": {"min": 0}}, scale_down={})["changed"]
    assert new.run("cluster_autoscaler", state="absent")["changed"]
    assert not new.run("cluster_autoscaler", state="absent")["changed"]


def test_tuning_an_old_cluster_autoscaler_keeps_scale_down_on_and_other_fields_as_they_are(new):
    new.create(cluster_autoscaler(logVerbosity=4, resourceLimits={"maxNodesTotal": 9}))
    assert not new.run("cluster_autoscaler")["changed"]
    new.run("cluster_autoscaler", scale_down={"utilizationThreshold": 0.4}, expanders=["LeastWaste"])
    assert settings(new) == {
        "logVerbosity": 4,
        "expanders": ["LeastWaste"],
        "resourceLimits": {"maxNodesTotal": 9},
        "scaleDown": {"enabled": True, "utilizationThreshold": "0.4"},
    }


@pytest.mark.parametrize(
    "options",
    [
        {"resource_limits": {"cores": {"min": 8, "max": 4}}},
        {"resource_limits": {"memory": {"min": 8}}},
        {"resource_limits": {"gpus": [{"type": "t4", "min": 2, "max": 1}]}},
        {"scale_down": {"delay_after_add": "10 minutes"}},
        {"scale_down": {"unneeded_time": 600}},
        {"scale_down": {"utilization_threshold": "50%"}},
        {"scale_down": {"utilization_threshold": 1}},
        {"max_node_provision_time": "-5m"},
    ],
)
def test_settings_that_the_operator_would_skip_are_not_written(new, options):
    assert "The operator would ignore" in new.run("cluster_autoscaler", fails=True, **options)["msg"]
    assert new.writes() == []


def test_a_field_that_the_release_does_not_know_fails_before_anything_is_written(new):
    schema = "scaleDown: {type: object, properties: {enabled: {type: boolean}}}"
    new.stop_stand_ins()
    new.install(crds.Crd("ClusterAutoscaler", "autoscaling.openshift.io", real_file="none", spec_schema=schema))
    result = new.run("cluster_autoscaler", scale_down={"cordon_node_before_terminating": "Enabled"}, fails=True)
    assert "does not keep spec.scaleDown.cordonNodeBeforeTerminating" in result["msg"]
    assert new.writes() == []


def test_what_hive_would_reset_is_refused(new):
    for name in (A, B):
        add_set(new, name, 1, metadata={"labels": HIVE_SET})
    new.start(Hive({A: (1, 1), B: (1, 3)}))
    eventually(lambda: bounds(new, B)[1] == "3")
    for module, options in (
        ("machine_set", {"name": A, "replicas": 2}),
        ("machine_set", {"name": B, "replicas": 4}),
        ("machine_autoscaler", {"machine_set": A, "min_replicas": 1, "max_replicas": 2}),
        ("machine_autoscaler", {"name": B, "max_replicas": 5}),
        ("machine_autoscaler", {"name": B, "state": "absent"}),
    ):
        refused = new.run(module, fails=True, **options)
        assert refused["refusal"] == "owned-by-hive" and "MachinePool worker on the hub" in refused["msg"]
    assert not new.run("machine_autoscaler", name=B, max_replicas=3)["changed"] and new.writes() == []
    assert new.run("machine_set", name=B, replicas=3, capacity={"cpu": 4})["changed"]
    assert new.run("machine_set", name=A, replicas=2, override=["owned-by-hive"])["changed"]
    eventually(lambda: the_set(new)["spec"]["replicas"] == 1, what="Hive to reset the fixed pool")
    assert the_set(new, B)["spec"]["replicas"] == 3


def test_what_a_hive_sync_set_applies_is_refused(new):
    synced = cluster_autoscaler(maxPodGracePeriod=60)
    synced["metadata"]["labels"] = {"hive.openshift.io/managed": "true"}
    new.create(synced)
    assert "Hive SyncSet" in new.run("cluster_autoscaler", max_pod_grace_period=5, fails=True)["msg"]


def test_replicas_that_the_application_ignores_may_be_set(new):
    new.install(crds.APPLICATION)
    add_set(new, A, 1, annotations={**ARGO, APPLIED: '{"spec": {"replicas": 1}}'}, manager="argocd-controller")
    only_autoscaler = new.create(application(managedFieldsManagers=["cluster-autoscaler"]))
    assert new.run("machine_set", name=A, replicas=2, fails=True)["refusal"] == "owned-by-gitops"
    spec = application(jsonPointers=["/spec/replicas"])["spec"]
    new.patch(new.kind_of(only_autoscaler), "machines", {"spec": spec}, "argocd")
    assert new.run("machine_set", name=A, replicas=2)["changed"]


def on_platform(**value):
    return {"template": {"spec": {"providerSpec": {"value": value}}}}


def test_capacity_labels_are_merged_with_the_platforms_and_converge(new):
    add_set(new, A, 0, spec=on_platform(instanceType="m6i.xlarge"), annotations={LABELS: "kubernetes.io/arch=arm64"})
    new.start(PlatformController())
    eventually(lambda: CPU in annotations_of(the_set(new)))
    capacity = {"cpu": 4, "labels": {"zone": "a"}}
    assert new.run("machine_set", name=A, capacity=capacity)["changed"]
    eventually(lambda: annotations_of(the_set(new))[LABELS] == "zone=a,kubernetes.io/arch=arm64")
    assert not new.run("machine_set", name=A, capacity=capacity)["changed"]
    new.run("machine_set", name=A, capacity={"labels": {"zone": None}})
    assert annotations_of(the_set(new))[LABELS] == "kubernetes.io/arch=arm64"


def test_a_capacity_that_the_platform_would_rewrite_is_refused(new):
    add_set(new, A, 0, spec=on_platform(instanceType="m6i.xlarge"))
    add_set(new, B, 0, spec=on_platform(kind="VSphereMachineProviderSpec", numCPUs=4, memoryMiB=16384))
    add_set(new, "unknown-type", 0, spec=on_platform(instanceType="z9.huge"), annotations={CPU: "2"})
    new.start(PlatformController())
    eventually(lambda: CPU in annotations_of(the_set(new)))
    for name in (A, B):
        refused = new.run("machine_set", name=name, capacity={"cpu": 8}, fails=True)
        assert refused["refusal"] == "owned-by-operator" and f"{CPU} to 4" in refused["msg"]
    assert new.run("machine_set", name="unknown-type", capacity={"cpu": 8})["changed"]
