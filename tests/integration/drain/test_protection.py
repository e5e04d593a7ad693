"""Opt-outs from the autoscaler and the health checks, and the Machine Config Operator's claim to a node."""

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
