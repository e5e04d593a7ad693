"""Forecasts generated clusters, then really drains them under the real scheduler.

NODECARE_FORECAST_CLUSTERS sets how many.
"""

import os
import time
from collections import Counter

import pytest

from tests.lab import generated
from tests.lab.draining import add_budget
from tests.lab.kinds import DEPLOYMENT, NODE, POD
from tests.lab.objects import NAMESPACE
from tests.lab.processes import eventually
from tests.lab.standins.kubelet import Kubelet

FULL_SIZE = 200
CLUSTERS = int(os.environ.get("NODECARE_FORECAST_CLUSTERS", "10"))
FIRST = int(os.environ.get("NODECARE_FORECAST_SEED", "0"))
CORDON_TAINT = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}
# Longer than the scheduler's first back-off, after which it tries a pod again.
RETRY_SECONDS = 1.3


def census(lab):
    """By app, the pods that run and those that the scheduler has rejected. None while any is neither."""
    running, refused = Counter(), Counter()
    for pod in lab.list(POD, NAMESPACE):
        app, reasons = (
            pod["metadata"]["labels"]["app"],
            [one.get("reason") for one in pod["status"].get("conditions", ())],
        )
        if "deletionTimestamp" not in pod["metadata"] and pod["status"]["phase"] == "Running":
            running[app] += 1
        elif "Unschedulable" in reasons:
            refused[app] += 1
        else:
            return None
    wanted = Counter({one["metadata"]["name"]: one["spec"]["replicas"] for one in lab.list(DEPLOYMENT, NAMESPACE)})
    return (running, refused) if running + refused == +wanted else None


def stage(lab, seed):
    """Returns the nodes to drain, once every pod runs: each workload is cut down to what has found a node."""
    objects, budgets, count = generated.cluster(seed)
    lab.start(Kubelet())
    for obj in objects:
        lab.create(obj)
        if obj["kind"] == "Deployment":
            running, refused = eventually(lambda: census(lab), 60)
            for app in refused:
                lab.patch(DEPLOYMENT, app, {"spec": {"replicas": running[app]}}, NAMESPACE)
    running = eventually(lambda: (found := census(lab)) and not found[1] and found, 60)[0]
    for one in (one for one in budgets if running[one["metadata"]["name"]]):
        add_budget(
            lab, one["metadata"]["name"], **{key: value for key, value in one["spec"].items() if key != "selector"}
        )
    busiest = Counter(pod["spec"]["nodeName"] for pod in lab.list(POD, NAMESPACE)).most_common()
    return [name for name, _pods in busiest[seed % 2 :][:count]] or ["n0"]


def drain(lab, names, verdict, waiting):
    """What came of it: safe, outage or blocked. The apps in `waiting` were said to wait for their own nodes."""
    taints = {name: lab.get(NODE, name)["spec"].get("taints", []) for name in names}
    for name in names:
        # The node lifecycle controller, which the lab does not run, would add this to a cordoned node.
        lab.patch(NODE, name, {"spec": {"unschedulable": True, "taints": [*taints[name], CORDON_TAINT]}})
    seconds = 60 if verdict == "safe" else RETRY_SECONDS
    result = lab.run("node_drain", name=names, timeout=60 if verdict == "safe" else 4, fails=None)
    if result.get("failed"):
        return "blocked"
    if not comes_true(lab, seconds, lambda running, refused: all(app in waiting and running[app] for app in refused)):
        return "outage"
    for name in names if waiting else ():
        lab.patch(NODE, name, {"spec": {"unschedulable": None, "taints": taints[name]}})
    return "safe" if comes_true(lab, 60, lambda _running, refused: not refused) else "outage"


def comes_true(lab, seconds, test):
    deadline = time.monotonic() + seconds
    while not test(*eventually(lambda: census(lab), 60)):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True


@pytest.mark.timeout(30 * CLUSTERS)
def test_no_safe_drain_strands_a_pod_and_no_outage_leaves_all_running(lab):
    seen, wrong = Counter(), []
    for seed in range(FIRST, FIRST + CLUSTERS):
        names = stage(lab, seed)
        forecast = lab.run("drain_forecast_info", nodes=names, together=True)["nodes"]
        ranks = ["safe", "tight", "unknown", "outage", "blocked"]
        worst = max(forecast, key=lambda node: ranks.index(node["verdict"]))
        apps = {pod["metadata"]["name"]: pod["metadata"]["labels"]["app"] for pod in lab.list(POD, NAMESPACE)}
        waiting = {apps[pod["name"]] for node in forecast for pod in node["pods"] if pod["outcome"] == "waits"}
        verdict, happened = worst["verdict"], drain(lab, names, worst["verdict"], waiting)
        seen[verdict, happened] += 1
        if verdict in ("safe", "outage", "blocked") and (verdict == "safe") != (happened == "safe"):
            wrong.append((seed, verdict, happened, worst["reason"]))
        lab.reset()
    print(
        *(f"forecast {verdict}, and was {happened}: {n}" for (verdict, happened), n in sorted(seen.items())), sep="\n"
    )
    decided = sum(n for (verdict, _happened), n in seen.items() if verdict in ("safe", "outage", "blocked"))
    assert not wrong
    # The scheduler breaks ties at random, so a small sample's share is not the same each time.
    assert decided >= (0.85 if CLUSTERS >= FULL_SIZE else 0.4) * CLUSTERS
