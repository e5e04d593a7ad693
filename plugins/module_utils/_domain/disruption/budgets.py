"""Disruption budgets, and what the API server makes of them for one pod."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..._kube.objects import full_name, holds, is_terminating, labels_of, namespace_of
from ..._kube.selectors import selects
from ..._model.data import Json, dig

_Label = tuple[str, str, str]  # Namespace, key and value.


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
    """Each budget is filed under the rarest label that it requires, so that a pod is compared with few of them."""

    def __init__(self, budgets: Iterable[Json]) -> None:
        required = {Budget(raw): list(_required_labels(raw)) for raw in budgets}
        uses = Counter(label for choices in required.values() for labels in choices for label in labels)
        self._filed: dict[_Label, list[Budget]] = {}
        for budget, choices in required.items():
            anywhere = [(namespace_of(budget.raw), "", "")]
            for label in min(choices, key=lambda labels: sum(uses[one] for one in labels), default=anywhere):
                self._filed.setdefault(label, []).append(budget)

    def over(self, pod: Json) -> list[Budget]:
        """The budgets that its eviction must pass."""
        if not self._filed or is_terminating(pod) or dig(pod, "status", "phase") in ("Pending", "Succeeded", "Failed"):
            return []
        namespace, labels = namespace_of(pod), labels_of(pod)
        candidates = (one for pair in (("", ""), *labels.items()) for one in self._filed.get((namespace, *pair), ()))
        matching = (budget for budget in candidates if selects(dig(budget.raw, "spec", "selector"), labels))
        return sorted(matching, key=lambda budget: budget.name)


def _required_labels(budget: Json) -> Iterator[list[_Label]]:
    """Lists of labels. A pod that the budget selects has one label of each list."""
    namespace, selector = namespace_of(budget), dig(budget, "spec", "selector", default={})
    for key, value in (selector.get("matchLabels") or {}).items():
        yield [(namespace, key, value)]
    for term in selector.get("matchExpressions") or ():
        if term.get("operator") == "In":
            yield [(namespace, term.get("key"), value) for value in dict.fromkeys(term.get("values") or ())]
