"""The ways in which one disruption budget holds a pod."""

from __future__ import annotations

from dataclasses import dataclass

from ..._kube.nodes import Node
from ..._kube.objects import condition, full_name, holds, namespace_of
from ..._kube.pods import node_name_of, workload_of
from ..._model.data import Json
from ..._model.findings import Subject
from ..._model.text import listed
from ..survey import Survey
from .absences import STARTING_SECONDS, Absence, explain_absence, is_in_its_update
from .budget_limits import BudgetLimit, healthy_needed
from .budgets import Budget
from .guards import nodes_without_a_member
from .holds import BudgetHold, Course, Hold
from .operator_holds import why_an_operator_holds
from .options import DrainOptions

_RESTART_SECONDS = 600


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
class BudgetAwaitsAMove(BudgetHold):
    """The unready pods are on the same node, which may be all that is wrong with them, and the budget lets them go."""

    unready: tuple[str, ...]
    course = "doubtful"
    is_foreseen = True

    def reason(self) -> str:
        return f"{self.budget.title} opens only if {listed(self.unready, 4)}, not Ready now, recovers on another node"

    def cure(self, drain: DrainOptions | None) -> str:
        return "If the fault is the pod's own and not the node's, fix it first."


@dataclass(frozen=True)
class BudgetRunsDry(BudgetHold):
    allowed: int
    is_by_affinity: bool = False
    is_foreseen = True

    def reason(self) -> str:
        lets = f"{self.budget.title} lets {self.allowed} go at a time"
        if self.is_by_affinity:
            return f"{lets}, and the affinity of the first replacement ties it to the pods that are held back here"
        return f"{lets}, and no replacement for the first would start"

    def cure(self, drain: DrainOptions | None) -> str:
        if self.is_by_affinity:
            return "Make that affinity a preferred one."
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


def why_closed(budget: Budget, pod: Json, survey: Survey) -> Hold | None:
    """For a budget that allows no eviction now."""
    limit, members = survey.limit_of(budget), survey.members.get(budget, [])
    if budget.operator:
        return why_an_operator_holds(budget, budget.operator, pod, survey)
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
    elsewhere = [one for one in members if not survey.serves(one) and node_name_of(one) != node_name_of(pod)]
    if limit.spares_unready_pods() and limit.healthy + len(unready) - len(elsewhere) > limit.needed:
        return BudgetAwaitsAMove(budget, unready)
    return BudgetUsedUp(budget, limit, unready, absence, holds(pod, "Ready"))


def _has_just_closed(budget: Budget, survey: Survey, seconds: float) -> bool:
    return survey.now - (budget.closed_since or 0) < seconds
