"""Forecasts a generated cluster, and then lets `kubectl drain` show what happens, with no regard to the forecast."""

import random
import subprocess
import time
from collections import Counter
from dataclasses import dataclass

from . import generated
from .draining import add_budget
from .kinds import NODE, POD
from .lab import Lab
from .later_changes import change_something, undo_changes
from .objects import NAMESPACE
from .processes import eventually
from .standins.kubelet import Kubelet

CORDON_TAINT = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}
VERDICTS = ("safe", "tight", "unknown", "outage", "blocked")
# A cluster in which no pod has changed for this long stays as it is. kubectl tries an eviction every 5 s,
# and the scheduler and the Job controller back off for 10 s.
PATIENCE_SECONDS = 14


@dataclass(frozen=True)
class Trial:
    seed: int
    verdict: str
    reason: str
    # ran: every pod runs again. reduced: some wait for the uncordon while half of their workload serves.
    truth: str  # Or outage, or blocked.
    unannounced: frozenset  # The workloads that lack a pod, though none of theirs was forecast to wait.

    @property
    def is_wrongly_safe(self):
        return self.verdict == "safe" and (self.truth in ("outage", "blocked") or bool(self.unannounced))

    @property
    def refuses(self):
        return self.verdict in ("outage", "blocked")

    @property
    def is_a_false_refusal(self):
        return self.refuses and self.truth == "ran"

    @property
    def is_misnamed(self):
        return self.refuses and self.truth != "ran" and (self.verdict == "blocked") != (self.truth == "blocked")


def lab_for_drains():
    return Lab(more_controllers=("job", "resourcequota"))


def trial(lab, seed):
    try:
        names = _stage(lab, seed)
        forecast = lab.run("drain_forecast_info", nodes=names, together=True)["nodes"]
        apps = {pod["metadata"]["name"]: _app(pod) for pod in lab.list(POD, NAMESPACE)}
        truth, short = _drain(lab, names)
    finally:
        lab.reset()
        undo_changes(lab)
    worst = max(forecast, key=lambda node: VERDICTS.index(node["verdict"]))
    waiting = {apps[pod["name"]] for node in forecast for pod in node["pods"] if pod["outcome"] == "waits"}
    return Trial(seed, worst["verdict"], worst["reason"], truth, frozenset(short - waiting))


def _stage(lab, seed):
    """Returns the nodes to drain. Each workload is cut down to what has found a node."""
    objects, budgets, count = generated.cluster(seed)
    lab.start(Kubelet())
    workloads = []
    for obj in objects:
        lab.create(obj)
        if "template" in obj["spec"] and _cut_down(lab, obj):
            workloads.append(obj)
    for one in (one for one in budgets if _serving(lab)[one["metadata"]["name"]]):
        rule = {key: value for key, value in one["spec"].items() if key != "selector"}
        if _is_counted(one, workloads) or "minAvailable" in rule:
            add_budget(lab, one["metadata"]["name"], **rule)
    change_something(lab, random.Random(-seed), workloads)
    busiest = Counter(pod["spec"]["nodeName"] for pod in lab.list(POD, NAMESPACE)).most_common()
    return [name for name, _pods in busiest[seed % 2 :][:count]] or ["n0"]


def _is_counted(budget, workloads):
    """A Job has no scale, which a maxUnavailable needs."""
    return any(one["metadata"]["name"] == budget["metadata"]["name"] and one["kind"] != "Job" for one in workloads)


def _cut_down(lab, workload):
    name, field = workload["metadata"]["name"], "parallelism" if workload["kind"] == "Job" else "replicas"
    count = workload["spec"][field]

    def state():
        pods = [pod for pod in lab.list(POD, NAMESPACE) if _app(pod) == name]
        if len(pods) == count and all(map(_serves, pods)):
            return "running"
        return len(pods) <= count and any(map(_is_refused, pods)) and "refused"

    while eventually(state, 120) == "refused":
        count -= 1
        lab.patch(lab.kind_of(workload), name, {"spec": {field: count}}, NAMESPACE)
    return count


def _drain(lab, names):
    before = _serving(lab)
    taints = {name: lab.get(NODE, name)["spec"].get("taints", []) for name in names}
    for name in names:
        # The node lifecycle controller, which the lab does not run, would add this to a cordoned node.
        lab.patch(NODE, name, {"spec": {"unschedulable": True, "taints": [*taints[name], CORDON_TAINT]}})
    command = [*lab.control_plane.kubectl_command(), "drain", *names]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as kubectl:
        _settles(lab, lambda: kubectl.poll() is not None and (kubectl.returncode or not before - _serving(lab)))
        has_ended = kubectl.poll() == 0
        kubectl.kill()
    if not has_ended:
        return "blocked", set()
    serving = _serving(lab)
    short = set(before - serving)
    if not short:
        return "ran", short
    if any(2 * serving[app] < before[app] for app in short):
        return "outage", short
    for name in names:
        lab.patch(NODE, name, {"spec": {"unschedulable": None, "taints": taints[name]}})
    return "reduced" if _settles(lab, lambda: not before - _serving(lab)) else "outage", short


def _settles(lab, is_done):
    seen, since = None, time.monotonic()
    while not is_done():
        now = [(pod["metadata"]["uid"], pod["metadata"]["resourceVersion"]) for pod in lab.list(POD, NAMESPACE)]
        if now != seen:
            seen, since = now, time.monotonic()
        if time.monotonic() - since > PATIENCE_SECONDS:
            return False
        time.sleep(0.3)
    return True


def _serving(lab):
    return Counter(_app(pod) for pod in lab.list(POD, NAMESPACE) if _serves(pod))


def _app(pod):
    return pod["metadata"]["labels"]["app"]


def _serves(pod):
    is_ready = any(one["type"] == "Ready" and one["status"] == "True" for one in pod["status"].get("conditions", ()))
    return is_ready and "deletionTimestamp" not in pod["metadata"]


def _is_refused(pod):
    return any(one.get("reason") == "Unschedulable" for one in pod["status"].get("conditions", ()))
