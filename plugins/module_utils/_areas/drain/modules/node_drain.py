"""The node_drain module: vet the whole request, claim the nodes, and drain them together."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...._domain.cordons.cordon import vet_cordon
from ...._domain.disruption.options import DrainOptions
from ...._domain.leases.admission import LIMIT_OPTIONS, admitted, claims_for
from ...._kube.lookup import named_nodes
from ...._kube.nodes import Node
from ...._kube.run import ClusterRun
from ...._kube.watch import Watches
from ...._model.data import Json
from ...._model.text import counted
from ..model.departure import Departure
from ..model.drain import Drain
from ..model.pod_tracker import PodTracker
from ..model.preflight import vet_control_plane, vet_nodes, vet_pods

NODE_OPTIONS: Json = {
    "reason": {"type": "str"},
    "timeout": {"type": "int", "default": 600},
    "force": {"type": "bool", "default": False},
    "delete_emptydir_data": {"type": "bool", "default": False},
    "stop_vms": {"type": "bool", "default": False},
    "terminate_grace_period": {"type": "int"},
    "skip_wait_for_delete_timeout": {"type": "int"},
    "pod_selectors": {"type": "list", "elements": "str", "default": [], "aliases": ["label_selectors"]},
    **LIMIT_OPTIONS,
}


def drain_nodes(run: ClusterRun) -> None:
    nodes, options = _request(run)
    run.result.update(pods=[], recordon_count=0, nodes=[])
    with Watches(run.client) as watches:
        tracker = PodTracker(run, watches, options)
        drain = Drain(run, watches, tracker, options)
        try:
            _vet(run, nodes, tracker)
            for node in nodes:
                with run.for_node(node.name):
                    vet_cordon(run, node)
            vet_control_plane(run, nodes)
            busy = {one.node_name for one in tracker.departures.values() if one.outstanding}
            changing = [node for node in nodes if node.name in busy or not node.cordoned]
            with admitted(run, claims_for(run, changing, stops_work=True)) as claimed:
                drain.carry_out(list({node.name: node for node in (*nodes, *claimed)}.values()))
        finally:
            run.result["pods"] = [one.to_json() for one in tracker.departures.values()]
            run.result["nodes"] = [_node_result(run, name, drain, pods) for name, pods in tracker.by_node().items()]


def vet_drains(run: ClusterRun) -> None:
    """For nodes that will be drained one after another: the refusals that waiting for their turn would not cure."""
    nodes, options = _request(run)
    with Watches(run.client) as watches:
        _vet(run, nodes, PodTracker(run, watches, options))


def _request(run: ClusterRun) -> tuple[list[Node], Mapping[str, DrainOptions]]:
    nodes, options = named_nodes(run.client, run.params["name"]), {}
    run.check_per_node(NODE_OPTIONS, [node.name for node in nodes])
    for node in nodes:
        with run.for_node(node.name):
            options[node.name] = DrainOptions.of(run.params)
        if options[node.name].terminate_grace_period == 0:
            run.warn("A grace period of 0 would force-delete pods, so 1 second is used.")
    return nodes, options


def _vet(run: ClusterRun, nodes: Sequence[Node], tracker: PodTracker) -> None:
    vet_nodes(run, nodes, [one.pod for one in tracker.departures.values()])
    vet_pods(run, list(tracker.departures.values()))


def _node_result(run: ClusterRun, name: str, drain: Drain, pods: Sequence[Departure]) -> Json:
    evicted = sum(one.verdict.action == "evict" and (one.gone or run.check_mode) for one in pods)
    unselected = sum(one.verdict.unselected and not one.gone for one in pods)
    outstanding = 0 if run.check_mode and name in drain.emptied else sum(one.outstanding for one in pods)
    if name not in drain.begun:
        state, evicted = "untouched", 0
    elif name not in drain.emptied:
        state = "failed"
    else:
        state = "partial" if unselected else "drained"
    if state == "partial" and not any(one.verdict.action != "keep" for one in pods):
        run.warn(f"The pod selectors match nothing on {name}, so its {counted(unselected, 'pod')} stayed.")
    return {"name": name, "state": state, "pods_evicted": evicted, "pods_left": unselected + outstanding}
