"""What a reader sees first: the state of the nodes, and the findings in the order of their harm."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from .._domain.leases.availability import pool_name
from .._domain.pools.phase import phase_of
from .._kube.nodes import Node
from .._model.diagnosis import NodeStates, Place
from .._model.findings import SEVERITIES, Finding

# From what takes running pods away to what only keeps more from starting.
_AREAS = ("forecast", "health", "drain", "startup", "hugepages", "placement", "autoscaling", "site")


def by_harm(area: str, finding: Finding) -> tuple[object, ...]:
    subject = finding.subject
    kind = (not finding.type.node_is_down, finding.type.drift, _AREAS.index(area) if area in _AREAS else len(_AREAS))
    return SEVERITIES.index(finding.severity), *kind, finding.id, subject.namespace or "", subject.name


def node_states(nodes: Sequence[Node]) -> NodeStates | None:
    ready, down = sum(node.ready for node in nodes), sum(node.down for node in nodes)
    cordoned, updating = sum(node.cordoned for node in nodes), sum(phase_of(node).updating for node in nodes)
    return NodeStates(ready, down, cordoned, updating) if ready or down else None


def node_map(nodes: Sequence[Node], pools: Mapping[str, str | None]) -> list[Place]:
    places: dict[tuple[str, str], dict[str, str]] = {}
    for node in sorted((node for node in nodes if node.ready or node.down), key=lambda node: node.name):
        place = pools[node.name] or pool_name(node, ()), node.zone or ""
        places.setdefault(place, {})[node.name] = _state_of(node)
    return [Place(pool, zone or None, members) for (pool, zone), members in sorted(places.items())]


def _state_of(node: Node) -> str:
    if phase_of(node).updating:
        return "updating"
    return "not Ready" if node.down else "cordoned" if node.cordoned else "Ready"
