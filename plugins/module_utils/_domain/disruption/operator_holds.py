"""Whether an operator will open its budget for a drain."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable

from ..._kube.pods import node_name_of, workload_of
from ..._model.data import Json
from ..._model.text import duration, listed
from ..cordons.foreign import cordoned_at
from ..survey import Survey
from .budgets import Budget
from .holds import BudgetHold, Course, Hold
from .operators import CLOUD_NATIVE_PG, LONGHORN, STRIMZI, Operator
from .options import DrainOptions

_OPERATOR_SECONDS = 1200


@dataclass(frozen=True)
class OperatorWaits(BudgetHold):
    operator: Operator
    overdue: float | None = None  # For how long the node has been cordoned, if that is longer than the operator needs.

    @property
    def course(self) -> Course:
        return "lasting" if self.overdue else "passing"

    def reason(self) -> str:
        if self.overdue:
            return f"{self.operator.name} has not opened {self.budget.title}, {duration(self.overdue)} after the cordon"
        return f"it must wait until {self.operator.name} opens {self.budget.title}"

    def cure(self, drain: DrainOptions | None) -> str:
        return self.operator.advice


@dataclass(frozen=True)
class OperatorRefuses(BudgetHold):
    why: str  # A clause that can follow "as".
    advice: str
    is_certain: bool = True

    @property
    def course(self) -> Course:
        return "lasting" if self.is_certain else "doubtful"

    def reason(self) -> str:
        return f"{self.budget.title} {'stays' if self.is_certain else 'may stay'} closed, as {self.why}"

    def cure(self, drain: DrainOptions | None) -> str:
        return self.advice


def why_an_operator_holds(budget: Budget, operator: Operator, pod: Json, survey: Survey) -> Hold | None:
    node = survey.nodes[node_name_of(pod)]
    refusal = _REFUSALS[operator](budget, pod, survey) if operator in _REFUSALS else None
    if refusal and (refusal.is_certain or not node.cordoned):
        return refusal
    if not node.cordoned:
        return None if operator.opens_on_a_cordon else OperatorWaits(budget, operator)
    waited = survey.now - max(cordoned_at(node) or survey.now, budget.closed_since or 0)
    return OperatorWaits(budget, operator, waited if waited > _OPERATOR_SECONDS else None)


def _no_replica_to_promote(budget: Budget, pod: Json, survey: Survey) -> OperatorRefuses | None:
    peers = [other for other in survey.pods_of(workload_of(pod)) if other is not pod]
    closed = {node_name_of(pod), *(node.name for node in survey.nodes_out)}
    if any(survey.serves(peer) and node_name_of(peer) not in closed for peer in peers):
        return None
    if any(survey.serves(peer) and node_name_of(peer) == node_name_of(pod) for peer in peers):
        why = "CloudNativePG can switch over only once a replica runs on another node"
        return OperatorRefuses(budget, why, "Move a replica to another node first.", is_certain=False)
    why = "CloudNativePG has no Ready replica on another node to switch over to"
    if peers:
        return OperatorRefuses(budget, why, "Repair the replicas first.")
    return OperatorRefuses(budget, why, "Raise the Cluster's instances to 2. To accept downtime, set enablePDB: false.")


def _last_replica(budget: Budget, pod: Json, survey: Survey) -> OperatorRefuses | None:
    volumes = survey.longhorn.last_replicas_on(node_name_of(pod), [node.name for node in survey.nodes_out])
    if volumes is None:
        advice = "Let the account list replicas.longhorn.io, or add them to the dump."
        return OperatorRefuses(budget, "Longhorn's replicas could not be read", advice, is_certain=False)
    if not volumes:
        return None
    return OperatorRefuses(
        budget,
        f"Longhorn has the last healthy replica of {listed(volumes, 3)} on this node",
        "Give each such volume a healthy replica on another node, or ask Longhorn to evict this node's replicas.",
    )


def _no_drain_cleaner(budget: Budget, pod: Json, survey: Survey) -> OperatorRefuses | None:
    if any("drain-cleaner" in name for name in survey.webhooks.judging_eviction_of(pod)):
        return None
    return OperatorRefuses(
        budget,
        "Strimzi rolls a pod only when its Drain Cleaner asks, and no such webhook was found",
        "Install the Drain Cleaner, or set podDisruptionBudget.maxUnavailable to 1 in the Kafka's template.",
        is_certain=survey.webhooks.readable,
    )


_REFUSALS: dict[Operator, Callable[[Budget, Json, Survey], OperatorRefuses | None]] = {
    CLOUD_NATIVE_PG: _no_replica_to_promote,
    LONGHORN: _last_replica,
    STRIMZI: _no_drain_cleaner,
}
