"""What budgets do in the course of a drain."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from ..._kube.objects import holds
from ..._kube.pods import node_name_of, runs_a_vm
from ..._model.data import Json
from ..._model.findings import Subject
from ..disruption.budget_holds import BudgetRunsDry
from ..disruption.budgets import Budget, must_pass_budgets
from ..survey import Survey
from .predictions import Predictions


def held_once_used_up(
    survey: Survey,
    evicted: Sequence[Json],
    predictions: Predictions,
    tied: Collection[int],
    surging: Collection[Subject],
    is_upgrade: bool,
) -> Iterator[tuple[Json, BudgetRunsDry]]:
    """A budget that is open now closes for good if the first pods that it lets go get no replacement.

    `tied` has the id() of the pods whose replacements must join those that have yet to leave.
    """
    under: dict[tuple[Budget, str], list[Json]] = {}
    for pod in evicted:
        # A VM's webhook answers before any budget does.
        if (budgets := survey.budgets_of(pod)) and must_pass_budgets(pod) and not runs_a_vm(pod):
            # In an upgrade each node returns by itself, and with it the pods that used the budget up.
            under.setdefault((budgets[0], node_name_of(pod) if is_upgrade else ""), []).append(pod)
    for (budget, _turn), pods in under.items():
        limit = survey.limit_of(budget)
        allowed = limit.allowed
        if allowed <= 0 and all(survey.workload_of(pod) in surging for pod in pods):
            allowed = int(limit.opens_with_one_more)
        counted = [pod for pod in pods if holds(pod, "Ready") or not limit.spares_unready_pods()]
        if allowed <= 0 or budget.operator or len(counted) <= allowed:
            continue
        gaps = [pod for pod in counted if predictions.is_unreplaced(pod) or id(pod) in tied]
        for pod in gaps[allowed:]:
            yield pod, BudgetRunsDry(budget, allowed, id(pod) in tied)


def keeps_one_serving(pod: Json, survey: Survey) -> bool:
    """Whether a budget keeps a pod of its workload serving, whichever other pods that budget selects."""
    for budget in survey.budgets_of(pod):
        serving = filter(survey.serves, survey.members.get(budget, ()))
        if survey.limit_of(budget).needed > sum(survey.workload_of(one) != survey.workload_of(pod) for one in serving):
            return True
    return False
