"""A campaign of rolling maintenance: its batches, and how far each node has come."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from .codec import Record

Step = Literal["begun", "drained", "worked", "returned", "done"]
STEPS: tuple[Step, ...] = get_args(Step)
# What goes on between each step and the next.
ACTIVITY: dict[Step, str] = {
    "begun": "draining",
    "drained": "running the tasks",
    "worked": "coming back",
    "returned": "waiting for the workloads",
}


@dataclass(frozen=True)
class Batch(Record):
    KEEPS_NULLS = True

    number: int
    hosts: Mapping[str, str]  # By node.
    pool: str
    zone: str | None = None
    why: str | None = None  # It has its place in the order for a reason.
    remaining: int = 0  # The nodes of the later batches.

    @property
    def nodes(self) -> list[str]:
        return list(self.hosts)


@dataclass(frozen=True)
class Progress(Record):
    node: str
    times: Mapping[Step, float] = field(default_factory=dict)
    cordoned: bool = False

    @property
    def step(self) -> Step | None:
        return max(self.times, key=STEPS.index, default=None)


@dataclass(frozen=True)
class Campaign(Record):
    KEEPS_NULLS = True

    name: str
    batches: Sequence[Batch] = ()  # Those that were still to do when this run began.
    progress: Sequence[Progress] = ()
    window_closed: bool = False
    advice: Sequence[str] = ()  # How to go on.
    give_up: str | None = None  # A command.
    done_earlier: Sequence[str] = ()  # The nodes that this run found done.
    paused: bool = False  # It has done nodecare_max_batches, and more are left.
