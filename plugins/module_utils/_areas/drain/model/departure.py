"""One pod's way off a node."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Callable

from ...._domain.disruption.hold_rules import why_held
from ...._domain.disruption.holds import BudgetHold
from ...._domain.disruption.operator_holds import OperatorWaits
from ...._domain.disruption.options import DrainOptions
from ...._domain.disruption.returning import can_return
from ...._domain.disruption.verdicts import REFUSALS, PodAction
from ...._domain.survey import Survey
from ...._kube.eviction import Answer, Eviction
from ...._kube.objects import full_name, is_terminating, name_of, namespace_of, uid_of
from ...._kube.pods import node_name_of
from ...._model.data import Json, dig
from ...._model.text import listed

_RETRY_SECONDS = {Answer.BUSY: 0.2, Answer.BUDGET_STALE: 1.0, Answer.MIGRATING: 5.0}
_USUAL_RETRY_SECONDS = 2.0
_OF_BUDGETS = (Answer.BUDGET_SPENT, Answer.BUDGET_STALE, Answer.SEVERAL_BUDGETS)


@dataclass(eq=False)
class Departure:
    pod: Json
    verdict: PodAction
    gone: bool = False
    abandoned: bool = False  # Still terminating, but skip_wait_for_delete_timeout has passed.
    asked: bool = False
    in_flight: bool = False
    evacuating: bool = False
    last: Eviction | None = None
    next_try: float = 0.0
    held_back: Callable[[], str | None] = lambda: None  # Says what it must wait for, before it is even asked.
    budget_version: str | None = None  # Of its budget, when it was last rejected.

    @property
    def name(self) -> str:
        return full_name(self.pod)

    @cached_property
    def node_name(self) -> str:
        return node_name_of(self.pod)

    @property
    def outstanding(self) -> bool:
        return not self.gone and not self.abandoned and self.verdict.action != "keep"

    @property
    def leaving(self) -> bool:
        return is_terminating(self.pod) or (
            self.last is not None and self.last.answer in (Answer.ACCEPTED, Answer.GONE)
        )

    @property
    def stuck(self) -> bool:
        return not self.leaving and (self.verdict.action == "refuse" or bool(self.last and self.last.answer.final))

    @cached_property
    def can_return(self) -> bool:
        return can_return(self.pod)

    def answered(self, eviction: Eviction, now: float, budget_version: str | None) -> None:
        self.last, self.budget_version = eviction, budget_version
        # Up to KubeVirt 1.4, only the first answer says so. Later requests meet the budget that protects the VM.
        self.evacuating = self.evacuating or eviction.answer is Answer.MIGRATING
        pause = _RETRY_SECONDS.get(eviction.answer, _USUAL_RETRY_SECONDS)
        self.next_try = now + (eviction.retry_after or pause if eviction.answer is Answer.BUSY else pause)

    @property
    def waits_for_a_budget(self) -> bool:
        refused = self.last is not None and self.last.answer in _OF_BUDGETS
        return refused and not (self.leaving or self.evacuating)

    def why_still_here(self, survey: Survey, options: DrainOptions) -> str:
        if self.leaving or self.waits_for_a_budget:
            hold = why_held(self.pod, survey, options)
            if hold and (self.leaving or not hold.is_foreseen):
                counts = f" ({hold.budget.counts})" if isinstance(hold, BudgetHold) else ""
                return f"{hold.reason()}{counts}. {hold.cure(options)}"
            for budget in survey.budgets_of(self.pod):
                if budget.operator and not self.leaving:
                    wait = OperatorWaits(budget, budget.operator)
                    return f"{wait.reason()}. {wait.cure(options)}"
        if self.leaving:
            if finalizers := dig(self.pod, "metadata", "finalizers"):
                return (
                    f"terminating, and held by the finalizer {listed(finalizers)}. Look at that finalizer's controller."
                )
            ends = dig(self.pod, "metadata", "deletionTimestamp", default="once")
            return f"still terminating; its grace period ends at {ends}."
        if self.verdict.action == "refuse":
            way_out = REFUSALS[self.verdict.refusal] if self.verdict.refusal else "Change its workload."
            return f"{self.verdict.reason}. {way_out}"
        if waits := self.held_back():
            return waits
        if self.last is None:
            return "there was no time left to evict it."
        if self.evacuating and not self.last.answer.final:
            return f"{Answer.MIGRATING.value}. Give it more time, or see what holds it up: kubectl get vmim -A."
        return f"{self.last.answer.value} ({self.last.message.rstrip('.')})."

    def to_json(self) -> Json:
        return {
            "namespace": namespace_of(self.pod),
            "name": name_of(self.pod),
            "uid": uid_of(self.pod),
            "node": self.node_name,
            "verdict": self.verdict.action,
            "reason": self.verdict.reason,
            "gone": self.gone,
        }
