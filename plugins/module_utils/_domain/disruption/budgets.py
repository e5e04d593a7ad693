"""Disruption budgets, and what the API server makes of them for one pod."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from ..._kube.objects import condition, full_name, holds, is_terminating, labels_of, name_of, namespace_of, parse_time
from ..._kube.selectors import selects
from ..._model.data import Json, dig
from .operators import OPERATORS, Operator

_GUARDS = ("-guard-pdb", "etcd-quorum-guard")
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
    def sync_error(self) -> str | None:
        """The controller then allows nothing, and leaves its old counts in the status."""
        allows = condition(self.raw, "DisruptionAllowed")
        return str(allows.get("message") or "SyncFailed") if allows.get("reason") == "SyncFailed" else None

    @property
    def closed_since(self) -> float | None:
        allows = condition(self.raw, "DisruptionAllowed")
        return parse_time(allows.get("lastTransitionTime")) if allows.get("status") != "True" else None

    @property
    def title(self) -> str:
        return f"the disruption budget {self.name} ({self.rule})"

    @property
    def guards(self) -> str | None:
        """The part of OpenShift's control plane, such as etcd, of which it lets only one member be out."""
        namespace = namespace_of(self.raw)
        is_a_guard = namespace.startswith("openshift-") and name_of(self.raw).endswith(_GUARDS)
        return namespace.removeprefix("openshift-") if is_a_guard else None

    @property
    def keeper(self) -> str | None:
        """Whoever would undo an edit of this budget."""
        if namespace_of(self.raw).startswith("openshift-"):
            return f"OpenShift's operator for {namespace_of(self.raw)}"
        owners = dig(self.raw, "metadata", "ownerReferences", default=())
        return next((f"the operator of {owner.get('kind')} {owner.get('name')}" for owner in owners), None)

    @cached_property
    def operator(self) -> Operator | None:
        """The operator that keeps this budget, and opens it when its own work allows."""
        return next((operator for operator in OPERATORS if operator.keeps(self.raw)), None)

    @property
    def is_a_dead_end(self) -> bool:
        """It never opens, and has no owner that might change it when it sees the cordon."""
        is_shut = self.count("desiredHealthy") >= self.count("expectedPods")
        return is_shut and not (
            self.stale or self.guards or self.operator or dig(self.raw, "metadata", "ownerReferences")
        )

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

    @property
    def counts(self) -> str:
        return (
            f"{self.count('currentHealthy')} of {self.count('expectedPods')} healthy, "
            f"{self.count('desiredHealthy')} needed, {self.count('disruptionsAllowed')} disruptions allowed"
        )

    def describe(self) -> str:
        return f"budget {self.name} ({self.rule}: {self.counts})"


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
