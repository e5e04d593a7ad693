"""The one judgement of whether a pod can leave its node. Diagnosis, forecast, drain and gate all ask here."""

from __future__ import annotations

from dataclasses import dataclass

from ..._kube.nodes import Node
from ..._kube.objects import annotations_of, holds, is_finished, is_terminating, labels_of, name_of, parse_time
from ..._kube.pods import is_active, node_name_of, runs_a_vm, why_unschedulable, workload_of
from ..._model.data import Json, dig
from ..._model.untrusted import shortened
from ..scheduling.constraints import belongs, why_none
from ..survey import Survey
from .budget_holds import why_closed
from .budgets import must_pass_budgets
from .holds import (
    DoNotDisrupt,
    FinalizerAhead,
    Hold,
    KubeletSilent,
    LongGrace,
    NoMigrationTarget,
    SeveralBudgets,
    StopOverdue,
    VmCannotMigrate,
)
from .options import DrainOptions
from .virtual_machines import Fate

_PROMPT_FINALIZERS = ("batch.kubernetes.io/job-tracking", "foregroundDeletion")
_OVERDUE_SECONDS = 120
_ROUTER_LABEL = "ingresscontroller.operator.openshift.io/deployment-ingresscontroller"
_DO_NOT_DISRUPT = "karpenter.sh/do-not-disrupt"
_WORST_FIRST = ("lasting", "doubtful", "passing")


@dataclass(frozen=True)
class _Case:
    pod: Json
    node: Node
    survey: Survey
    drain: DrainOptions | None
    surges: bool

    @property
    def gives_up_waiting(self) -> bool:
        return self.drain is not None and self.drain.skip_wait_for_delete_timeout is not None

    @property
    def finalizers(self) -> tuple[str, ...]:
        return tuple(
            one for one in dig(self.pod, "metadata", "finalizers", default=()) if one not in _PROMPT_FINALIZERS
        )


def why_held(pod: Json, survey: Survey, drain: DrainOptions | None = None, surges: bool = False) -> Hold | None:
    """The worst that holds it. Without `drain`, only what holds it now. With `surges`, it gets an extra replica."""
    if is_finished(pod) and not is_terminating(pod):
        return None
    case = _Case(pod, survey.nodes[node_name_of(pod)], survey, drain, surges)
    rules = (*_OF_STOPPING, *(() if is_terminating(pod) else _OF_EVICTING))
    found = [hold for rule in rules if (hold := rule(case)) and (drain or not hold.is_foreseen)]
    return min(found, key=lambda hold: _WORST_FIRST.index(hold.course), default=None)


def _silent_kubelet(case: _Case) -> Hold | None:
    return KubeletSilent(case.node) if case.node.silent and not case.gives_up_waiting else None


def _overdue_stop(case: _Case) -> Hold | None:
    overdue = case.survey.now - (parse_time(dig(case.pod, "metadata", "deletionTimestamp")) or case.survey.now)
    return StopOverdue(case.finalizers, overdue) if overdue >= _OVERDUE_SECONDS and not case.gives_up_waiting else None


def _finalizer(case: _Case) -> Hold | None:
    return FinalizerAhead(case.finalizers) if case.finalizers and not case.gives_up_waiting else None


def _long_grace(case: _Case) -> Hold | None:
    if case.drain is None:
        return None
    grace = case.drain.grace_seconds or dig(case.pod, "spec", "terminationGracePeriodSeconds", default=0)
    # OpenShift's router has an hour, and stops as soon as its connections have closed.
    is_harmless = case.drain.is_upgrade or _ROUTER_LABEL in labels_of(case.pod)
    return LongGrace(grace, case.drain.timeout, is_harmless) if grace > case.drain.timeout else None


def _immovable_vm(case: _Case) -> Hold | None:
    return VmCannotMigrate() if runs_a_vm(case.pod) and case.survey.machines.fate(case.pod) is Fate.STUCK else None


def _budget(case: _Case) -> Hold | None:
    pod, survey = case.pod, case.survey
    # A VM's webhook answers before any budget does.
    if not must_pass_budgets(pod) or (runs_a_vm(pod) and survey.machines.fate(pod) is not Fate.UNKNOWN):
        return None
    budgets = survey.budgets_of(pod)
    if len(budgets) != 1:
        return SeveralBudgets(tuple(budgets)) if budgets else None
    limit = survey.limit_of(budgets[0])
    if limit.allowed > 0 or (case.surges and limit.opens_with_one_more):
        return None
    return why_closed(budgets[0], pod, survey) if holds(pod, "Ready") or not limit.spares_unready_pods() else None


def _migration_target(case: _Case) -> Hold | None:
    if not runs_a_vm(case.pod):
        return None
    for target in filter(is_active, case.survey.pods_on.get("", ())):
        if workload_of(target) == workload_of(case.pod) and (said := why_unschedulable(target)):
            spec, others = (
                target.get("spec") or {},
                [node for node in case.survey.nodes.values() if node is not case.node],
            )
            suits_one = any(belongs(spec, node) for node in others)
            why = f"The scheduler says: {shortened(said, 300)}"
            if others and not suits_one:
                why = " ".join(why_none(spec, others)[:2])
            return NoMigrationTarget(name_of(target), why, suits_one)
    return None


def _do_not_disrupt(case: _Case) -> Hold | None:
    if annotations_of(case.pod).get(_DO_NOT_DISRUPT) != "true":
        return None
    by_karpenter = any(str(taint.get("key")).startswith("karpenter.sh/disrupt") for taint in case.node.taints)
    return DoNotDisrupt(_DO_NOT_DISRUPT) if by_karpenter else None


_OF_STOPPING = (_silent_kubelet, _overdue_stop)
_OF_EVICTING = (_immovable_vm, _finalizer, _long_grace, _budget, _migration_target, _do_not_disrupt)
