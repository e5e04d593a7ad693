"""The run_fence module: what comes before the user's power-off tasks, and what comes after them."""

from __future__ import annotations

import time
from collections.abc import Mapping

from ..._domain.cordons.fence import fencing_patch, is_fenced_by_us
from ..._domain.cordons.foreign import OUT_OF_SERVICE_TAINT, has_taint
from ..._domain.disruption.awaited import Counts, await_workloads, highest, stop_awaiting
from ..._domain.disruption.recovery import Recovery, owed_to
from ..._domain.disruption.workloads import is_serving, title_of
from ..._kube.kinds import NODE, POD
from ..._kube.lookup import may, named_nodes
from ..._kube.nodes import Node
from ..._kube.objects import full_name, is_finished
from ..._kube.pods import node_name_of, workload_of
from ..._kube.run import ClusterRun
from ..._kube.watch import Watches
from ..._model.data import Json
from ..._model.errors import NodecareError
from ..._model.text import duration, listed
from .refusals import vet_fence, vet_silence

_SAY_EVERY_SECONDS = 10


def take_step(run: ClusterRun) -> None:
    nodes = named_nodes(run.client, run.params["name"])
    run.check_per_node({}, run.params["name"])
    if run.params["step"] == "vet":
        _vet(run, [node.name for node in nodes])
    else:
        _fence(run, nodes)


def _vet(run: ClusterRun, names: list[str]) -> None:
    everyone = [Node(raw) for raw in run.client.list(NODE)]
    due = [node for node in everyone if node.name in names and not is_fenced_by_us(node)]
    with run.refusing_all_at_once():
        for node in due:
            with run.for_node(node.name):
                vet_fence(run, node, everyone, names)
    if due and not run.check_mode and not may(run.client, "patch", NODE):
        raise NodecareError("This account may not patch nodes, so it could not set the taint. Nothing was powered off.")
    run.result["to_power_off"] = [] if run.check_mode else [node.name for node in due]


def _fence(run: ClusterRun, nodes: list[Node]) -> None:
    pods, results = run.client.list(POD), dict[str, Json]()
    owed: dict[str, Counts] = {}
    failures: list[str] = []
    for node in nodes:
        own = [pod for pod in pods if node_name_of(pod) == node.name and not is_finished(pod)]
        try:
            owed[node.name] = _set_taint(run, node, owed_to(run.client, own, pods, run.params["name"]))
        except NodecareError as error:
            failures.append(str(error))
            results[node.name] = {"result": "failed", "detail": "It is not fenced."}
        else:
            lost = [full_name(pod) for pod in own if workload_of(pod).kind == "Pod"]
            results[node.name] = {"detail": f" Nothing replaces {listed(lost)}." if lost else ""}
    shortfalls = [] if run.check_mode else _await_recovery(run, owed)
    pods = run.client.list(POD)
    for node in (node for node in nodes if node.name in owed):
        story = _plan(owed[node.name]) if run.check_mode else _where_they_run(owed[node.name], pods, run.params["name"])
        detail = story + results[node.name]["detail"]
        results[node.name] = {"result": "planned" if run.check_mode else "fenced", "detail": detail}
        if not (shortfalls or run.check_mode):
            stop_awaiting(run, *named_nodes(run.client, [node.name]))
    run.result["nodes"] = [{"name": name, **result} for name, result in results.items()]
    if shortfalls:
        waited = duration(run.params["timeout"])
        failures.append(f"The taint is set, but after {waited} {listed(shortfalls, 4)}. Run diagnose to see why.")
    if failures:
        raise NodecareError(" ".join(failures))


def _set_taint(run: ClusterRun, node: Node, owed: Counts) -> Counts:
    """The workloads are noted on the Node first, since a rerun no longer finds their pods there."""

    def decide(raw: Json) -> Json | None:
        current = Node(raw)
        if has_taint(current, OUT_OF_SERVICE_TAINT):
            return None
        with run.for_node(node.name):
            vet_silence(run, current, "Its tasks have passed, so make sure that they leave it powered off.")
        return fencing_patch(current, run.client.now())

    if not (run.check_mode or is_fenced_by_us(node)):
        failure = run.params["receipts"].get(node.name, "they did not run to their end.")
        if failure:
            raise NodecareError(f"The power-off tasks of {node.name} failed: {failure}")
    decide(node.raw)
    owed = await_workloads(run, node.name, owed)
    run.update(NODE, node.name, decide)
    return owed


def _await_recovery(run: ClusterRun, owed: Mapping[str, Counts]) -> list[str]:
    deadline, said_at = time.monotonic() + run.params["timeout"], float("-inf")
    with Watches(run.client) as watches:
        recovery = Recovery(run.client, watches, highest(*owed.values()), away_from=run.params["name"])
        while (shortfalls := list(recovery.shortfalls())) and time.monotonic() < deadline:
            if time.monotonic() - said_at >= _SAY_EVERY_SECONDS:
                said_at = time.monotonic()
                run.progress(f"{listed(owed)}: out of service, and waiting, as {listed(shortfalls, 2)}")
            watches.wait(1)
    return shortfalls


def _plan(owed: Counts) -> str:
    freeing = f", which frees {listed(map(title_of, owed))}" if owed else ""
    return f"It would be powered off and declared out of service{freeing}."


def _where_they_run(owed: Counts, pods: list[Json], fenced: list[str]) -> str:
    sentences = ["It is out of service."]
    serving = [pod for pod in pods if is_serving(pod) and node_name_of(pod) not in fenced]
    for workload in owed:
        places = sorted({str(node_name_of(pod)) for pod in serving if workload_of(pod) == workload})
        sentences.append(f"{title_of(workload)} runs {'on ' + listed(places, 3) if places else 'nowhere'}.")
    return " ".join(sentences)
