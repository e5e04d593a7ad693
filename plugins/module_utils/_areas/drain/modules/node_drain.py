"""The node_drain module: check the whole request, claim the nodes, and drain them together."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Callable, Optional

from ...._domain.cordons.cordon import vet_cordon
from ...._domain.cordons.protection import vet_protection
from ...._domain.disruption.awaited import Counts, await_workloads, highest, stop_awaiting
from ...._domain.disruption.options import NODE_OPTIONS, DrainOptions
from ...._domain.forecast.forecaster import DrainForecast, Forecaster
from ...._domain.forecast.objections import vet_forecast
from ...._domain.leases.admission import admitted, claims_for
from ...._domain.survey import Survey
from ...._kube.lookup import named_nodes
from ...._kube.nodes import Node
from ...._kube.run import ClusterRun
from ...._kube.watch import Watches
from ...._model.data import Json
from ...._model.text import counted, listed
from ..model.after_drain import moving_workloads, stranded_pods, wait_for_volumes, wait_for_workloads
from ..model.departure import Departure
from ..model.drain import Drain
from ..model.drain_forecast import forecast_drain
from ..model.extra_replicas import extra_replicas
from ..model.pod_tracker import PodTracker
from ..model.preflight import vet_control_plane, vet_nodes, vet_pods

Foresight = Callable[[DrainForecast, Optional[Survey]], None]
_FORECAST_HOLDS_SECONDS = 2  # After a longer wait for another run, the cluster is no longer the same.


def drain_nodes(run: ClusterRun, before_the_cordon: Foresight = lambda forecast, survey: None) -> None:
    nodes, options = _request(run)
    run.result.update(pods=[], recordon_count=0, nodes=[], forecast=[], stranded=[])
    with Watches(run.client) as watches:
        tracker = PodTracker(run, watches, nodes, options)
        drain = Drain(run, watches, tracker, options)
        try:
            with run.refusing_all_at_once():
                _vet(run, nodes, tracker)
                for node in nodes:
                    with run.for_node(node.name):
                        vet_cordon(run, node, for_a_drain=True, for_maintenance=options[node.name].protect)
                vet_control_plane(run, nodes)
                forecast, survey = forecast_drain(run, options, tracker.by_node())
            busy = {one.node_name for one in tracker.departures.values() if one.outstanding}
            changing, asked = [node for node in nodes if node.name in busy or not node.cordoned], time.monotonic()
            with admitted(run, claims_for(run, changing, stops_work=True)) as claimed:
                if time.monotonic() - asked > _FORECAST_HOLDS_SECONDS:
                    forecast, survey = forecast_drain(run, options, tracker.by_node())
                before_the_cordon(forecast, survey)
                drain.close_nodes(list({node.name: node for node in (*nodes, *claimed)}.values()))
                awaited = {
                    node.name: await_workloads(run, node.name, moving_workloads(node, survey))
                    for node in forecast.nodes
                    if options[node.name].wait_for_workloads and not run.check_mode
                }
                with extra_replicas(run, watches, tracker, forecast.surges):
                    drain.empty_nodes()
                try:
                    _wait_for_the_awaited(run, watches, options, awaited)
                finally:
                    _note_the_stranded(run, watches, forecast, survey)
                detaching = {name: own for name, own in options.items() if own.wait_for_volumes}
                if detaching and not run.check_mode:
                    wait_for_volumes(run, watches, detaching)
        finally:
            run.result["pods"] = [one.to_json() for one in tracker.departures.values()]
            run.result["nodes"] = [_node_result(run, name, drain, pods) for name, pods in tracker.by_node().items()]


def _wait_for_the_awaited(
    run: ClusterRun, watches: Watches, options: Mapping[str, DrainOptions], awaited: Mapping[str, Counts]
) -> None:
    if any(awaited.values()):
        wait_for_workloads(run, watches, highest(*awaited.values()), max(options[name].timeout for name in awaited))
        for node in named_nodes(run.client, awaited):
            stop_awaiting(run, node)


def _note_the_stranded(run: ClusterRun, watches: Watches, forecast: DrainForecast, survey: Survey | None) -> None:
    run.result["stranded"] = stranded_pods(run, watches, forecast.nodes, survey) if survey else []
    if run.result["stranded"] and not run.check_mode:
        nodes, pods = listed(node.name for node in forecast.nodes), listed(run.result["stranded"])
        run.warn(f"After the drain of {nodes}, no node takes the replacements of {pods}. They stay Pending.")


def vet_drains(run: ClusterRun) -> None:
    """For nodes that will be drained one after another: the refusals that waiting for their turn would not remove."""
    nodes, options = _request(run)
    with run.refusing_all_at_once():
        with Watches(run.client) as watches:
            _vet(run, nodes, PodTracker(run, watches, nodes, options))
        forecaster = Forecaster(Survey.of(run.client), options, len(options))
        for node in nodes:
            forecast = forecaster.of([node.name])
            # The repair's earlier steps may bring a silent node back.
            pods = [pod for pod in forecast.nodes[0].pods if pod.prediction.culprit != node.subject]
            vet_forecast(run, DrainForecast([replace(forecast.nodes[0], pods=pods)], forecast.surges), options)
            with run.for_node(node.name):
                if options[node.name].protect:
                    vet_protection(run, node)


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
