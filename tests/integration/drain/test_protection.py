"""Opt-outs from the autoscaler and the health checks, and the Machine Config Operator's claim to a node."""

import json
import time

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._domain.machines import HEALTH_CHECK

from tests.lab import crds
from tests.lab.draining import OLD, cordon, in_update
from tests.lab.kinds import NODE
from tests.lab.objects import node
from tests.lab.running import faults_in

pytestmark = pytest.mark.usefixtures("kubelet")
MACHINES = "openshift-machine-api"
NO_SCALE_DOWN = "cluster-autoscaler.kubernetes.io/scale-down-disabled"
NO_REMEDIATION = "remediation.medik8s.io/exclude-from-remediation"
PAUSED = "cluster.x-k8s.io/paused"


@pytest.fixture
def checked(lab):
    """a and b have Machines under the checks workers and paused-by-hand. The check infra is about others."""
    lab.install(crds.MACHINE, crds.MACHINE_HEALTH_CHECK, crds.NODE_HEALTH_CHECK)
    lab.create(node("c", config=OLD))
    head = {"apiVersion": "machine.openshift.io/v1beta1"}
    for name in ("a", "b"):
        lab.create(
            {**head, "kind": "Machine", "metadata": {"name": name, "namespace": MACHINES, "labels": {"role": "worker"}}}
        )
        lab.patch(NODE, name, {"metadata": {"annotations": {"machine.openshift.io/machine": f"{MACHINES}/{name}"}}})
    for name, role, annotations in (
        ("workers", "worker", {}),
        ("infra", "infra", {}),
        ("paused-by-hand", "worker", {PAUSED: ""}),
    ):
        unhealthy = [{"type": "Ready", "status": "False", "timeout": "300s"}]
        spec = {"selector": {"matchLabels": {"role": role}}, "unhealthyConditions": unhealthy}
        metadata = {"name": name, "namespace": MACHINES, "annotations": annotations}
        lab.create({**head, "kind": "MachineHealthCheck", "metadata": metadata, "spec": spec})
    lab.create(
        {"apiVersion": "remediation.medik8s.io/v1alpha1", "kind": "NodeHealthCheck", "metadata": {"name": "all"}}
    )
    return lab


def paused(lab):
    return [
        one["metadata"]["name"] for one in lab.list(HEALTH_CHECK) if PAUSED in one["metadata"].get("annotations", {})
    ]


def opt_outs(lab, name):
    metadata = lab.get(NODE, name)["metadata"]
    return metadata["annotations"].get(NO_SCALE_DOWN), metadata["labels"].get(NO_REMEDIATION)


def release(lab, name, **options):
    return lab.run("node_cordon", name=name, state="uncordoned", **options)


def test_only_our_opt_outs_are_removed_and_only_when_the_last_node_is_back(checked):
    lab = checked
    lab.patch(NODE, "b", {"metadata": {"annotations": {NO_SCALE_DOWN: "true"}}})
    lab.run("node_drain", name="c")
    assert opt_outs(lab, "c") == (None, None)
    release(lab, "c")

    lab.run("node_drain", name=["a", "b"], protect=True)
    assert opt_outs(lab, "a") == ("true", "true") and paused(lab) == ["paused-by-hand", "workers"]
    assert not lab.run("node_drain", name=["a", "b"], protect=True)["changed"] and not faults_in(lab.diagnose("drain"))
    release(lab, "a", owner="fix_hugepages")
    assert opt_outs(lab, "a") == ("true", "true")
    release(lab, "a")
    assert opt_outs(lab, "a") == (None, None) and "workers" in paused(lab)
    release(lab, "b")
    assert opt_outs(lab, "b") == ("true", None) and paused(lab) == ["paused-by-hand"]


def test_an_opt_out_that_outlives_its_cordon_or_its_node_is_reported(checked):
    lab = checked
    lab.run("node_drain", name="a", protect=True)
    cordon(lab, "a", False)
    assert faults_in(lab.diagnose("drain")) == {("drain-opt-out-left", "a")}
    release(lab, "a")
    assert not lab.diagnose("drain")["findings"] and paused(lab) == ["paused-by-hand"]

    lab.run("node_drain", name="a", protect=True)
    lab.delete(NODE, "a")
    (finding,) = lab.diagnose("drain")["findings"]
    lab.kubectl(*finding["remedy"]["command"].split()[1:])
    assert finding["subject"]["name"] == "workers" and paused(lab) == ["paused-by-hand"]


def test_an_account_that_may_not_pause_a_check_is_warned_of_the_risk(checked):
    rule = {"apiGroups": ["", "policy"], "resources": ["*"], "verbs": ["get", "list", "watch", "patch"]}
    result = checked.run("node_drain", name="a", protect=True, api_key=checked.token_allowed(rule))
    assert "may delete the Machine of a" in result["warnings"][0] and opt_outs(checked, "a") == ("true", "true")


def test_a_reboot_is_refused_if_a_check_could_not_be_paused(checked):
    reads = {"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list", "watch"]}
    token, request = checked.token_allowed(reads), {"name": "a", "per_node": {"a": {"protect": True}}}
    assert checked.run("run_vet", **request, api_key=token, fails=True)["refusal"] == "health-check-active"
    assert not checked.run("run_vet", **request)["changed"]


def test_karpenter_is_told_and_the_check_for_spot_terminations_stays_on(checked):
    lab = checked
    lab.patch(NODE, "a", {"metadata": {"labels": {"karpenter.sh/nodepool": "default"}}})
    spot = [{"type": "Terminating", "status": "True", "timeout": "0s"}]
    lab.patch(HEALTH_CHECK, "workers", {"spec": {"unhealthyConditions": spot}}, MACHINES)
    lab.run("node_drain", name="a", protect=True)
    assert lab.get(NODE, "a")["metadata"]["annotations"]["karpenter.sh/do-not-disrupt"] == "true"
    assert paused(lab) == ["paused-by-hand"]
    release(lab, "a")
    assert "karpenter.sh/do-not-disrupt" not in lab.get(NODE, "a")["metadata"]["annotations"]


def test_on_cluster_api_only_the_nodes_own_machine_is_kept_from_remediation(lab):
    kinds = [crds.Crd(kind, "cluster.x-k8s.io", "v1beta1", True, "none") for kind in ("Machine", "MachineHealthCheck")]
    lab.install(*kinds)
    head = {"apiVersion": "cluster.x-k8s.io/v1beta1", "metadata": {"name": "a", "namespace": "fleet"}}
    machine = lab.create({**head, "kind": "Machine"})
    check = lab.create({**head, "kind": "MachineHealthCheck", "spec": {"selector": {}}})
    owners = {"cluster.x-k8s.io/machine": "a", "cluster.x-k8s.io/cluster-namespace": "fleet"}
    lab.patch(NODE, "a", {"metadata": {"annotations": owners}})

    def annotations(obj):
        return lab.get(lab.kind_of(obj), "a", "fleet")["metadata"].get("annotations", {})

    lab.run("node_drain", name="a", protect=True)
    assert "cluster.x-k8s.io/skip-remediation" in annotations(machine) and not annotations(check)
    release(lab, "a")
    assert not annotations(machine)
    lab.uninstall(*kinds)


def test_our_cordon_does_not_excuse_a_node_that_was_dead_before_it_and_its_release_says_what_is_so(lab):
    def set_silent_since(moment):
        conditions = [{"type": "Ready", "status": "Unknown", "lastTransitionTime": moment}]
        lab.patch(NODE, "a", {"status": {"conditions": conditions}}, subresource="status")

    lab.run("node_cordon", name="a")
    set_silent_since("2026-01-05T08:00:00Z")
    assert faults_in(lab.diagnose("health")) == {("health-node-not-ready", "a")}
    set_silent_since(time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() + 1)))
    assert not faults_in(lab.diagnose("health"))
    cordoned_long_ago = json.dumps({"owner": "maintenance", "time": "2026-01-05T07:00:00Z"})
    lab.patch(NODE, "a", {"metadata": {"annotations": {"nodecare.core/cordon": cordoned_long_ago}}})
    set_silent_since("2026-01-05T08:00:00Z")
    assert faults_in(lab.diagnose("health")) == {("health-node-not-ready", "a")}

    lab.kubectl("taint", "node", "a", "node.kubernetes.io/out-of-service=nodeshutdown:NoExecute")
    played = lab.playbook("release_nodes", variables={"nodecare_nodes": "a"})
    assert "open to pods" not in played.stderr and "out-of-service taint" in played.report["nodes"][0]["detail"]
    assert played.report["cluster"]["states"]["cordoned"] == 0


def test_a_maintenance_cordon_that_someone_lifted_is_reported(lab):
    lab.run("node_cordon", name="a")
    cordon(lab, "a", False)
    assert faults_in(lab.diagnose("drain")) == {("drain-cordon-lifted", "a")}
    assert release(lab, "a")["changed"] and not lab.diagnose("drain")["findings"]


def test_a_node_that_the_operator_has_picked_is_not_taken_for_maintenance(lab):
    lab.patch(NODE, "a", in_update("picked"))
    assert lab.run("node_drain", name="a", fails=True)["refusal"] == "mco-updating"
    lab.patch(NODE, "a", in_update("draining", cordoned=True))
    assert lab.run("node_drain", name="a", protect=True, fails=True)["refusal"] == "mco-updating" and not lab.writes()
    assert lab.run("node_drain", name="a")["nodes"][0]["state"] == "drained"
