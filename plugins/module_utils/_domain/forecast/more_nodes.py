"""How many more nodes would give a place to the replacements that only lack room."""

from __future__ import annotations

from collections.abc import Sequence

from ..._kube.nodes import Node
from ..._kube.pods import is_daemon, is_mirror
from ..._model.data import merged
from ..scheduling.constraints import belongs
from ..scheduling.demands import Demand
from ..scheduling.occupancy import Occupancy, Resident, reaches

_HOSTNAME = "kubernetes.io/hostname"


def copy_of(node: Node) -> Node:
    return Node(merged(node.raw, {"metadata": {"name": "new", "labels": {_HOSTNAME: "new"}}}))


def would_suit_a_copy(pod: Resident, occupancy: Occupancy) -> bool:
    """Whether an empty node like its own would take it."""
    demand, fresh = pod.demand, copy_of(occupancy.nodes[pod.node])
    if any(term.key == _HOSTNAME and not term.selects(demand) for term in demand.affinity):
        return False
    is_allowed = belongs(demand.spec, fresh) and all(reaches(volume, fresh) for volume in demand.volumes)
    return is_allowed and _fits([demand], _room_in_a_copy(pod.node, occupancy))


def copies_needed(pods: Sequence[Resident], occupancy: Occupancy) -> int:
    """Packs the largest pods first, each into the first new node that takes it."""
    nodes: list[tuple[dict[str, int], list[Demand]]] = []
    for pod in sorted(pods, key=lambda one: [-one.demand.requests.get(name, 0) for name in ("cpu", "memory")]):
        for room, guests in nodes:
            clashes = any(pod.demand.keys_that_part(guest) or pod.demand.shares_a_port(guest) for guest in guests)
            if not clashes and _fits([*guests, pod.demand], room):
                guests.append(pod.demand)
                break
        else:
            nodes.append((_room_in_a_copy(pod.node, occupancy), [pod.demand]))
    return len(nodes)


def _room_in_a_copy(name: str, occupancy: Occupancy) -> dict[str, int]:
    room = dict(occupancy.allocatable[name])
    for resident in (one for one in occupancy.residents[name] if is_daemon(one.pod) or is_mirror(one.pod)):
        for resource, amount in resident.demand.requests.items():
            room[resource] = room.get(resource, 0) - amount
    return room


def _fits(demands: Sequence[Demand], room: dict[str, int]) -> bool:
    resources = {resource for demand in demands for resource in demand.requests}
    return all(sum(demand.requests.get(one, 0) for demand in demands) <= room.get(one, 0) for one in resources)
