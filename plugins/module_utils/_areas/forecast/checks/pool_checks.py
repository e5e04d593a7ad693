"""Pools that an upgrade would not get through, whatever their pods do."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.disruption.absences import is_in_its_update
from ...._domain.observation import Cluster, check
from ...._domain.pools.pools import POOLS, Pool, why_unavailable
from ...._kube.nodes import Node
from ...._model.findings import Finding, Remedy
from ...._model.text import listed
from .findings import POOL_HELD
from .inputs import scenario_of


@check(POOL_HELD, needs=[POOLS])
def held_pools(cluster: Cluster) -> Iterator[Finding]:
    """Named nodes are drained by hand, which their pool does not hold up."""
    scenario = scenario_of(cluster)
    if scenario == "loss" or (cluster.scope is not None and scenario == "drain"):
        return
    for pool in cluster[POOLS].values():
        is_wanted = cluster.settings.pool in (None, pool.name) and any(cluster.in_scope(one.name) for one in pool.nodes)
        if is_wanted and (held := _why_held(pool)):
            summary = f"An upgrade would stop at the pool {pool.name}: {held[0]}."
            evidence = [f"Its maxUnavailable is {pool.max_unavailable}, of {len(pool.nodes)} nodes."]
            finding = POOL_HELD.about(pool.subject, summary, evidence=evidence, remedy=Remedy(held[1]))
            is_about_nodes = not (pool.paused or pool.degraded_reason())
            yield finding.linked(also_about=[node.subject for node in _out_of_service(pool) if is_about_nodes])


def _out_of_service(pool: Pool) -> list[Node]:
    return [node for node in pool.held_by if not is_in_its_update(node)]


def _why_held(pool: Pool) -> tuple[str, str] | None:
    if pool.paused:
        return "it is paused", "Unpause it when its nodes may reboot."
    if reason := pool.degraded_reason():
        return f"it is degraded ({reason.rstrip('.')})", "Run the playbook diagnose, which looks for the cause."
    out = _out_of_service(pool)
    if not out:
        return None
    states = listed(f"{node.name} is {why_unavailable(node)}" for node in out)
    advice = f"Bring {listed((node.name for node in out), 3)} back. The playbook diagnose looks for the cause."
    if any(node in pool.partners for node in out):
        return f"{states}, so taking one of its nodes out would cost etcd its quorum", advice
    if len(out) >= pool.max_unavailable:
        return f"{states}, so it can take no node out of service", advice
    return f"{states}, and such a node is never updated", advice
