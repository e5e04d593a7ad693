"""The ways in which one disruption budget holds a pod."""

from __future__ import annotations

from dataclasses import dataclass

from ..._kube.nodes import Node
from ..._kube.objects import condition, full_name, holds, namespace_of, subject_of
from ..._kube.pods import node_name_of, workload_of
from ..._model.data import Json
from ..._model.findings import Subject
from ..._model.text import duration, listed
from ..cordons.foreign import cordoned_at
from ..survey import Survey
from .absences import STARTING_SECONDS, Absence, explain_absence, is_in_its_update
from .budget_limits import BudgetLimit, healthy_needed
from .budgets import OPERATORS_ADVICE, Budget
from .guards import nodes_without_a_member
from .holds import Course, Hold
from .options import DrainOptions

_RESTART_SECONDS = 600
_OPERATOR_SECONDS = 1200


@dataclass(frozen=True)
class BudgetHold(Hold):
    budget: Budget

    @property
    def culprit(self) -> Subject:
        return subject_of(self.budget.raw)


@dataclass(frozen=True)
class BudgetBroken(BudgetHold):
    def reason(self) -> str:
        why = condition(self.budget.raw, "DisruptionAllowed").get("message") or "it expects no pods"
        return f"{self.budget.title} allows nothing: {why.rstrip('.')}"

    def cure(self, drain: DrainOptions | None) -> str:
        if self.budget.keeper:
            return f"See the log of {self.budget.keeper}, which keeps that budget."
        return "Give it minAvailable as a number, which needs no count of the replicas, or narrow its selector."


@dataclass(frozen=True)
class BudgetNeverOpens(BudgetHold):
    expected: int
    is_of_a_deployment: bool

    def reason(self) -> str:
        return f"{self.budget.title} can never allow an eviction, even when all its pods ({self.expected}) are healthy"

    def cure(self, drain: DrainOptions | None) -> str:
        budget = self.budget
        if budget.guards:
            return f"Undo any edit of that budget: {budget.keeper} sets it so that one member may be out."
        if budget.keeper:
            return (
                f"Leave that budget to {budget.keeper}, and give the workload another replica through that operator's "
                "settings. If someone else has added or edited the budget, undo that."
            )
        if healthy_needed(budget, self.expected + 1) > self.expected:
            return "Set its maxUnavailable to 1, in place of its present rule. More replicas would not open it."
        cure = "Add a replica, or set its maxUnavailable to 1."
        if self.is_of_a_deployment and drain and not drain.is_upgrade:
            cure += " Or consent with surge, which adds one for the length of the drain."
        return cure


@dataclass(frozen=True)
class BudgetUsedUp(BudgetHold):
    limit: BudgetLimit
    unready: tuple[str, ...]
    absence: Absence | None
    is_ready: bool  # The pod itself.

    @property
    def may_heal(self) -> bool:  # type: ignore[override]
        return self.is_ready

    @property
    def course(self) -> Course:
        return "passing" if self.absence and self.absence.passing else "lasting"

    @property
    def culprit(self) -> Subject:
        return (self.absence.node if self.absence else None) or super().culprit

    def reason(self) -> str:
        verb = "is" if len(self.unready) == 1 else "are"
        missing = f"{listed(self.unready, 4)} {verb} not Ready" if self.unready else "the others are missing"
        reason = f"{self.budget.title} needs {self.limit.needed} healthy pods and has {self.limit.healthy}: {missing}"
        return f"{reason}, as {self.absence.reason}" if self.absence else reason

    def cure(self, drain: DrainOptions | None) -> str:
        if self.absence:
            return self.absence.cure
        if self.budget.keeper:
            return "Fix those pods."
        return "Fix those pods. To let unready ones be evicted, set its unhealthyPodEvictionPolicy to AlwaysAllow."


@dataclass(frozen=True)
class BudgetRunsDry(BudgetHold):
    allowed: int
    is_foreseen = True

    def reason(self) -> str:
        return f"{self.budget.title} lets {self.allowed} go at a time, and no replacement for the first would start"

    def cure(self, drain: DrainOptions | None) -> str:
        return "Give the replacements a node: see why they have none."


@dataclass(frozen=True)
class MemberOut(BudgetHold):
    """The budget guards a part of OpenShift's control plane."""

    nodes: tuple[Node, ...]
    is_planned: bool
    may_heal = True

    @property
    def course(self) -> Course:
        return "passing" if self.is_planned else "lasting"

    @property
    def culprit(self) -> Subject:
        out = (node.subject for node in self.nodes if (node.down or node.cordoned) and not self.is_planned)
        return next(out, super().culprit)

    def reason(self) -> str:
        names = listed(node.name for node in self.nodes)
        return f"{self.budget.title} lets one member be out, and {self.budget.guards} is out on {names}"

    def cure(self, drain: DrainOptions | None) -> str:
        return (
            f"Wait until {self.budget.guards} is back on {listed(node.name for node in self.nodes)}, or repair it "
            "there. Leave the budget: it keeps a second member from going down. "
            f"See: oc -n {namespace_of(self.budget.raw)} get pods -o wide"
        )


@dataclass(frozen=True)
class OperatorWaits(BudgetHold):
    overdue: float | None  # For how long the node has been cordoned, if that is longer than the operator needs.

    @property
    def course(self) -> Course:
        return "lasting" if self.overdue else "passing"

    def reason(self) -> str:
        if self.overdue:
            return (
                f"{self.budget.operator} has not opened {self.budget.title}, {duration(self.overdue)} after the cordon"
            )
        return f"it must wait until {self.budget.operator} opens {self.budget.title}"

    def cure(self, drain: DrainOptions | None) -> str:
        return OPERATORS_ADVICE[str(self.budget.operator)]


def why_closed(budget: Budget, pod: Json, survey: Survey) -> Hold | None:
    """For a budget that allows no eviction now."""
    limit, members = survey.limit_of(budget), survey.members.get(budget, [])
    if budget.operator:
        return _operators_wait(budget, survey.nodes.get(node_name_of(pod)), survey.now)
    if budget.guards and (out := nodes_without_a_member(budget, members, survey.nodes.values())):
        # Each new revision restarts the members in turn, which takes an API server several minutes.
        is_restarting = _has_just_closed(budget, survey, _RESTART_SECONDS) and not set(out) & set(survey.nodes_out)
        return MemberOut(budget, tuple(out), is_restarting or all(map(is_in_its_update, out)))
    if budget.sync_error or not limit.expected:
        return BudgetBroken(budget)
    if limit.needed >= limit.expected:
        return BudgetNeverOpens(budget, limit.expected, workload_of(pod).kind == "Deployment")
    unready = tuple(full_name(one) for one in members if not survey.serves(one))
    absence = explain_absence(survey, members)
    # A dump's budgets and pods are read minutes apart.
    if not (unready or survey.source.live) and _has_just_closed(budget, survey, STARTING_SECONDS):
        absence = Absence("it had only just closed", "Look again in a few minutes.", passing=True)
    return BudgetUsedUp(budget, limit, unready, absence, holds(pod, "Ready"))


def _operators_wait(budget: Budget, node: Node | None, now: float) -> Hold | None:
    if node is None or not node.cordoned:
        # Longhorn's and KubeVirt's are always closed, and opened for each drain.
        return OperatorWaits(budget, None) if budget.operator in ("Rook", "CloudNativePG") else None
    waited = now - max(cordoned_at(node) or now, budget.closed_since or 0)
    return OperatorWaits(budget, waited if waited > _OPERATOR_SECONDS else None)


def _has_just_closed(budget: Budget, survey: Survey, seconds: float) -> bool:
    return survey.now - (budget.closed_since or 0) < seconds
