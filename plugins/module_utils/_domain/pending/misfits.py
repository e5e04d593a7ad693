"""Which of an unschedulable pod's own requirements rules out which nodes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..._kube.nodes import Node
from ..._model.data import Json
from ..._model.text import listed
from ..scheduling.constraints import belongs, label_obstacles, obstacles
from ..scheduling.occupancy import Occupancy, reaches
from ..scheduling.trial import Filters, Trial

_MOST_SETS_OF_NODES = 6


@dataclass(frozen=True)
class Misfit:
    node: Node
    reasons: tuple[str, ...]  # Phrases that follow the node's name.
    by_choice: bool  # The pod's selector or the node's lasting taints rule it out.
    lasting: bool  # It would not take the pod even when it is Ready and uncordoned.
    by_label: bool  # It lacks a label that the pod asks for.


def misfits_of(pod: Json, occupancy: Occupancy) -> list[Misfit]:
    demand = occupancy.demands.of(pod)
    filters = Filters(Trial(occupancy, (), ()), demand)

    def misfit(node: Node) -> Misfit:
        by_choice = not belongs(demand.spec, node)
        others = [f"cannot reach the volume {one.name}" for one in demand.volumes if not reaches(one, node)]
        # A Node in a dump that was cut down by hand may not say what it offers.
        if not (by_choice or others) and occupancy.allocatable[node.name]:
            others = list(filters.obstacles(node.name))
        reasons = (*obstacles(demand.spec, node), *(["is not Ready"] if node.down else []), *others)
        return Misfit(node, reasons, by_choice, by_choice or bool(others), any(label_obstacles(demand.spec, node)))

    return list(map(misfit, occupancy.nodes.values()))


def describe_misfits(misfits: Sequence[Misfit]) -> list[str]:
    """A sentence for each set of nodes that share their reasons, the nearest misses first."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for misfit in sorted(misfits, key=lambda misfit: (misfit.by_choice, len(misfit.reasons))):
        if misfit.reasons:
            alike.setdefault(misfit.reasons, []).append(misfit.node.name)
    return [
        f"{names[0] if len(names) == 1 else 'Each of ' + listed(names, 4)} {listed(reasons)}."
        for reasons, names in list(alike.items())[:_MOST_SETS_OF_NODES]
    ]


def would_take(node: Node, pod: Json, occupancy: Occupancy) -> bool:
    """Once it is in service and empty."""
    demand, size = occupancy.demands.of(pod), occupancy.allocatable[node.name]
    # A Node in a dump that was cut down by hand may not say what it offers.
    is_large_enough = not size or all(amount <= size.get(resource, 0) for resource, amount in demand.requests.items())
    return is_large_enough and belongs(demand.spec, node) and all(reaches(one, node) for one in demand.volumes)
