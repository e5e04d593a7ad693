"""The forecast itself, which reads the cluster as it goes."""

from __future__ import annotations

from ...._domain.disruption.options import DrainOptions
from ...._domain.forecast.forecaster import Forecaster
from ...._domain.forecast.survey import Survey
from ...._domain.leases.availability import pool_name
from ...._domain.observation import PODS, Cluster, Input, Observer
from ...._domain.pools.phase import annotation
from ...._domain.pools.pools import POOLS
from ...._kube.nodes import Node
from ...._model.errors import NodecareError, Unavailable
from ...._model.forecast import NodeForecast
from ...._model.text import listed, suggestion


def is_updated_in_place(node: Node) -> bool:
    return node.is_control_plane and annotation(node, "controlPlaneTopology") == "SingleReplica"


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
    names = [node.name for node in chosen_nodes(observer)]
    try:
        survey = Survey(observer.source, observer.nodes, observer[PODS])
    except Unavailable as reason:
        return [NodeForecast(name, unread=str(reason)) for name in names]
    drains = [names] if observer.settings.together else [[name] for name in names]
    forecaster = Forecaster(survey, observer[OPTIONS], max(len(drains), 1))
    return [node for drain in drains for node in forecaster.of(drain).nodes]


OPTIONS = Input(
    lambda seen: {node.name: DrainOptions.from_settings(seen.settings_of(node.name)) for node in seen.nodes}
)
FORECAST = Input(_forecast)
