import json

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._domain.pools.pools import GROUP, MACHINE_CONFIG_POOL
from ansible_collections.nodecare.core.plugins.module_utils._model.data import merged

from tests.lab import crds, objects
from tests.lab.incidents.startup import POOL, POOL_NODES, kubelet_confs, load, old_node, stage_pool
from tests.lab.processes import eventually
from tests.lab.standins.machine_config_operator import (
    CRDS,
    KUBELET_CONF,
    KUBELET_CONFIG,
    MACHINE_CONFIG,
    SUFFIX,
    MachineConfigOperator,
    file_in,
    machine_config,
    with_files,
)
from tests.lab.standins.machine_configs import NODE_SIZING, TEMPLATE

LIMITS = {"kubeAPIQPS": 100, "kubeAPIBurst": 200}


def configure(lab, **arguments):
    return lab.run(
        "pool_kubelet_config", **{"name": "ours", "pool": POOL, "settings": LIMITS, "timeout": 60, **arguments}
    )


def existing(lab, name, settings, pool=POOL, **patch):
    lab.install(*CRDS)
    selector = {"matchLabels": {f"pools.operator.{GROUP}/{pool}": ""}}
    spec = {"machineConfigPoolSelector": selector, "kubeletConfig": settings}
    head = {"apiVersion": f"{GROUP}/v1", "kind": "KubeletConfig", "metadata": {"name": name}}
    return lab.create(merged({**head, "spec": spec}, patch))


def on_nodes(lab):
    [conf] = set(kubelet_confs(lab))
    return {field: value for field, value in json.loads(conf or "{}").items() if TEMPLATE.get(field) != value}


def names(lab):
    return [config["metadata"]["name"] for config in lab.list(KUBELET_CONFIG)]


def test_a_new_config_is_planned_rolled_out_and_removed(lab):
    operator = stage_pool(lab)
    planned = configure(lab, check=True)
    assert (planned["changed"], planned["reboots"], lab.writes()) == (True, list(POOL_NODES), [])
    assert configure(lab)["reboots"] == list(POOL_NODES)
    assert (on_nodes(lab), sorted(operator.rebooted)) == (LIMITS, list(POOL_NODES))
    again = configure(lab, settings={"kubeAPIQPS": "100"})
    assert (again["changed"], again["reboots"]) == (False, [])
    assert configure(lab, state="absent")["reboots"] == list(POOL_NODES)
    assert (on_nodes(lab), names(lab)) == ({}, [])
    assert not configure(lab, state="absent")["changed"]


def test_the_config_in_effect_is_extended_and_later_put_back(lab):
    theirs = {"maxPods": 500, "kubeAPIQPS": 60}
    existing(lab, "z-shadowed", {"maxPods": 300}, metadata={"annotations": {SUFFIX: ""}})
    existing(lab, "a-in-effect", theirs, metadata={"annotations": {SUFFIX: "1"}})
    stage_pool(lab)
    assert configure(lab)["kubelet_config"] == "a-in-effect"
    assert (on_nodes(lab), names(lab)) == ({"maxPods": 500, **LIMITS}, ["a-in-effect", "z-shadowed"])
    configure(lab, settings={"kubeAPIQPS": 150})
    assert configure(lab, name="a-in-effect", state="absent", fails=True)["refusal"] == "shared-config"
    configure(lab, state="absent")
    assert on_nodes(lab) == theirs


def stage_under_worker(lab, pool, release):
    existing(lab, "for-workers", {"maxPods": 500}, "worker", spec={"logLevel": 4})
    lab.install(crds.CLUSTER_VERSION)
    version = {"spec": {"clusterID": "5e1ec7ed-0000-4000-8000-000000000000"}}
    status = {
        "desired": {"version": release, "image": "x"},
        "availableUpdates": [],
        "observedGeneration": 1,
        "versionHash": "",
    }
    lab.create(
        {
            "apiVersion": "config.openshift.io/v1",
            "kind": "ClusterVersion",
            "metadata": {"name": "version"},
            **version,
            "status": status,
        }
    )
    operator = lab.start(MachineConfigOperator())
    lab.create(objects.pool("worker"))
    lab.create(objects.node("plain"))
    lab.create(merged(objects.pool(pool), {"metadata": {"labels": None}}))
    for name in POOL_NODES:
        lab.create(objects.node(name, roles=("worker", pool)))
    for name in ("worker", pool):
        operator.manage(name, release=tuple(map(int, release.split(".")[:2])))
    return operator


def test_a_custom_pool_gets_only_what_is_asked_and_a_label_to_be_selected_by(lab):
    operator = stage_under_worker(lab, "infra", "4.18.2")
    assert configure(lab, pool="worker")["reboots"] == operator.rebooted == ["plain"]
    configure(lab, name="for-infra", pool="infra")
    assert (on_nodes(lab), operator.rebooted) == (LIMITS, ["plain", *POOL_NODES])


def test_a_custom_pool_that_does_inherit_keeps_those_settings(lab):
    operator = stage_under_worker(lab, "infra", "4.18.2")
    lab.delete(MACHINE_CONFIG, "97-infra-generated-kubelet")
    lab.run("machine_config_pool", name="infra", timeout=60)
    operator.rebooted.clear()
    assert configure(lab, pool="worker", check=True)["reboots"] == ["plain", *POOL_NODES]
    assert "copy of for-workers" in configure(lab, pool="infra")["warnings"][0]
    assert (on_nodes(lab), operator.rebooted) == ({"maxPods": 500, **LIMITS}, list(POOL_NODES))
    assert lab.get(KUBELET_CONFIG, "ours")["spec"]["logLevel"] == 4


def test_system_reserved_is_followed_into_its_own_file_which_custom_pools_do_inherit(lab):
    operator = stage_under_worker(lab, "infra", "4.18.2")
    result = configure(lab, pool="worker", settings={"systemReserved": {"cpu": 1, "memory": "3Gi"}})
    assert result["reboots"] == sorted(operator.rebooted) == ["plain", *POOL_NODES]
    target = lab.get(MACHINE_CONFIG_POOL, "infra")["spec"]["configuration"]["name"]
    assert "SYSTEM_RESERVED_CPU=1\n" in file_in(lab.get(MACHINE_CONFIG, target), NODE_SIZING)
    assert (
        configure(lab, pool="worker", state="absent")["reboots"]
        == sorted(operator.rebooted[3:])
        == ["plain", *POOL_NODES]
    )


@pytest.mark.parametrize(
    ("settings", "refusal"),
    [
        ({"failSwapOn": False}, "operator-rejects"),
        ({"memorySwap": {"swapBehavior": "LimitedSwap"}}, "operator-rejects"),
        ({"serverTLSBootstrap": False}, "setting-dropped"),
        ({"enableSystemLogQuery": "false"}, "setting-dropped"),
        ({"podPidsLimit": 0}, "setting-dropped"),
        ({"reservedSystemCPUs": "0-1", "enforceNodeAllocatable": ["system-reserved-compressible"]}, "setting-dropped"),
        ({"systemReserved": {"pid": "1000"}}, "setting-dropped"),
    ],
)
def test_a_setting_that_the_operator_would_reject_or_lose_is_refused(lab, settings, refusal):
    stage_pool(lab, release=(4, 21))
    assert (configure(lab, settings=settings, fails=True)["refusal"], lab.writes()) == (refusal, [])


def test_the_swap_settings_pass_on_a_release_that_takes_them(lab):
    stage_under_worker(lab, "infra", "4.20.1")
    assert configure(lab, pool="infra", settings={"failSwapOn": False}, check=True)["changed"]


def test_a_false_that_the_merge_keeps_is_waited_for(lab):
    stage_pool(lab)
    settings = {"cpuCFSQuota": False, "protectKernelDefaults": False}
    configure(lab, settings=settings)
    assert on_nodes(lab) == settings


@pytest.mark.parametrize(("name", "refusal"), [("98-own-file", "replaces-kubelet-conf"), ("99-zz-file", "shadowed")])
def test_a_kubelet_conf_that_a_machine_config_writes_is_respected(lab, name, refusal):
    lab.install(*CRDS)
    lab.create(machine_config(name, POOL, spec=with_files({KUBELET_CONF: "maxPods: 9"})))
    stage_pool(lab)
    refused = configure(lab, fails=True)
    assert (refused["refusal"], name in refused["msg"], lab.writes()) == (refusal, True, [])


@pytest.mark.parametrize(("theirs", "wait"), [(None, True), (None, False), ({"kubeAPIQPS": 60}, True)])
def test_a_write_that_the_operator_rejects_is_taken_back(lab, theirs, wait):
    if theirs:
        existing(lab, "theirs", theirs)
    operator = stage_pool(lab)
    operator.managed[POOL].rejects = lambda config: "kubeAPIBurst" in config["spec"]["kubeletConfig"] and "no reason"
    assert "no reason. The write was taken back" in configure(lab, wait=wait, fails=True)["msg"]
    left = [(one["spec"]["kubeletConfig"], list(one["metadata"]["annotations"])) for one in lab.list(KUBELET_CONFIG)]
    assert (left, operator.rebooted) == ([(theirs, [SUFFIX])] if theirs else [], [])


def test_a_rejected_config_can_be_removed_though_other_changes_wait_for_that(lab):
    operator = stage_pool(lab, release=(4, 21))
    existing(lab, "ours", {"failSwapOn": False})
    eventually(lambda: lab.get(KUBELET_CONFIG, "ours").get("status"))
    assert configure(lab, name="another", fails=True)["refusal"] == "render-blocked"
    assert "holds that already" in configure(lab, fails=True)["msg"]
    lab.create(machine_config("50-theirs", POOL, ["nosmt"]))
    cured = configure(lab, state="absent")
    assert cured["reboots"] == operator.rebooted == list(POOL_NODES)
    assert "50-theirs (added)" in cured["warnings"][0]


def test_a_rollback_reboots_only_the_nodes_that_got_the_change(lab):
    operator = stage_pool(lab)
    operator.managed[POOL].holds = lambda step, name: step == "pick" and bool(operator.rebooted)
    configure(lab, wait=False)
    eventually(lambda: len(set(kubelet_confs(lab))) == 2)
    assert configure(lab, state="absent", check=True)["reboots"] == [POOL_NODES[0]]


def test_before_4_15_the_worker_pools_config_would_win(lab):
    stage_under_worker(lab, "infra", "4.14.9")
    assert configure(lab, pool="infra", fails=True)["refusal"] == "shadowed"
    assert not lab.writes()


PROFILE = {
    "apiVersion": "performance.openshift.io/v2",
    "kind": "PerformanceProfile",
    "name": "p",
    "uid": "u",
    "controller": True,
}
ANY_POOL = {"matchLabels": None, "matchExpressions": [{"key": "absent", "operator": "DoesNotExist"}]}
REFUSED = {
    "owned-by-operator": {"metadata": {"ownerReferences": [PROFILE]}},
    "owned-by-gitops": {"metadata": {"labels": {"argocd.argoproj.io/instance": "nodes"}}},
    "other-pools": {"spec": {"machineConfigPoolSelector": ANY_POOL}},
}


@pytest.mark.parametrize("refusal", REFUSED)
def test_a_config_that_is_not_ours_to_change(lab, refusal):
    existing(lab, "theirs", {"maxPods": 500}, **REFUSED[refusal])
    lab.create(objects.pool("master"))
    lab.create(objects.node("m", roles=("master",)))
    stage_pool(lab)
    result = configure(lab, fails=True)
    assert (result["refusal"], lab.writes()) == (refusal, [])
    assert result["manifests"][0]["spec"]["kubeletConfig"] == {"maxPods": 500, **LIMITS}


def test_a_config_that_the_operator_rejects_fails_at_once(lab):
    stage_pool(lab)
    lab.stop_stand_ins()
    failure = {
        "type": "Failure",
        "status": "False",
        "message": "Error: out of suffixes",
        "lastTransitionTime": "2026-01-05T08:00:00Z",
    }
    existing(lab, "ours", LIMITS, status={"conditions": [failure]})
    assert "out of suffixes" in configure(lab, fails=True)["msg"]


def test_bad_input_writes_nothing(lab):
    existing(lab, "taken", {"maxPods": 1}, "master")
    stage_pool(lab)
    for arguments, words in (
        ({"pool": "worker-pcv"}, "Did you mean worker-pvc?"),
        ({"name": "Ours!"}, "cannot name"),
        ({"name": "taken"}, "does not select pool"),
        ({"settings": {"clusterDNS": ["a"]}}, "lets no KubeletConfig set"),
        ({"settings": {"kubeAPIQps": 1}}, "unknown-setting"),
    ):
        assert words in configure(lab, fails=True, **arguments)["msg"]
    assert not lab.writes()


def test_a_saved_config_does_not_cure_the_nodes_of_a_paused_pool(lab):
    stage_pool(lab)
    load(lab, POOL_NODES[0], 7, 200)
    lab.patch(MACHINE_CONFIG_POOL, POOL, {"spec": {"paused": True}})
    assert configure(lab, fails=True)["refusal"] == "pool-paused"
    before = lab.get(MACHINE_CONFIG_POOL, POOL)["spec"]["configuration"]
    configure(lab, wait=False)
    eventually(lambda: lab.get(MACHINE_CONFIG_POOL, POOL)["spec"]["configuration"] != before)
    [finding] = lab.diagnose("startup")["findings"]
    assert "is paused" in finding["remedy"]["summary"] and not finding["remedy"]["automatic"]


def test_without_nodes_proxy_the_default_is_assumed_and_that_is_said(lab):
    for name in ("a", "b"):
        lab.create(old_node(name))
        load(lab, name, 1, 150)
    token = lab.token_allowed({"apiGroups": [""], "resources": ["nodes", "pods", "events"], "verbs": ["get", "list"]})
    result = lab.diagnose("startup", api_key=token)
    assert [finding["confidence"] for finding in result["findings"]] == ["likely", "likely"]
    assert "assumed to be 5, from the default of Kubernetes 1.21" in " ".join(result["findings"][0]["evidence"])
    assert any("may not get nodes/proxy" in gap["reason"] for gap in result["skipped_checks"])


def test_through_a_bastion_and_in_the_controller(lab):
    stage_pool(lab)
    arguments = {"name": "ours", "pool": POOL, "settings": LIMITS, "timeout": 60, **lab.login()}
    task = {"nodecare.core.pool_kubelet_config": arguments}
    bastion = {"ansible_connection": "bastion", "ansible_python_interpreter": "{{ ansible_playbook_python }}"}
    played = lab.playbook([{**task, "delegate_to": "far"}, task], hosts={"far": bastion})
    assert (played.changed, on_nodes(lab)) == (1, LIMITS)
