"""Counting each pool's nodes that are out of service, or claimed by a run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..._kube.nodes import Node
from ..._model.data import Json
from ..._model.text import counted, listed
from ..pools.pools import pool_for, share_of, why_unavailable

OVER_THE_LIMIT = "max-unavailable"
QUORUM_AT_RISK = "control-plane-down"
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


@dataclass(frozen=True)
class Claim:
    """The wish to take one node out of service."""

    name: str
    limit: str | None  # Of its pool. None for any number.
    keeps_quorum: bool  # It must be the only control-plane node that is out.


@dataclass(frozen=True)
class Obstacle:
    refusal: str
    nodes: Sequence[str]
    reason: str
    rival_at_work: bool  # Another run holds one of the Leases, so it may soon be gone.
    lasting: bool = False  # The request is too large, whatever other nodes do.


class Availability:
    def __init__(self, nodes: Sequence[Node], pools: Sequence[Json], holders: Mapping[str, str]) -> None:
        self.nodes = {node.name: node for node in nodes}
        self.holders = holders
        self._pool = {node.name: pool_name(node, pools) for node in nodes}
        self._sizes = Counter(self._pool.values())
        self._down = {node.name: why for node in nodes if (why := why_unavailable(node))}

    def obstacles(self, claims: Sequence[Claim], holder: str) -> Iterator[Obstacle]:
        """What keeps all of these from being out together."""
        by_pool: dict[str, list[Claim]] = {}
        for claim in claims:
            by_pool.setdefault(self._pool[claim.name], []).append(claim)
            if self.holders.get(claim.name, holder) != holder:
                reason = f"another run ({self.holders[claim.name]}) is working on {claim.name}"
                yield Obstacle(OVER_THE_LIMIT, [claim.name], reason, rival_at_work=True)
        if guarded := [claim.name for claim in claims if claim.keeps_quorum]:
            control_plane = {name for name, node in self.nodes.items() if node.is_control_plane}
            yield from self._excess(QUORUM_AT_RISK, "the control plane", control_plane, guarded, 1, holder)
        for pool, alike in by_pool.items():
            if limits := [share_of(claim.limit, self._sizes[pool]) for claim in alike if claim.limit]:
                members = {name for name, its_pool in self._pool.items() if its_pool == pool}
                names = [claim.name for claim in alike]
                yield from self._excess(OVER_THE_LIMIT, f"the pool {pool}", members, names, min(limits), holder)

    def _excess(
        self, refusal: str, group: str, members: set[str], names: Sequence[str], limit: int, holder: str
    ) -> Iterator[Obstacle]:
        # A node that is already down makes nothing worse.
        going = [name for name in names if name not in self._down]
        out = sorted((members & {*self._down, *self.holders}) - set(going))
        if not going or len(going) + len(out) <= limit:
            return
        states = [f"{name} is {self._down.get(name, 'claimed by a run')}" for name in out]
        asked = [f"this asks for {len(going)} at once"] if len(going) > 1 else []
        yield Obstacle(
            refusal,
            going,
            f"{group} may have {counted(limit, 'node')} out of service, and {listed([*asked, *states])}",
            rival_at_work=any(self.holders.get(name, holder) != holder for name in out),
            lasting=len(going) + len(set(out) & set(names)) > limit,
        )
