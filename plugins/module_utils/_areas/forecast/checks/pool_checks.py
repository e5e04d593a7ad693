"""Pools that an upgrade would not get through, whatever their pods do."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.observation import Cluster
from ...._domain.pools.phase import is_degraded, phase_of
from ...._domain.pools.pools import POOLS, Pool, why_unavailable
from ...._model.findings import Finding, Remedy
from ...._model.text import listed
from .findings import POOL_HELD


def held_pools(cluster: Cluster) -> Iterator[Finding]:
    """Named nodes are drained by hand, which their pool does not hold up."""
    for pool in cluster[POOLS].values() if cluster.scope is None else ():
        if pool.nodes and cluster.settings.pool in (None, pool.name) and (held := _why_held(pool)):
            summary = f"An upgrade would stop at the pool {pool.name}: {held[0]}."
            evidence = [f"Its maxUnavailable is {pool.max_unavailable}, of {len(pool.nodes)} nodes."]
            yield POOL_HELD.about(pool.subject, summary, evidence=evidence, remedy=Remedy(held[1]))


def _why_held(pool: Pool) -> tuple[str, str] | None:
    if pool.paused:
        return "it is paused", "Unpause it when its nodes may reboot."
    if reason := pool.degraded_reason():
        return f"it is degraded ({reason.rstrip('.')})", "Run diagnose, and fix what it names."
    out = [node for node in pool.held_by if is_degraded(node) or not phase_of(node).updating]
    if not out:
        return None
    states = listed(f"{node.name} is {why_unavailable(node)}" for node in out)
    if len(out) >= pool.max_unavailable or any(node in pool.partners for node in out):
        return f"{states}, so it can take no node out of service", "Bring those nodes back."
    return f"{states}, and such a node is never updated", "Bring those nodes back."
