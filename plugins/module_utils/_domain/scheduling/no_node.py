"""Saying why no node takes a pod."""

from __future__ import annotations

from ..._model.text import listed
from .constraints import obstacles
from .demands import Demand
from .occupancy import Occupancy, reaches
from .trial import Filters, Trial, shortages

_MOST_REASONS = 3
_Groups = dict[tuple[bool, str], list[str]]  # By whether the pod may not go there at all, and the reasons.


def why_no_node(trial: Trial, demand: Demand) -> str:
    """The nodes that share their reasons, the nearest misses first."""
    filters, hopeless = Filters(trial, demand), _hopeless(trial.occupancy, demand)
    alike = {key: [name for name in names if name not in trial.closed] for key, names in hopeless.items()}
    for name in trial.with_room(demand):
        alike.setdefault((False, listed(filters.obstacles(name))), []).append(name)
    sentences = [
        f"{names[0] if len(names) == 1 else 'each of ' + listed(sorted(names), 3)} {reasons}"
        for (_far, reasons), names in sorted(alike.items())
        if names
    ]
    return "; ".join(sentences[:_MOST_REASONS]) or "no other node is left"


def _hopeless(occupancy: Occupancy, demand: Demand) -> _Groups:
    """The nodes that are ruled out before any pod has moved, which is the same for many pods."""
    roomy, candidates = occupancy.with_room(demand), occupancy.candidates(demand)
    key = id(roomy), *(volume.name for volume in demand.volumes if volume.node_terms)
    if key not in occupancy.hopeless:
        groups = occupancy.hopeless[key] = {}
        for name, node in occupancy.nodes.items():
            if name not in candidates:
                reasons = [*obstacles(demand.spec, node), *(["is not Ready"] if node.down else [])]
                reasons += [f"cannot reach the volume {one.name}" for one in demand.volumes if not reaches(one, node)]
                groups.setdefault((True, listed(reasons)), []).append(name)
            elif name not in roomy:
                lacks = shortages(demand, occupancy.free[name], occupancy.allocatable[name])
                groups.setdefault((False, listed(lacks)), []).append(name)
    return occupancy.hopeless[key]
