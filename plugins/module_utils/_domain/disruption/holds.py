"""What can keep a pod on a node that is drained. The sentences are made here, and no code reads them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Literal

from ..._kube.nodes import Node
from ..._kube.objects import subject_of
from ..._model.findings import Subject
from ..._model.text import duration, listed
from .budgets import Budget
from .options import DrainOptions
from .virtual_machines import Fate

Course = Literal["lasting", "doubtful", "passing"]  # Someone must act, someone may have to, or it ends by itself.


class Hold(ABC):
    is_foreseen = False  # It begins only once the pod has been evicted.
    may_heal = False  # In the first minutes of a drain, the same is seen while replacements start.

    @property
    def course(self) -> Course:
        return "lasting"

    @property
    def culprit(self) -> Subject | None:
        """What must be changed, if not the pod's own workload."""
        return None

    @abstractmethod
    def reason(self) -> str:
        """A clause about the pod."""

    @abstractmethod
    def cure(self, drain: DrainOptions | None) -> str:
        """`drain` is None for a drain that is someone else's."""


@dataclass(frozen=True)
class BudgetHold(Hold):
    budget: Budget

    @property
    def culprit(self) -> Subject:
        return subject_of(self.budget.raw)


@dataclass(frozen=True)
class KubeletSilent(Hold):
    node: Node

    @property
    def culprit(self) -> Subject:
        return self.node.subject

    def reason(self) -> str:
        return f"{self.node.name} is not Ready, so no kubelet confirms that it stops"

    def cure(self, drain: DrainOptions | None) -> str:
        if drain and not drain.is_upgrade:
            return "Bring the node back or, once you know that it is off, set skip_wait_for_delete_timeout."
        return "Bring the node back or, if it will never return, delete its Machine."


@dataclass(frozen=True)
class StopOverdue(Hold):
    finalizers: tuple[str, ...]
    seconds: float = field(compare=False)

    def reason(self) -> str:
        held = f"the finalizer {listed(self.finalizers)} holds it" if self.finalizers else "it is still terminating"
        return f"it should have been gone {duration(self.seconds)} ago, and {held}"

    def cure(self, drain: DrainOptions | None) -> str:
        if self.finalizers:
            return "Look at that finalizer's controller."
        return "Read the kubelet's log for why it does not stop, such as a hung unmount."


@dataclass(frozen=True)
class FinalizerAhead(Hold):
    finalizers: tuple[str, ...]
    is_foreseen = True
    course = "doubtful"

    def reason(self) -> str:
        return f"it cannot go until a controller removes its finalizer {listed(self.finalizers)}"

    def cure(self, drain: DrainOptions | None) -> str:
        return "Check that this controller runs, and not only on this node."


@dataclass(frozen=True)
class LongGrace(Hold):
    seconds: int
    timeout: int
    is_harmless: bool
    is_foreseen = True

    @property
    def course(self) -> Course:
        return "passing" if self.is_harmless else "doubtful"

    def reason(self) -> str:
        return f"it may take {duration(self.seconds)} to stop, and the drain has {duration(self.timeout)}"

    def cure(self, drain: DrainOptions | None) -> str:
        if drain and drain.is_upgrade:
            return "If it takes that long, its node is Degraded until it has stopped, and the upgrade then goes on."
        return "Give the drain more time, or set terminate_grace_period."


@dataclass(frozen=True)
class VmCannotMigrate(Hold):
    def reason(self) -> str:
        return Fate.STUCK.value

    def cure(self, drain: DrainOptions | None) -> str:
        return "Stop the VM, or change its evictionStrategy."


@dataclass(frozen=True)
class NoMigrationTarget(Hold):
    target: str
    why: str
    lacks_only_room: bool

    @property
    def course(self) -> Course:
        return "passing" if self.lacks_only_room else "lasting"

    def reason(self) -> str:
        return f"no node takes {self.target}, the target of its migration. {self.why.rstrip('.')}"

    def cure(self, drain: DrainOptions | None) -> str:
        if self.lacks_only_room:
            return "Free up resources for the VM on another node, or add a node."
        return "Give the VM a CPU model and a selector that another node meets, and restart it. Or stop it."


@dataclass(frozen=True)
class DoNotDisrupt(Hold):
    annotation: str
    course = "passing"

    def reason(self) -> str:
        return f"it is annotated {self.annotation}, so Karpenter waits for it"

    def cure(self, drain: DrainOptions | None) -> str:
        return "Let it end, or remove that annotation."


@dataclass(frozen=True)
class SeveralBudgets(Hold):
    budgets: tuple[Budget, ...]

    def reason(self) -> str:
        names = listed(budget.name for budget in self.budgets)
        return f"the budgets {names} all select it, and the API server evicts no pod that has more than one budget"

    def cure(self, drain: DrainOptions | None) -> str:
        return "Narrow the budgets' selectors."
