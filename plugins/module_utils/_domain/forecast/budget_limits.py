"""Which evictions a disruption budget would never let through."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from ..._kube.nodes import Node
from ..._kube.objects import condition, full_name, holds, parse_time, subject_of
from ..._model.data import Json, dig
from ..._model.findings import Subject
from ..._model.forecast import Outcome, Prospect
from ..._model.text import listed
from ..disruption.budgets import OPERATORS_ADVICE, Budget
from ..disruption.guards import nodes_without_a_member
from ..disruption.surge_rules import healthy_needed
from ..disruption.workloads import workload_of
from .absences import STARTING_SECONDS, explain_absence, is_in_its_update
from .survey import Survey

_RESTART_SECONDS = 600


class BudgetLimit:
    def __init__(self, survey: Survey, budget: Budget, may_surge: bool = True) -> None:
        self._survey, self._budget, self._may_surge = survey, budget, may_surge
        self._members = survey.members.get(budget, [])
        self._unready = [pod for pod in self._members if not survey.serves(pod)]
        ready = len(self._members) - len(self._unready)
        if dig(budget.raw, "status", "expectedPods") is not None and not budget.stale:
            self.expected = budget.count("expectedPods")
            self.needed = max(budget.count("desiredHealthy"), healthy_needed(budget, self.expected))
            # A live status lags a moment behind the pods.
            self.healthy = max(budget.count("currentHealthy"), ready if survey.source.live else 0)
        else:
            self.expected, self.healthy = len(self._members), ready
            self.needed = healthy_needed(budget, self.expected)

    @property
    def never_opens(self) -> bool:
        return self.needed >= self.expected and not (self._budget.operator or self._members_out)

    @property
    def allowed(self) -> int:
        return self.healthy - self.needed if self.expected else 0

    @property
    def opens_with_one_more(self) -> bool:
        return healthy_needed(self._budget, self.expected + 1) <= self.healthy

    def prospects(
        self, pods: Sequence[Json], unreplaced: Collection[int], surging: bool
    ) -> Iterator[tuple[Json, Prospect]]:
        """`unreplaced` has the id() of each pod whose place in the budget would stay empty."""
        budget, allowed = self._budget, self.allowed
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
    def _members_out(self) -> list[Node]:
        nodes = self._survey.occupancy.nodes.values()
        return nodes_without_a_member(self._budget, self._members, nodes) if self._budget.guards else []

    @cached_property
    def _closed(self) -> Prospect:
        if self._members_out:
            return self._guarding
        if not self.expected:
            why = condition(self._budget.raw, "DisruptionAllowed").get("message") or "it expects no pods"
            cure = "Give it minAvailable as a number, which needs no count of the replicas."
            cure = f"See the log of {self._budget.keeper}, which keeps that budget." if self._budget.keeper else cure
            return Prospect("blocked", f"{self._title} allows nothing: {why.rstrip('.')}", cure, self._subject)
        if self.never_opens:
            reason = f"{self._title} allows no eviction even when all its pods ({self.expected}) are healthy"
            return Prospect("blocked", reason, self._cure_for_shape, self._subject)
        return self._used_up

    @property
    def _guarding(self) -> Prospect:
        out, names = self._members_out, [node.name for node in self._members_out]
        reason = f"{self._title} lets one member be out, and {self._budget.guards} is out on {listed(names)}"
        cure = self._budget.advice_if_guarding(names)
        # Each new revision restarts the members in turn, which takes an API server several minutes.
        restarts = not any(node.down or node.cordoned for node in out) and self._closed_within(_RESTART_SECONDS)
        if restarts or all(map(is_in_its_update, out)):
            return Prospect("unknown", reason, cure, self._subject, passing=True)
        culprit = next((node.subject for node in out if node.down or node.cordoned), self._subject)
        return Prospect("blocked", reason, cure, culprit)

    @property
    def _used_up(self) -> Prospect:
        names = listed(map(full_name, self._unready), 4)
        unhealthy = (
            f"{names} {'is' if len(self._unready) == 1 else 'are'} not Ready" if names else "the others are missing"
        )
        reason = f"{self._title} needs {self.needed} healthy pods and has {self.healthy}: {unhealthy}"
        if absence := explain_absence(self._survey, self._members):
            outcome: Outcome = "unknown" if absence.passing else "blocked"
            culprit = absence.node or self._subject
            return Prospect(outcome, f"{reason}, as {absence.reason}", absence.cure, culprit, passing=absence.passing)
        # A dump's budgets and pods are read minutes apart.
        if not self._unready and not self._survey.source.live and self._closed_within(STARTING_SECONDS):
            cure = "Forecast again: it had only just closed."
            return Prospect("unknown", f"{self._title} allowed no eviction", cure, self._subject, passing=True)
        or_else = " To let unready ones be evicted, set its unhealthyPodEvictionPolicy to AlwaysAllow."
        return Prospect("blocked", reason, f"Fix those pods.{'' if self._budget.keeper else or_else}", self._subject)

    def _closed_within(self, seconds: float) -> bool:
        allows = condition(self._budget.raw, "DisruptionAllowed")
        since = parse_time(allows.get("lastTransitionTime")) or 0
        return allows.get("status") == "False" and self._survey.now - since < seconds

    @property
    def _cure_for_shape(self) -> str:
        if self._budget.guards:
            return f"Undo any edit of that budget: {self._budget.keeper} sets it so that one member may be out."
        if self._budget.keeper:
            return self._budget.advice_if_kept
        if healthy_needed(self._budget, self.expected + 1) > self.expected:
            return "Set its maxUnavailable to 1, in place of its present rule. More replicas would not open it."
        surge = " Or consent with surge, which adds one for the length of the drain."
        can_surge = self._may_surge and any(workload_of(pod).kind == "Deployment" for pod in self._members)
        return f"Add a replica, or set its maxUnavailable to 1.{surge if can_surge else ''}"

    def _runs_dry(self, allowed: int) -> Prospect:
        reason = f"{self._title} lets {allowed} go at a time, and no replacement for the first would start"
        return Prospect("blocked", reason, "Give the replacements a node: see why they have none.", self._subject)
