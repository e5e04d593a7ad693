"""Disruption budgets, and what the API server makes of them for one pod."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from ..._kube.objects import full_name, holds, is_terminating, labels_of, name_of, namespace_of
from ..._kube.selectors import selects
from ..._model.data import Json, dig

OPERATORS_ADVICE = {
    "KubeVirt": "Leave that budget: it keeps the VM running until it has migrated. See: kubectl get vmim -A",
    "Rook": "Leave that budget: Rook opens it when Ceph's data is safe again. See Ceph's status.",
    "CloudNativePG": "Leave that budget: CloudNativePG moves the primary to a replica, if it has one.",
    "Longhorn": "Leave that budget: Longhorn opens it when no volume needs this node. See its replicas.",
}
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

    @property
    def operator(self) -> str | None:
        """The operator that keeps this budget, and opens it when its own work allows."""
        name, owners = name_of(self.raw), dig(self.raw, "metadata", "ownerReferences", default=())
        if name.startswith("kubevirt-") or any(owner.get("kind") == "VirtualMachineInstance" for owner in owners):
            return "KubeVirt"
        if name.startswith("rook-ceph-osd"):
            return "Rook"
        labels = dig(self.raw, "spec", "selector", "matchLabels", default={})
        if "cnpg.io/cluster" in labels and "primary" in labels.values():
            return "CloudNativePG"
        return "Longhorn" if any(key.startswith("longhorn.io/") for key in labels) else None

    @property
    def is_a_dead_end(self) -> bool:
        """It never opens, and has no owner that might change it when it sees the cordon."""
        return self.never_opens and not (self.stale or self.operator or dig(self.raw, "metadata", "ownerReferences"))

    def lets_go(self, pod: Json) -> bool:
        if not holds(pod, "Ready"):
            always = dig(self.raw, "spec", "unhealthyPodEvictionPolicy") == "AlwaysAllow"
            if always or self.count("currentHealthy") >= self.count("desiredHealthy") > 0:
                return True
        return self.count("disruptionsAllowed") > 0

    @property
    def rule(self) -> str:
        spec = self.raw.get("spec") or {}
        return next((f"{key} {spec[key]}" for key in ("minAvailable", "maxUnavailable") if key in spec), "no limit set")

    def describe(self) -> str:
        return (
            f"budget {self.name} ({self.rule}: {self.count('currentHealthy')} of {self.count('expectedPods')} healthy, "
            f"{self.count('desiredHealthy')} needed, {self.count('disruptionsAllowed')} disruptions allowed)"
        )

    def advice(self, pod: Json) -> str:
        if self.operator:
            return OPERATORS_ADVICE[self.operator]
        if not holds(pod, "Ready"):
            return "The pod is not Ready: fix it, or set the budget's unhealthyPodEvictionPolicy to AlwaysAllow."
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
        return self.selecting(namespace_of(pod), labels_of(pod)) if self._filed and must_pass_budgets(pod) else []

    def selecting(self, namespace: str, labels: Mapping[str, str]) -> list[Budget]:
        candidates = (one for pair in (("", ""), *labels.items()) for one in self._filed.get((namespace, *pair), ()))
        matching = (budget for budget in candidates if selects(dig(budget.raw, "spec", "selector"), labels))
        return sorted(matching, key=lambda budget: budget.name)


def must_pass_budgets(pod: Json) -> bool:
    return not is_terminating(pod) and dig(pod, "status", "phase") not in ("Pending", "Succeeded", "Failed")


def _required_labels(budget: Json) -> Iterator[list[_Label]]:
    """Lists of labels. A pod that the budget selects has one label of each list."""
    namespace, selector = namespace_of(budget), dig(budget, "spec", "selector", default={})
    for key, value in (selector.get("matchLabels") or {}).items():
        yield [(namespace, key, value)]
    for term in selector.get("matchExpressions") or ():
        if term.get("operator") == "In":
            yield [(namespace, term.get("key"), value) for value in dict.fromkeys(term.get("values") or ())]
