"""What fix_placement can do."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ..._model.actions import Action, Consent, ModuleCall
from ..._model.data import Json
from ..._model.settings import NodeSettings
from ..._model.stages import Stage, Step, Tasks, one_task_each


@dataclass(frozen=True)
class LabelNode(Action):
    NAME = "node_labels"
    name: str
    labels: Mapping[str, str | None]
    changes_pool: bool

    def arguments(self) -> Json:
        return {"name": self.name, "labels": dict(self.labels)}

    def consents(self) -> tuple[Consent, ...]:
        return ("evict", "roll_pool") if self.changes_pool else ("evict",)


class UnlabelNode(LabelNode):
    NAME = "node_labels_absent"


class PlaceOperators(ModuleCall):
    NAME = "operator_placement"
    NEEDS = ("evict",)


class PlaceComponents(ModuleCall):
    NAME = "hco_placement"
    NEEDS = ("evict",)


@dataclass(frozen=True)
class Evict(Action):
    NAME = "evict"
    NEEDS = ("evict",)
    namespace: str
    name: str
    uid: str


ALL = (LabelNode, UnlabelNode, PlaceOperators, PlaceComponents, Evict)


def tasks(stage: Stage) -> Tasks:
    labels = [step.arguments for step in stage.of(LabelNode)]
    placements = {
        action.NAME: [step.entry(planned_labels=labels) for step in stage.of(action)]
        for action in (PlaceOperators, PlaceComponents)
    }
    return {**one_task_each(stage), **placements, Evict.NAME: _one_eviction(stage.of(Evict))}


def _one_eviction(steps: list[Step]) -> list[Json]:
    """One task for all pods, so that a pod that is not replaced stops the rest."""
    if not steps:
        return []
    pods = {option: [step.arguments[option] for step in steps] for option in ("name", "uid")}
    return [steps[0].entry(own=NodeSettings.agreed(step.settings for step in steps).to_json(), **pods)]
