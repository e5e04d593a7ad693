"""Telling what has become unhealthy during a campaign from what already was."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from ..._domain.disruption.budgets import Budget
from ..._domain.disruption.workloads import is_serving, workload_of
from ..._domain.forecast.survey import Survey
from ..._kube.kinds import DISRUPTION_BUDGET
from ..._kube.lookup import list_if_possible
from ..._kube.objects import full_name, name_of, namespace_of, subject_of
from ..._kube.pods import is_active, node_name_of
from ..._model.data import Json
from ..._model.diagnosis import Reported
from ..._model.findings import Subject
from ..._model.settings import Settings
from ..diagnosis import diagnose
from .context import Context

ETCD_GUARDS = ("etcd-guard-pdb", "etcd-quorum-guard")
_STORAGE_GUARDS = ("rook-ceph-osd", "rook-ceph-mon-pdb")


def label(subject: Subject) -> str:
    return f"{subject.kind}/{subject.namespace or ''}/{subject.name}"


def unhealthy_now(context: Context, survey: Survey, half_done: Collection[str]) -> set[str]:
    """A pod or node that is not Ready counts too, since its finding may only be waiting out a grace period."""
    pods = (pod for pod in survey.pods if is_active(pod) and not is_serving(pod) and node_name_of(pod) not in half_done)
    subjects = {subject for pod in pods for subject in (subject_of(pod), workload_of(pod))}
    subjects |= {node.subject for node in survey.occupancy.nodes.values() if node.down and node.name not in half_done}
    own = {Subject("Node", name) for name in half_done}
    findings = {f"{one.id} {label(one.subject)}" for one in _findings(context) if one.subject not in own}
    # With a node half done, it is the campaign itself that has closed them.
    guards = {} if half_done else closed_guards(list_if_possible(context.client, DISRUPTION_BUDGET) or ())
    return {*map(label, subjects), *findings, *guards}


def new_findings(context: Context, unhealthy: Collection[str]) -> Iterator[str]:
    for one in _findings(context):
        if label(one.subject) not in unhealthy and f"{one.id} {label(one.subject)}" not in unhealthy:
            yield f"there is a new finding, {one.id}: {one.summary.rstrip('.')}"


def closed_guards(budgets: Collection[Json]) -> Mapping[str, str]:
    """By the guard's name, why etcd or Ceph could not lose another node now."""
    closed = {}
    for raw in budgets:
        if name_of(raw) in (*ETCD_GUARDS, *_STORAGE_GUARDS) and not Budget(raw).count("disruptionsAllowed"):
            closed[full_name(raw)] = f"the {Budget(raw).describe()} is closed"
        elif name_of(raw).startswith("rook-ceph-osd-"):
            # While Ceph recovers, Rook has these in place of its usual budget.
            closed[f"{namespace_of(raw)}/rook-ceph-osd"] = f"Ceph in {namespace_of(raw)} is still recovering"
    return closed


def _findings(context: Context) -> list[Reported]:
    settings = replace(Settings(), areas=("health",), ignore=context.settings.ignore, rules=context.settings.rules)
    findings = diagnose(context.client, settings).findings
    return [one for one in findings if one.severity != "info" and not one.ignored and one.area == "health"]
