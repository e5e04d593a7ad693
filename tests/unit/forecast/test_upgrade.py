"""The Machine Config Operator's drains, and OpenShift's own workloads."""

import json

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._domain.forecast.webhooks import WEBHOOK_CONFIGURATIONS
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import DISRUPTION_BUDGET, JOB

from tests.lab.data import merged
from tests.lab.draining import OLD, in_update
from tests.lab.dumps import ago, save_list
from tests.lab.faulty_dump import write
from tests.lab.forecasts import READY, UNREADY, web
from tests.lab.objects import budget, node, pod, pool, workload
from tests.lab.running import faults_in, run_module
from tests.lab.scheduling import ZONE, pod_affinity

APART = pod_affinity("podAntiAffinity", "web")
WORKERS = [node(name, config=OLD, labels={ZONE: zone}) for name, zone in zip("abcd", "wxyz")]
MASTERS = [node(f"m{number}", roles=("master",), config="rendered-master-1") for number in range(3)]
A, B = WORKERS[:2]
EVERYTHING = [{"operator": "Exists"}]


@pytest.fixture
def run(tmp_path):
    def of(module, *objects, **options):
        save_list(tmp_path, objects, empty=[DISRUPTION_BUDGET, JOB, *WEBHOOK_CONFIGURATIONS])
        return run_module(module, must_gather=str(tmp_path), **options)

    return of


@pytest.fixture
def upgrade(run):
    return lambda *objects, **options: run("drain_forecast_info", *objects, scenario="upgrade", **options)


def verdicts(result):
    return {one["name"]: one["verdict"] for one in result["nodes"]}


def counted(raw, healthy, needed, expected, closed_for=9000):
    allows = {"type": "DisruptionAllowed", "status": str(healthy > needed), "lastTransitionTime": ago(closed_for)}
    counts = {"currentHealthy": healthy, "desiredHealthy": needed, "expectedPods": expected, "conditions": [allows]}
    return {**raw, "status": {**counts, "disruptionsAllowed": max(healthy - needed, 0)}}


def etcd(*states, closed_for=9000):
    """A state of None is a guard that is gone."""
    guards = [
        pod(f"etcd-guard-m{n}", f"m{n}", namespace="openshift-etcd", labels={"app": "guard"}, owner=None, status=state)
        for n, state in enumerate(states)
        if state
    ]
    limit = budget("etcd-guard-pdb", "guard", namespace="openshift-etcd", minAvailable=2)
    return [*guards, counted(limit, states.count(READY), 2, len(guards), closed_for)]


@pytest.mark.parametrize(
    "troublesome",
    [
        web(volumes=[{"name": "tmp", "emptyDir": {}}]),
        web(tolerations=EVERYTHING),
        web(terminationGracePeriodSeconds=3600),
        pod("bare", "a", owner=None),
    ],
    ids=["emptyDir", "toleration", "grace", "bare"],
)
def test_what_stops_our_drain_does_not_stop_an_upgrade(run, upgrade, troublesome):
    assert verdicts(run("drain_forecast_info", A, B, troublesome))["a"] != "safe"
    result = upgrade(A, B, pool(), troublesome)
    assert verdicts(result) == {"a": "safe", "b": "safe"} and not faults_in(result)


def test_a_pinned_pod_does_not_block_but_is_down_while_its_node_reboots(upgrade):
    result = upgrade(A, B, web(), workload("Deployment", "web", 1, nodeName="a"))
    assert verdicts(result)["a"] == "outage" and "pod_selectors" not in json.dumps(result)


def test_no_cure_names_an_option_that_the_operator_lacks(upgrade):
    dead = node("c", ready="Unknown", config=OLD)
    result = upgrade(A, B, dead, web(), budget("web", minAvailable=1), web("x", "c", "x"))
    assert verdicts(result) == {"a": "blocked", "b": "safe", "c": "blocked"}
    assert "nodecare_" not in json.dumps(result["findings"])


@pytest.mark.parametrize(("width", "verdict"), [(1, "safe"), (2, "outage"), ("50%", "outage"), ("49%", "safe")])
def test_a_pool_goes_at_its_own_pace(upgrade, width, verdict):
    only_these = {"nodeSelector": {"disk": "ssd"}}
    nodes = [merged(one, {"metadata": {"labels": {"disk": "ssd"}}}) for one in WORKERS[1:3]]
    result = upgrade(A, *nodes, WORKERS[3], pool(spec={"maxUnavailable": width}), web(on="b", **only_these))
    # b and c are neighbours in the operator's order, though not in its first two.
    assert verdicts(result) == {"a": "safe", "b": verdict, "c": "safe", "d": "safe"}
    assert (verdict == "outage") == ("along with c" in json.dumps(result["findings"]))


def test_a_budget_makes_a_wide_pool_take_turns(upgrade):
    three = [*WORKERS[:3], pool(spec={"maxUnavailable": 3}), *(web(f"web-{on}", on, affinity=APART) for on in "abc")]
    assert set(verdicts(upgrade(*three)).values()) == {"outage"}
    assert set(verdicts(upgrade(*three, budget("web", maxUnavailable=1))).values()) == {"safe"}


def test_a_single_node_is_not_drained(upgrade):
    topology = {"machineconfiguration.openshift.io/controlPlaneTopology": "SingleReplica"}
    result = upgrade(merged(MASTERS[0], {"metadata": {"annotations": topology}}), web(on="m0"))
    assert verdicts(result) == {"m0": "safe"} and "without a drain" in result["nodes"][0]["reason"]


@pytest.mark.parametrize(
    ("age", "due_in", "verdict"), [(180, 30, "unknown"), (900, 2000, "unknown"), (900, -900, "blocked")]
)
def test_a_rollout_whose_new_pod_waits_for_the_old_one_to_stop(upgrade, age, due_in, verdict):
    refused = {
        "phase": "Pending",
        "conditions": [{"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}],
    }
    new = web("web-new", None, affinity=APART, status=refused, metadata={"creationTimestamp": ago(age)})
    old = web("web-old", "b", affinity=APART, metadata={"deletionTimestamp": ago(-due_in)})
    assert verdicts(upgrade(A, B, web(affinity=APART), new, old, budget("web", minAvailable=1)))["a"] == verdict


def test_a_healthy_control_plane(upgrade):
    result = upgrade(*MASTERS, pool("master"), *etcd(READY, READY, READY))
    assert set(verdicts(result).values()) == {"safe"} and not result["findings"]


@pytest.mark.parametrize("state", [None, UNREADY], ids=["gone", "not Ready"])
def test_a_member_of_etcd_that_is_out_is_named_and_the_guard_is_left_alone(run, upgrade, state):
    objects = etcd(READY, READY, state)
    draining = merged(MASTERS[0], in_update("draining", cordoned=True))
    findings = [
        *upgrade(*MASTERS, *objects)["findings"],
        *run("drain_forecast_info", *MASTERS, *objects, nodes=["m0"], force=True)["findings"],
        *run("diagnosis_info", draining, *MASTERS[1:], *objects, areas=["drain"])["findings"],
    ]
    assert [one["id"] for one in findings] == ["forecast-blocked", "forecast-blocked", "drain-blocked"]
    for one in findings:
        assert "etcd is out on m2" in one["summary"] and one["remedy"]["summary"].startswith("Wait until etcd is back")
        assert not any(words in json.dumps(one) for words in ("loosen", "replica", "never", "AlwaysAllow"))


def test_a_member_that_is_out_for_its_update_or_a_new_revision_is_no_fault(upgrade):
    updating = merged(MASTERS[2], in_update("drained", cordoned=True))
    assert not faults_in(upgrade(*MASTERS[:2], updating, pool("master"), *etcd(READY, READY, None)))
    assert not faults_in(upgrade(*MASTERS, pool("master"), *etcd(READY, READY, UNREADY, closed_for=200)))


@pytest.mark.parametrize(
    "place",
    [{"namespace": "openshift-console"}, {"ownerReferences": [{"kind": "Kafka", "name": "events"}]}],
    ids=["OpenShift's", "owned"],
)
def test_no_advice_changes_an_operator_s_budget(run, place):
    namespace = place.get("namespace", "shop")
    limit = merged(counted(budget("web", maxUnavailable=0), 1, 1, 1), {"metadata": place})
    objects = B, web(metadata={"namespace": namespace}), limit
    findings = [
        *run("drain_forecast_info", A, *objects)["findings"],
        *run("diagnosis_info", merged(A, in_update("draining", cordoned=True)), *objects, areas=["drain"])["findings"],
    ]
    assert len(findings) == 2
    for advice in (one["remedy"]["summary"] for one in findings):
        assert "Leave that budget" in advice and "loosen" not in advice and "maxUnavailable" not in advice


def test_an_insights_archive_masks_labels_so_a_pod_s_place_is_unknown(tmp_path):
    def filed(obj):
        return json.dumps({key: value for key, value in obj.items() if key not in ("kind", "apiVersion")})

    masked = [merged(one, {"metadata": {"labels": {"example.com/disk": "xxx"}}}) for one in (A, B)]
    files = {f"config/node/{one['metadata']['name']}.json": filed(one) for one in masked}
    files["config/pod/shop/web-0.json"] = filed(web(nodeSelector={"example.com/disk": "ssd"}))
    result = run_module("drain_forecast_info", must_gather=str(write(tmp_path, files)), nodes=["a"])
    assert verdicts(result) == {"a": "unknown"} and "masks" in result["nodes"][0]["reason"]
    assert "forecast-outage" not in {one["id"] for one in result["findings"]}


def test_a_label_that_a_node_has_really_lost_is_an_outage(run):
    result = run("drain_forecast_info", A, B, web(nodeSelector={"example.com/disk": "ssd"}), nodes=["a"])
    assert verdicts(result) == {"a": "outage"}
