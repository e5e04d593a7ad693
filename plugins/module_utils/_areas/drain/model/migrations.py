"""A VM that may migrate still needs a node for its target pod."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...._domain.scheduling.constraints import belongs, why_none
from ...._kube.nodes import Node
from ...._kube.objects import controller_of, name_of, namespace_of
from ...._kube.pods import is_active, node_name_of, why_unschedulable
from ...._model.data import Json
from ...._model.untrusted import shortened


@dataclass(frozen=True)
class NoTarget:
    why: str
    lasting: bool  # No other node could ever take it, as opposed to none having room now.


def missing_target(launcher: Json, unscheduled: Sequence[Json], nodes: Sequence[Node]) -> NoTarget | None:
    for target in unscheduled:
        said = why_unschedulable(target)
        if said and is_active(target) and _vm_of(target) == _vm_of(launcher):
            spec, others = target.get("spec") or {}, [node for node in nodes if node.name != node_name_of(launcher)]
            lasting = not any(belongs(spec, node) for node in others)
            why = (
                " ".join(why_none(spec, others)[:2])
                if lasting and others
                else f"The scheduler says: {shortened(said, 300)}"
            )
            return NoTarget(f"no node takes {name_of(target)}, the target of its migration. {why.rstrip('.')}", lasting)
    return None


def _vm_of(pod: Json) -> tuple[str, str]:
    return namespace_of(pod), (controller_of(pod) or {}).get("name") or name_of(pod)
