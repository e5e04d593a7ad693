"""Which nodes the Machine Config Operator has out together, in an upgrade."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..._kube.nodes import Node
from ..._model.data import dig
from ..pools.phase import annotation
from ..pools.pools import Pool, why_unavailable

_ZONE = "topology.kubernetes.io/zone"


def is_updated_in_place(node: Node) -> bool:
    return node.is_control_plane and annotation(node, "controlPlaneTopology") == "SingleReplica"


def groups_out_together(nodes: Sequence[Node], pools: Iterable[Pool]) -> list[list[str]]:
    """Each node is in at least one group. A pool's next node starts when any ends, so its groups overlap."""
    wanted, groups = set(nodes), []
    for pool in pools:
        queue = [node.name for node in sorted(pool.nodes, key=_turn) if node in wanted and not why_unavailable(node)]
        # A node that is out for good keeps one of the places.
        width = pool.max_unavailable - sum(bool(node.down or node.cordoned) for node in pool.nodes)
        if width > 1 and len(queue) > 1:
            last = max(len(queue) - width, 0)
            groups += [queue[start : start + width] for start in (*range(0, last, width // 2), last)]
    grouped = {name for group in groups for name in group}
    return [*groups, *([node.name] for node in nodes if node.name not in grouped)]


def _turn(node: Node) -> tuple[bool, str, str]:
    """Zone by zone, those with none last, and in each the oldest first."""
    created = str(dig(node.raw, "metadata", "creationTimestamp", default=""))
    return _ZONE not in node.labels, node.labels.get(_ZONE, ""), created
