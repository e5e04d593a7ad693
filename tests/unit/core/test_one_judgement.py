"""Diagnosis and forecast ask the same rules why a pod is held, and every area why a pod is Pending."""

import random

import pytest

from tests.lab import objects
from tests.lab.data import merged
from tests.lab.dumps import save_list
from tests.lab.running import run_module
from tests.lab.symptoms import alarms, diagnose, event, node, not_ready, running, silent, since, state, unschedulable


def cordoned(*conditions, minutes=120):
    taint = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule", "timeAdded": since(minutes)}
    return node("w1", *conditions, spec={"unschedulable": True, "taints": [taint]})


def member(app, number, node_name, is_ready=True, **metadata):
    pod = running(
        f"{app}-{number}", node_name, owner=("ReplicaSet", app), metadata={"labels": {"app": app}, **metadata}
    )
    return pod if is_ready else merged(pod, {"status": {"conditions": [state("Ready", "False")]}})


def both(folder, given):
    """The pods that a diagnosis says hold the drain of w1, and those that the forecast calls blocked."""
    dump = str(save_list(folder, given))
    found = alarms(run_module("diagnosis_info", must_gather=dump, areas=["drain"]))
    lines = [line for one in found if one["id"] == "drain-blocked" for line in one["evidence"]]
    (forecast,) = run_module("drain_forecast_info", must_gather=dump, nodes=["w1"])["nodes"]
    held = {pod["name"] for pod in forecast["pods"] for line in lines if f"/{pod['name']}" in line.partition(": ")[0]}
    return held, {pod["name"] for pod in forecast["pods"] if pod["outcome"] == "blocked"}


def generated_workload(dice, app):
    pods = []
    for number in range(dice.randint(1, 4)):
        ending = {"deletionTimestamp": since(dice.choice([-1, 1, 30]))} if dice.random() < 0.15 else {}
        finalizers = {"finalizers": ["example.invalid/keep"]} if dice.random() < 0.1 else {}
        pods.append(member(app, number, dice.choice(["w1", "w2"]), dice.random() < 0.8, **ending, **finalizers))
    active = [pod for pod in pods if "deletionTimestamp" not in pod["metadata"]]
    healthy = sum(pod["status"]["conditions"][0]["status"] == "True" for pod in active)
    budgets = []
    for copy in range(dice.choice([0, 1, 1, 1, 1, 2])):
        needed = dice.randint(0, len(pods))
        policy = dice.choice(["AlwaysAllow", "IfHealthyBudget"])
        budget = objects.budget(f"{app}-budget{copy}", app, minAvailable=needed, unhealthyPodEvictionPolicy=policy)
        counts = {"expectedPods": len(pods), "currentHealthy": healthy, "desiredHealthy": needed}
        status = {**counts, "disruptionsAllowed": max(0, healthy - needed)}
        budgets.append({**budget, "status": status} if dice.random() < 0.8 else budget)
    return [*pods, *budgets]


def test_diagnosis_and_forecast_name_the_same_pods_on_generated_clusters(tmp_path):
    counts = []
    for seed in range(150):
        dice = random.Random(seed)
        health = dice.choice([(), (), (), (not_ready(60, "PLEG is not healthy"),), (silent(60),)])
        workloads = (generated_workload(dice, f"app{letter}") for letter in "abc")
        unrelated = objects.budget("unrelated", maxUnavailable=1)
        held, blocked = both(
            tmp_path, [cordoned(*health), node("w2"), unrelated, *(one for own in workloads for one in own)]
        )
        assert held == blocked, seed
        counts.append(len(held))
    assert counts.count(0) > 10 and sum(counts) > 150


def test_a_pod_within_its_grace_on_a_node_that_still_reports_is_not_held(tmp_path):
    stopping = member("web", 0, "w1", deletionTimestamp=since(-1))
    assert both(tmp_path, [cordoned(not_ready(60, "PLEG is not healthy")), node("w2"), stopping]) == (set(), set())


def test_a_budget_with_no_status_yet_is_judged_by_its_pods(tmp_path):
    given = [cordoned(), node("w2"), member("web", 0, "w1"), member("web", 1, "w2")]
    assert both(tmp_path, [*given, objects.budget("web", minAvailable=1)]) == (set(), set())
    assert both(tmp_path, [*given, objects.budget("web", minAvailable=2)]) == ({"web-0"}, {"web-0"})


@pytest.mark.parametrize(("minutes", "held"), [(2, set()), (120, {"manager-0"})])
def test_longhorns_budget_holds_a_pod_once_it_stays_closed_long_after_the_cordon(tmp_path, minutes, held):
    labels = {"longhorn.io/component": "instance-manager"}
    budget = {**objects.budget("manager"), "spec": {"selector": {"matchLabels": labels}, "minAvailable": 1}}
    pod = member("manager", 0, "w1", labels=labels)
    assert both(tmp_path, [cordoned(minutes=minutes), node("w2"), pod, budget]) == (held, held)


@pytest.mark.parametrize(("last", "severity"), [("TriggeredScaleUp", "info"), ("NotTriggerScaleUp", "error")])
def test_only_the_autoscalers_last_word_promises_a_node_to_a_hugepage_pod(tmp_path, last, severity):
    containers = [{"name": "main", "resources": {"requests": {"hugepages-1Gi": "4Gi"}}}]
    pod = unschedulable(10, "2 Insufficient hugepages-1Gi", spec={"containers": containers})
    events = [event(pod, "TriggeredScaleUp", minutes=8, kind="Normal"), event(pod, last, minutes=1, kind="Normal")]
    found = [(one["id"], one["severity"]) for one in diagnose(tmp_path, [pod, *events])["findings"]]
    assert found == [("hugepages-pod-unschedulable", severity)]
