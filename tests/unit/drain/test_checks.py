import json

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._model.data import merged

from tests.lab.draining import NEW, OLD, in_update, timed_out
from tests.lab.objects import MCO, budget, node, pod, pool
from tests.lab.running import faults_in, run_module

NOW, LONG_AGO = "2026-03-01T12:00:00Z", "2026-02-20T12:00:00Z"
READY = {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}
CORDONED = {"spec": {"unschedulable": True}}


@pytest.fixture
def diagnose(tmp_path):
    def of(*objects, files=None):
        for name, text in {"timestamp": NOW, "objects.json": json.dumps(objects), **(files or {})}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return run_module("diagnosis_info", must_gather=str(tmp_path), areas=["drain"])

    return of


def draining(**annotations):
    return node("a", **in_update("draining", cordoned=True, **annotations))


def closed_budget(healthy, needed, expected, name="web"):
    counts = {"currentHealthy": healthy, "desiredHealthy": needed, "expectedPods": expected, "disruptionsAllowed": 0}
    return {**budget(name, "web", minAvailable=needed), "status": counts}


def web(**patch):
    return merged(pod("web-0", "a", labels={"app": "web"}, status=READY), patch)


def our_cordon(time, owner="maintenance"):
    record = json.dumps({"version": 1, "owner": owner, "reason": "fan", "time": time})
    owned = [{"manager": "nodecare", "fieldsV1": {"f:spec": {"f:unschedulable": {}}}}]
    return {**CORDONED, "metadata": {"annotations": {"nodecare.core/cordon": record}, "managedFields": owned}}


@pytest.mark.parametrize(
    ("patch", "confidence"),
    [
        (in_update("draining"), "likely"),
        (in_update("draining", **timed_out("a")), "confirmed"),
        (in_update("drained"), "confirmed"),
        (in_update("draining", cordoned=True), None),
        (in_update("picked"), None),
        (in_update("releasing"), None),
        (in_update("draining", controlPlaneTopology="SingleReplica"), None),
    ],
)
def test_uncordoned_during_a_drain(diagnose, patch, confidence):
    faults = [one for one in diagnose(node("a", **patch))["findings"] if one["severity"] != "info"]
    assert [(one["id"], one["confidence"]) for one in faults] == [("drain-uncordoned", confidence)] * bool(confidence)


@pytest.mark.parametrize(
    ("objects", "said"),
    [
        ([web(), closed_budget(1, 1, 1)], "budget shop/web (minAvailable 1: 1 of 1 healthy"),
        ([web(status={"conditions": []}), closed_budget(0, 1, 2)], "AlwaysAllow"),
        ([web(), closed_budget(3, 1, 3), closed_budget(3, 1, 3, "other")], "more than one budget"),
        ([web(metadata={"deletionTimestamp": LONG_AGO, "finalizers": ["x/y"]})], "finalizer x/y"),
        ([web(metadata={"deletionTimestamp": NOW, "finalizers": ["x/y"]})], None),
        ([web(), closed_budget(2, 2, 3)], None),
        ([web(status={"conditions": []}), closed_budget(2, 2, 3)], None),
        ([pod("web-0", "a", labels={"app": "web"}, owner="DaemonSet", status=READY), closed_budget(1, 1, 1)], None),
        ([web(spec={"nodeName": "b"}), closed_budget(1, 1, 1)], None),
    ],
)
def test_a_blocked_drain_names_the_pod_and_what_holds_it(diagnose, objects, said):
    result = diagnose(draining(), *objects)
    assert faults_in(result) == ({("drain-blocked", "a")} if said else set())
    assert not said or (said in json.dumps(result["findings"]) and "shop/web-0" in result["findings"][0]["summary"])


def test_a_budget_that_explains_a_degraded_node_is_the_one_finding(diagnose):
    degraded = pool(config=NEW, status={"conditions": [{"type": "NodeDegraded", "status": "True"}]})
    result = diagnose(draining(**timed_out("a")), degraded, web(), closed_budget(2, 2, 3))
    assert faults_in(result) == {("drain-blocked", "a")}


def test_without_the_pods_the_controller_s_log_speaks(diagnose):
    line = 'I0301 drain_controller.go:1] node a: Drain failed. Waiting. Error message from drain: evicting pods/"db-0"'
    log = "namespaces/mco/pods/p/machine-config-controller/machine-config-controller/logs/current.log"
    result = diagnose(draining(**timed_out("a")), files={log: line})
    assert faults_in(result) == {("drain-node-degraded", "a")}
    assert "db-0" in result["findings"][0]["evidence"][-1]
    assert any("may be unseen" in gap["reason"] for gap in result["skipped_checks"])


def test_a_degraded_node_or_pool_comes_with_its_reason(diagnose):
    annotations = {f"{MCO}state": "Degraded", f"{MCO}reason": "content mismatch for file /etc/motd"}
    broken = pool("infra", status={"conditions": [{"type": "RenderDegraded", "status": "True", "message": "bad 99-x"}]})
    node_finding, pool_finding = diagnose(node("a", config=OLD, metadata={"annotations": annotations}), broken)[
        "findings"
    ]
    assert (node_finding["id"], pool_finding["id"]) == ("drain-node-degraded", "drain-pool-degraded")
    assert "/etc/motd" in node_finding["summary"] and "bad 99-x" in pool_finding["summary"]


@pytest.mark.parametrize(
    ("first", "second", "spec", "fault"),
    [
        (node("a", config=OLD, **CORDONED), OLD, {}, "drain-pool-stalled"),
        (node("a", config=NEW, ready="Unknown"), OLD, {}, "drain-pool-stalled"),
        (node("a", config=OLD, **CORDONED), NEW, {"maxUnavailable": 2}, "drain-pool-stalled"),
        (node("a", ready="Unknown", **in_update("drained", cordoned=True)), OLD, {}, "drain-pool-stalled"),
        (node("a", config=OLD, **CORDONED), OLD, {"maxUnavailable": 2}, None),
        (node("a", config=NEW, **CORDONED), NEW, {}, None),
        (draining(), OLD, {}, None),
        (node("a", config=OLD), OLD, {"paused": True}, "drain-pool-paused"),
        (node("a", config=NEW), NEW, {"paused": True}, None),
    ],
)
def test_a_pool_that_does_not_move(diagnose, first, second, spec, fault):
    result = diagnose(first, node("b", config=second), pool(config=NEW, spec=spec))
    assert faults_in(result) == ({(fault, "worker")} if fault else set())
    assert not fault or len(result["findings"]) == 1


@pytest.mark.parametrize(
    ("patch", "ids"),
    [
        (our_cordon(LONG_AGO), ["drain-old-cordon"]),
        (our_cordon(NOW, "machine-config-operator"), ["drain-old-cordon"]),
        (our_cordon(NOW), ["drain-maintenance-cordon"]),
        (our_cordon(NOW, "fix_startup"), []),
        (merged(our_cordon(LONG_AGO), {"metadata": {"managedFields": []}}), ["drain-foreign-cordon"]),
    ],
)
def test_a_standing_cordon_is_reported_and_never_lifted(diagnose, patch, ids):
    findings = diagnose(node("a", config=OLD, **patch))["findings"]
    assert [one["id"] for one in findings] == ids and not any(one["remedy"]["automatic"] for one in findings)
