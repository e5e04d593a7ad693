"""Counting each pool's nodes that are out of service, or claimed by a run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from ..._kube.nodes import Node
from ..._model.data import Json
from ..._model.text import counted, listed
from ..pools.pools import pool_for, share_of, why_unavailable

_POOL_LABELS = (
    "cloud.google.com/gke-nodepool",
    "eks.amazonaws.com/nodegroup",
    "kubernetes.azure.com/agentpool",
    "karpenter.sh/nodepool",
    "hypershift.openshift.io/nodePool",
)


def cloud_pool(node: Node) -> str | None:
    return next((node.labels[label] for label in _POOL_LABELS if label in node.labels), None)


def pool_name(node: Node, pools: Sequence[Json]) -> str:
    """Its MachineConfigPool, else its cloud's node pool, else its side of the cluster."""
    return pool_for(node.labels, pools) or cloud_pool(node) or ("control-plane" if node.is_control_plane else "worker")


class Availability:
    def __init__(self, nodes: Sequence[Node], pools: Sequence[Json], holders: Mapping[str, str], limit: str) -> None:
        self.nodes = {node.name: node for node in nodes}
        self.holders = holders
        self._pool = {node.name: pool_name(node, pools) for node in nodes}
        self._limits = {pool: share_of(limit, size) for pool, size in Counter(self._pool.values()).items()}
        self._down = {node.name: why for node in nodes if (why := why_unavailable(node))}

    def admitted(self, names: Sequence[str], holder: str) -> list[str]:
        """As many of these as may go out together. A node that is already down takes no more admission."""
        chosen: list[str] = []
        for name in names:
            others = {*self._others_out(name), *(other for other in chosen if self._pool[other] == self._pool[name])}
            free = self.holders.get(name, holder) == holder
            if free and (name in self._down or len(others) < self._limits[self._pool[name]]):
                chosen.append(name)
        return chosen

    def rival_at_work(self, name: str, holder: str) -> bool:
        return any(self.holders.get(other, holder) != holder for other in (name, *self._others_out(name)))

    def why_not_admitted(self, name: str, holder: str) -> str:
        if self.holders.get(name, holder) != holder:
            return f"another run ({self.holders[name]}) is working on {name}"
        pool = self._pool[name]
        states = (f"{other} is {self._down.get(other, 'claimed by a run')}" for other in self._others_out(name))
        return f"the pool {pool} may have {counted(self._limits[pool], 'node')} out of service, and {listed(states)}"

    def assume_cordoned(self, names: Sequence[str]) -> None:
        self._down.update(dict.fromkeys(names, "cordoned by then"))

    def _others_out(self, name: str) -> list[str]:
        out = {*self._down, *self.holders} - {name}
        return sorted(other for other in out if self._pool.get(other) == self._pool[name])
