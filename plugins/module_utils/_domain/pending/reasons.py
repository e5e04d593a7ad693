"""Why a pod has no node."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Union

from ..._kube.nodes import Node
from ..._model.cause import Cause, Topic
from ..causes.catalogue import CAUSES, matches
from ..outages import Excuse
from .misfits import Misfit

_SHORTAGE = re.compile(r"Insufficient ([\w./-]*\w)")
_TAINT = re.compile(r"taint \{([^:}]+)")
_SCALE_UP = re.compile(r"\{(\S+) \d+->(\d+) ")


@dataclass(frozen=True)
class Answer:
    """An autoscaler's last Event about a pod."""

    adds_a_node: bool
    message: str
    age: float

    @property
    def sizes(self) -> dict[str, int]:
        """The size that it gave each group, by the group's id."""
        return {group: int(size) for group, size in _SCALE_UP.findall(self.message)}


@dataclass(frozen=True)
class Placeholder:
    def __str__(self) -> str:
        return "its negative priority marks it as a pod that waits for unused capacity"


@dataclass(frozen=True)
class NodeOnItsWay:
    answer: Answer | None  # None where only a new Machine, a new Node or a preemption shows it.

    def __str__(self) -> str:
        return "the autoscaler is adding a node for it" if self.answer else "a node is being added or cleared"


@dataclass(frozen=True)
class NodeOutOnPurpose:
    node: Node
    excuse: Excuse

    def __str__(self) -> str:
        return f"{self.node.name} would take it, and {self.excuse.why}"


Expected = Union[Placeholder, NodeOnItsWay, NodeOutOnPurpose]


@dataclass(frozen=True)
class WhyPending:
    said: str  # By the scheduler.
    answer: Answer | None
    expected: Expected | None  # Why a healthy cluster would have this pod Pending too.
    misfits: Sequence[Misfit]  # Empty where the nodes were not compared with it.

    @cached_property
    def cause(self) -> Cause:
        """The scheduler counts every node's reason. What matters is the reason of the nodes that came nearest."""
        found, cordoned, selector = list(matches(self.said, Topic.SCHEDULER)), CAUSES["cordoned"], CAUSES["selector"]
        if not found:
            return CAUSES["unschedulable"]
        only_its_cordon = any(not misfit.lasting and misfit.node.cordoned for misfit in self.misfits)
        if only_its_cordon and cordoned in found and found[0].topic is not Topic.SITE:
            return found[0] if found[0] is CAUSES["unbound-claim"] else cordoned
        if found[0] is selector and not (self.misfits and all(misfit.by_label for misfit in self.misfits)):
            # The scheduler gives each node only its first reason, and tries cordons and taints before labels.
            others = [
                known for known in found[1:] if not known.vague and (known.id != "taint" or self._has_a_telling_taint)
            ]
            return next(iter(others), selector)
        return found[0]

    @property
    def shortages(self) -> list[str]:
        """The resources that the scheduler found too little of."""
        return list(
            dict.fromkeys(_SHORTAGE.findall(self.said.partition(" preemption:")[0].replace("Too many", "Insufficient")))
        )

    @property
    def _has_a_telling_taint(self) -> bool:
        """Every pod is kept off the control plane."""
        return any("node-role.kubernetes.io/" not in key for key in _TAINT.findall(self.said)) or bool(self.misfits)
