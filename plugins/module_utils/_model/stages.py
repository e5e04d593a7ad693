"""One area's share of a plan, and how it becomes the entries that the area's role loops over."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .actions import Action
from .data import Json
from .settings import NodeSettings

Tasks = dict[str, list[Json]]  # What a role sees as nodecare_steps. A task with no entries is left out.


@dataclass(frozen=True)
class Step:
    action: str
    arguments: Json
    settings: NodeSettings  # Of the node that it affects, or what all the nodes that it reaches agree on.

    def entry(self, **replaced: object) -> Json:
        return {**self.arguments, "own": self.settings.to_json(), **replaced}


@dataclass(frozen=True)
class Stage:
    """Either what an area changes through the API, or what it changes on one node."""

    steps: Sequence[Step]
    nodes_taken_out: int = 0  # By the whole plan, for work on the nodes themselves.

    def of(self, action: type[Action]) -> list[Step]:
        return [step for step in self.steps if step.action == action.NAME]


def one_task_each(stage: Stage) -> Tasks:
    tasks: Tasks = {}
    for step in stage.steps:
        tasks.setdefault(step.action, []).append(step.entry())
    return tasks


def for_all_nodes(steps: Sequence[Step]) -> list[Json]:
    """One entry for steps that each name a `node`, where the module takes a list."""
    return [{"nodes": [step.arguments["node"] for step in steps]}] if steps else []
