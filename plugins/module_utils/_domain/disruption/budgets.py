"""Disruption budgets, and what the API server makes of them for one pod."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..._kube.objects import full_name, holds, is_terminating, labels_of, namespace_of
from ..._kube.selectors import selects
from ..._model.data import Json, dig


@dataclass(frozen=True, eq=False)
class Budget:
    raw: Json

    @property
    def name(self) -> str:
        return full_name(self.raw)

    @property
    def version(self) -> str:
        return str(dig(self.raw, "metadata", "resourceVersion"))

    def count(self, field: str) -> int:
        return int(dig(self.raw, "status", field, default=0))

    @property
    def stale(self) -> bool:
        return bool(self.count("observedGeneration") < dig(self.raw, "metadata", "generation", default=0))

    @property
    def never_opens(self) -> bool:
        """Even with all its pods healthy, it would allow nothing."""
        return self.count("desiredHealthy") >= self.count("expectedPods")

    def lets_go(self, pod: Json) -> bool:
        if not holds(pod, "Ready"):
            always = dig(self.raw, "spec", "unhealthyPodEvictionPolicy") == "AlwaysAllow"
            if always or self.count("currentHealthy") >= self.count("desiredHealthy") > 0:
                return True
        return self.count("disruptionsAllowed") > 0

    def describe(self) -> str:
        spec = self.raw.get("spec") or {}
        rule = next((f"{key} {spec[key]}" for key in ("minAvailable", "maxUnavailable") if key in spec), "no limit set")
        return (
            f"budget {self.name} ({rule}: {self.count('currentHealthy')} of {self.count('expectedPods')} healthy, "
            f"{self.count('desiredHealthy')} needed, {self.count('disruptionsAllowed')} disruptions allowed)"
        )

    def advice(self, pod: Json) -> str:
        if not holds(pod, "Ready"):
            return "The pod is not Ready: mend it, or set the budget's unhealthyPodEvictionPolicy to AlwaysAllow."
        if self.never_opens:
            return "That budget can never allow an eviction: add a replica, or loosen it."
        return "Find out why the budget's other pods are not healthy."


class Budgets:
    def __init__(self, budgets: Iterable[Json]) -> None:
        self._by_namespace: dict[str, list[Budget]] = {}
        for raw in budgets:
            self._by_namespace.setdefault(namespace_of(raw), []).append(Budget(raw))

    def over(self, pod: Json) -> list[Budget]:
        """The budgets that its eviction must pass."""
        candidates = self._by_namespace.get(namespace_of(pod))
        if not candidates or is_terminating(pod) or dig(pod, "status", "phase") in ("Pending", "Succeeded", "Failed"):
            return []
        return [budget for budget in candidates if selects(dig(budget.raw, "spec", "selector"), labels_of(pod))]
