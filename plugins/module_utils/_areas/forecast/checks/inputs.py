"""The forecast itself, which reads the cluster as it goes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...._domain.disruption.options import DrainOptions
from ...._domain.forecast.forecaster import Forecaster
from ...._domain.forecast.upgrade import groups_out_together, is_updated_in_place
from ...._domain.leases.availability import pool_name
from ...._domain.observation import PODS, Cluster, Input, Observer
from ...._domain.pools.phase import annotation
from ...._domain.pools.pools import POOLS
from ...._domain.survey import KINDS, Survey
from ...._kube.nodes import Node
from ...._model.errors import NodecareError, Unavailable
from ...._model.forecast import SCENARIOS, VERDICTS, NodeForecast, Scenario, worst_impacts
from ...._model.settings import Purpose
from ...._model.text import listed, suggestion


def scenario_of(cluster: Cluster) -> Scenario:
    if cluster.settings.scenario in SCENARIOS:
        return cluster.settings.scenario
    is_openshift = any(annotation(node, "currentConfig") for node in cluster.nodes)
    asks_about_all = cluster.settings.purpose is Purpose.FORECAST and cluster.scope is None
    return "upgrade" if is_openshift and asks_about_all else "drain"


def chosen_nodes(cluster: Cluster) -> list[Node]:
    nodes, wanted = [node for node in cluster.nodes if cluster.in_scope(node.name)], cluster.settings.pool
    if not wanted:
        return nodes
    pools = [pool.raw for pool in (cluster.optional(POOLS) or {}).values()]
    pool_of = {node.name: pool_name(node, pools) for node in cluster.nodes}
    if wanted not in (known := sorted(set(pool_of.values()))):
        raise NodecareError(f"No node is in a pool named {wanted!r}.{suggestion(wanted, known)} See: {listed(known)}.")
    return [node for node in nodes if pool_of[node.name] == wanted]


def _forecast(observer: Observer) -> list[NodeForecast]:
    nodes, scenario = chosen_nodes(observer), scenario_of(observer)
    try:
        survey = Survey(observer.source, observer.nodes, observer[PODS])
    except Unavailable as reason:
        return [NodeForecast(node.name, unread=str(reason), scenario=scenario) for node in nodes]
    drained = [node for node in nodes if scenario != "upgrade" or not is_updated_in_place(node)]
    drains = _drains(observer, drained, scenario)
    forecaster = Forecaster(survey, observer[OPTIONS], max(len(drains), 1))
    worst: dict[str, NodeForecast] = {}
    for forecast in (node for drain in drains for node in forecaster.of(drain).nodes):
        earlier = worst.get(forecast.name)
        if earlier is None:
            worst[forecast.name] = forecast
        else:
            graver = max(earlier, forecast, key=_gravity)
            worst[forecast.name] = replace(graver, workloads=worst_impacts([earlier, forecast]))
    return [worst.get(node.name) or NodeForecast(node.name, scenario=scenario, is_drained=False) for node in nodes]


def _drains(cluster: Cluster, nodes: Sequence[Node], scenario: Scenario) -> list[list[str]]:
    if cluster.settings.together:
        return [[node.name for node in nodes]]
    if scenario == "upgrade":
        return groups_out_together(nodes, (cluster.optional(POOLS) or {}).values())
    return [[node.name] for node in nodes]


def _gravity(forecast: NodeForecast) -> int:
    """By its pods alone, as a partial dump makes every node unknown."""
    return max((VERDICTS.index(pod.prediction.verdict) for pod in forecast.pods), default=0)


def _options(cluster: Cluster) -> dict[str, DrainOptions]:
    if (scenario := scenario_of(cluster)) != "drain":
        return dict.fromkeys((node.name for node in cluster.nodes), DrainOptions.unasked(scenario))
    return {node.name: DrainOptions.from_settings(cluster.settings_of(node.name)) for node in cluster.nodes}


OPTIONS = Input(_options)
FORECAST = Input(_forecast, needs=[OPTIONS, PODS, POOLS, *KINDS])
