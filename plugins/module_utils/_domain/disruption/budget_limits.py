"""How many evictions a disruption budget allows, as the disruption controller counts."""

from __future__ import annotations

import math
from dataclasses import dataclass

from ..._model.data import dig
from .budgets import Budget


@dataclass(frozen=True)
class BudgetLimit:
    budget: Budget
    expected: int
    healthy: int
    needed: int
    allowed: int

    @classmethod
    def of(cls, budget: Budget, members: int, serving: int, is_live: bool) -> BudgetLimit:
        """From its status. Where the controller has yet to write that, from its pods."""
        if dig(budget.raw, "status", "expectedPods") is None or budget.stale:
            expected, healthy, needed = members, serving, healthy_needed(budget, members)
        else:
            expected = budget.count("expectedPods")
            needed = max(budget.count("desiredHealthy"), healthy_needed(budget, expected))
            healthy = max(budget.count("currentHealthy"), serving if is_live else 0)  # A status lags behind the pods.
        allowed = max(healthy - needed, 0 if budget.stale else budget.count("disruptionsAllowed"))
        return cls(budget, expected, healthy, needed, 0 if budget.sync_error or not expected else allowed)

    @property
    def never_opens(self) -> bool:
        # A guard pod has no controller, so one that is gone is no longer expected either.
        return self.needed >= self.expected and not (self.budget.operator or self.budget.guards)

    @property
    def opens_with_one_more(self) -> bool:
        return healthy_needed(self.budget, self.expected + 1) <= self.healthy

    def spares_unready_pods(self) -> bool:
        """Whether a pod that is not Ready may go without using the budget up."""
        always = dig(self.budget.raw, "spec", "unhealthyPodEvictionPolicy") == "AlwaysAllow"
        return always or self.healthy >= self.needed > 0


def healthy_needed(budget: Budget, expected: int) -> int:
    """As the disruption controller counts, which rounds a share up."""

    def amount(value: object) -> int:
        text = str(value)
        return math.ceil(expected * int(text[:-1]) / 100) if text.endswith("%") else int(text)

    spec = budget.raw.get("spec") or {}
    if "maxUnavailable" in spec:
        return max(0, expected - amount(spec["maxUnavailable"]))
    return amount(spec.get("minAvailable", 0))
