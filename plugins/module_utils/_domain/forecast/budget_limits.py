"""Which evictions a disruption budget would never let through."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from ..._kube.objects import condition, full_name, holds, labels_of, parse_time, subject_of
from ..._kube.pods import why_unschedulable
from ..._model.data import Json, dig
from ..._model.findings import Subject
from ..._model.forecast import Prospect
from ..._model.text import listed
from ..disruption.budgets import OPERATORS_ADVICE, Budget
from ..disruption.surge_rules import healthy_needed
from ..disruption.workloads import workload_of
from .survey import Survey

_REVISIONS = ("pod-template-hash", "controller-revision-hash")
_STARTING_SECONDS = 300


class BudgetLimit:
    def __init__(self, survey: Survey, budget: Budget) -> None:
        self._survey, self._budget = survey, budget
        self._members = survey.members.get(budget, [])
        self._unready = [pod for pod in self._members if not holds(pod, "Ready")]
        ready = len(self._members) - len(self._unready)
        if dig(budget.raw, "status", "expectedPods") is not None and not budget.stale:
            self.expected, self.needed = budget.count("expectedPods"), budget.count("desiredHealthy")
            # A live status lags a moment behind the pods.
            self.healthy = max(budget.count("currentHealthy"), ready if survey.source.live else 0)
        else:
            self.expected, self.healthy = len(self._members), ready
            self.needed = healthy_needed(budget, self.expected)

    @property
    def never_opens(self) -> bool:
        return self.needed >= self.expected and not self._budget.operator

    @property
    def opens_with_one_more(self) -> bool:
        return healthy_needed(self._budget, self.expected + 1) <= self.healthy

    def prospects(
        self, pods: Sequence[Json], unreplaced: Collection[int], surging: bool
    ) -> Iterator[tuple[Json, Prospect]]:
        """`unreplaced` has the id() of each pod whose place in the budget would stay empty."""
        budget, allowed = self._budget, self.healthy - self.needed if self.expected else 0
        allowed = int(self.opens_with_one_more) if surging and allowed <= 0 else allowed
        always = dig(budget.raw, "spec", "unhealthyPodEvictionPolicy") == "AlwaysAllow"
        unready_may_go = always or self.healthy >= self.needed > 0
        held = [pod for pod in pods if holds(pod, "Ready") or not unready_may_go]
        if budget.operator:
            # Longhorn's and KubeVirt's are always closed, and opened for each drain.
            waits = allowed <= 0 and budget.operator in ("Rook", "CloudNativePG")
            yield from ((pod, self._operators_wait) for pod in held if waits)
        elif allowed <= 0:
            yield from ((pod, self._closed) for pod in held)
        else:
            gaps = [pod for pod in held if id(pod) in unreplaced]
            yield from ((pod, self._runs_dry(allowed)) for pod in gaps[allowed:])

    @cached_property
    def _title(self) -> str:
        return f"the budget {self._budget.name} ({self._budget.rule})"

    @property
    def _subject(self) -> Subject:
        return subject_of(self._budget.raw)

    @cached_property
    def _operators_wait(self) -> Prospect:
        operator = str(self._budget.operator)
        reason = f"it must wait until {operator} opens {self._title}"
        return Prospect("unknown", reason, OPERATORS_ADVICE[operator], self._subject, passing=True)

    @cached_property
    def _closed(self) -> Prospect:
        if not self.expected:
            why = condition(self._budget.raw, "DisruptionAllowed").get("message") or "it expects no pods"
            cure = "Give it minAvailable as a number, which needs no count of the replicas."
            return Prospect("blocked", f"{self._title} allows nothing: {why.rstrip('.')}", cure, self._subject)
        if self.never_opens:
            reason = f"{self._title} allows no eviction even when all its pods ({self.expected}) are healthy"
            return Prospect("blocked", reason, self._cure_for_shape, self._subject)
        names = listed(map(full_name, self._unready), 4)
        unhealthy = (
            f"{names} {'is' if len(self._unready) == 1 else 'are'} not Ready" if names else "the others are missing"
        )
        reason = f"{self._title} needs {self.needed} healthy pods and has {self.healthy}: {unhealthy}"
        if self._is_settling:
            cure = "Forecast again when the new pods are Ready."
            return Prospect("unknown", f"{reason}, as new pods are starting", cure, self._subject, passing=True)
        cure = "Fix those pods. To let unready ones be evicted, set its unhealthyPodEvictionPolicy to AlwaysAllow."
        return Prospect("blocked", reason, cure, self._subject)

    @property
    def _cure_for_shape(self) -> str:
        if healthy_needed(self._budget, self.expected + 1) > self.expected:
            return "Set its maxUnavailable to 1, in place of its present rule. More replicas would not open it."
        surge = " Or consent with surge, which adds one for the length of the drain."
        can_surge = any(workload_of(pod).kind == "Deployment" for pod in self._members)
        return f"Add a replica, or set its maxUnavailable to 1.{surge if can_surge else ''}"

    @property
    def _is_settling(self) -> bool:
        """A rollout is under way, or the pods that it lacks have only just been created."""
        now = self._survey.now

        def is_young(pod: Json) -> bool:
            return now - (parse_time(dig(pod, "metadata", "creationTimestamp")) or 0) < _STARTING_SECONDS

        if not self._unready or not all(is_young(pod) and not why_unschedulable(pod) for pod in self._unready):
            return False
        versions = {(workload_of(pod), *map(labels_of(pod).get, _REVISIONS)) for pod in self._members}
        is_rolling = len(versions) > len({workload for workload, *_revision in versions})
        return is_rolling or all(dig(pod, "status", "phase") == "Pending" for pod in self._unready)

    def _runs_dry(self, allowed: int) -> Prospect:
        reason = f"{self._title} lets {allowed} go at a time, and no replacement for the first would start"
        return Prospect("blocked", reason, "Give the replacements a node: see why they have none.", self._subject)
