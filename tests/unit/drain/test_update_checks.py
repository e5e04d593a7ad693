"""No update is waited for without end, and nodes are counted as the Machine Config Operator counts them."""

import json

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._model.data import merged

from tests.lab.draining import NEW, OLD, in_update
from tests.lab.objects import MCO, node, pod, pool
from tests.lab.running import faults_in, run_module

NOW, MINUTE_AGO, HALF_HOUR_AGO, DAYS_AGO = (
    f"2026-03-{time}:00Z" for time in ("05T12:00", "05T11:59", "05T11:30", "01T12:00")
)
DRIFTED = {"metadata": {"annotations": {f"{MCO}state": "Degraded", f"{MCO}reason": "content mismatch"}}}


@pytest.fixture
def diagnose(tmp_path):
    def of(*objects):
        (tmp_path / "timestamp").write_text(NOW)
        (tmp_path / "objects.json").write_text(json.dumps(objects))
        return run_module("diagnosis_info", must_gather=str(tmp_path), areas=["drain"])

    return of


def at_step(step, since=None, **options):
    fields = {"f:metadata": {"f:annotations": {f"f:{MCO}desiredConfig": {}, f"f:{MCO}desiredDrain": {}}}}
    written = [{"manager": "machine-config-controller", "time": since, "fieldsV1": fields}] if since else []
    return merged(node("a", **in_update(step, **options)), {"metadata": {"managedFields": written}})


def updating(since, message="All nodes are updating", config=NEW):
    condition = {"type": "Updating", "status": "True", "lastTransitionTime": since, "message": message}
    return pool(config=config, status={"conditions": [condition]})


def advice(result):
    return " ".join(finding["remedy"]["summary"] for finding in result["findings"])


@pytest.mark.parametrize(
    ("stage", "stuck"),
    [
        (at_step("picked", DAYS_AGO, state="Done"), True),
        (at_step("picked", state="Done"), True),
        (at_step("picked", HALF_HOUR_AGO, state="Done"), True),
        (at_step("picked", MINUTE_AGO, state="Done"), False),
        (at_step("picked", HALF_HOUR_AGO), False),
        (at_step("drained", DAYS_AGO, cordoned=True), True),
        (at_step("drained", HALF_HOUR_AGO, cordoned=True), False),
        (at_step("releasing", HALF_HOUR_AGO, cordoned=True), True),
    ],
)
def test_each_step_of_an_update_has_an_age_limit(diagnose, stage, stuck):
    result = diagnose(stage, updating(DAYS_AGO))
    assert faults_in(result) == ({("drain-node-stuck", "a")} if stuck else set())
    assert ("Wait" in advice(result)) != stuck


@pytest.mark.parametrize(
    ("since", "pods", "blocked"),
    [(MINUTE_AGO, 1, False), (HALF_HOUR_AGO, 1, True), (HALF_HOUR_AGO, 0, False), (DAYS_AGO, 0, True)],
)
def test_a_drain_that_nothing_visible_holds_has_one_too(diagnose, since, pods, blocked):
    running = [pod("web-0", "a", status={"phase": "Running"})] * pods
    result = diagnose(at_step("draining", since, cordoned=True), updating(since), *running)
    assert faults_in(result) == ({("drain-blocked", "a")} if blocked else set())
    assert ("Wait" in advice(result)) != blocked


def test_an_eviction_that_a_policy_denies_is_not_waited_for(diagnose):
    error = "Error when evicting pods/web-0: ValidatingAdmissionPolicy 'keep' with binding 'keep' denied request"
    head = {"apiVersion": f"{MCO}v1", "kind": "MachineConfigNode", "metadata": {"name": "a"}}
    status = {**head, "status": {"conditions": [{"type": "Drained", "status": "Unknown", "message": error}]}}
    [finding] = diagnose(at_step("draining", MINUTE_AGO, cordoned=True), status)["findings"]
    assert (finding["id"], finding["confidence"]) == ("drain-blocked", "confirmed")
    assert "'keep'" in finding["evidence"][-1]


@pytest.mark.parametrize(
    ("stage", "said"),
    [
        (
            updating(DAYS_AGO, "Pool is waiting for a new OS image build to start (mosc: worker)"),
            "image build to start",
        ),
        (updating(DAYS_AGO, "Pool is waiting for OS image build to complete (mosb: b)", OLD), "image build to end"),
        (updating(HALF_HOUR_AGO, "Pool is waiting for a new OS image build to start (mosc: worker)"), None),
        (updating(DAYS_AGO), "has taken none"),
        (updating(MINUTE_AGO), None),
    ],
)
def test_a_pool_that_picks_no_node(diagnose, stage, said):
    result = diagnose(node("a", config=OLD), stage)
    assert faults_in(result) == ({("drain-pool-stalled", "worker")} if said else set())
    assert not said or said in result["findings"][0]["summary"]


def test_a_node_that_is_degraded_by_drift_holds_its_pool(diagnose):
    result = diagnose(node("a", config=OLD, **DRIFTED), node("b", config=OLD), updating(MINUTE_AGO))
    assert faults_in(result) == {("drain-node-degraded", "a")}
    assert "Wait" not in advice(result)


def test_an_arbiter_that_is_down_stalls_the_masters(diagnose):
    masters = [node(name, roles=("master",), config=OLD) for name in ("m0", "m1")]
    arbiter = node("arb", roles=("arbiter",), config="rendered-arbiter-1", ready="Unknown")
    result = diagnose(*masters, arbiter, pool("master", NEW), pool("arbiter"))
    assert faults_in(result) == {("drain-pool-stalled", "master")}
    assert "arb is not Ready" in result["findings"][0]["summary"]


@pytest.mark.parametrize(
    ("roles", "severity"),
    [
        (("worker", "infra", "gpu"), "error"),
        (("master", "infra"), "warning"),
        (("master", "worker"), None),
        (("worker", "gpu"), None),
    ],
)
def test_a_node_that_several_pools_select(diagnose, roles, severity):
    findings = diagnose(node("a", roles=roles), *map(pool, ("master", "worker", "infra", "gpu")))["findings"]
    assert [(one["id"], one["severity"]) for one in findings] == [("drain-pool-conflict", severity)] * bool(severity)


@pytest.mark.parametrize(
    ("step", "stage", "found", "needs"),
    [
        ("drained", pool(config=OLD), "drain-node-stranded", ["reboot"]),
        ("drained", pool(config=OLD, spec={"paused": True}), "drain-node-stranded", ["reboot"]),
        ("drained", pool(config="rendered-worker-3", spec={"paused": True}), "drain-node-stranded", []),
        ("drained", pool(config=NEW), "drain-node-degraded", []),
        ("picked", pool(config=OLD), "drain-node-degraded", []),
    ],
)
def test_a_node_is_stranded_once_its_pool_has_left_the_failed_config(diagnose, step, stage, found, needs):
    failed = at_step(step, cordoned=step == "drained", state="Degraded", reason="rpm-ostree failed")
    [finding] = [one for one in diagnose(failed, stage)["findings"] if one["subject"]["name"] == "a"]
    assert (finding["id"], finding["remedy"]["needs"]) == (found, needs)
