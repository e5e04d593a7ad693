"""What fix_drains can do."""

from __future__ import annotations

from dataclasses import dataclass

from ..._model.actions import Action
from ..._model.stages import Stage, Tasks, for_all_nodes, one_task_each


@dataclass(frozen=True)
class Recordon(Action):
    NAME = "recordon"
    node: str


@dataclass(frozen=True)
class Retarget(Action):
    NAME = "retarget"
    NEEDS = ("reboot",)
    pool: str
    node: str


ALL = (Recordon, Retarget)


def tasks(stage: Stage) -> Tasks:
    return {**one_task_each(stage), Recordon.NAME: for_all_nodes(stage.of(Recordon))}
