"""Telling what has become unhealthy during a campaign from what already was."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from ..._domain.campaigns.record import digest
from ..._domain.cordons.foreign import is_being_removed
from ..._domain.disruption.budgets import Budget
from ..._domain.disruption.workloads import is_serving
from ..._domain.pools.phase import phase_of
from ..._domain.survey import Survey
from ..._kube.client import Client
from ..._kube.kinds import DISRUPTION_BUDGET
from ..._kube.nodes import Node
from ..._kube.objects import full_name, name_of, namespace_of, subject_of
from ..._kube.pods import is_active, node_name_of, workload_of
from ..._model.data import Json
from ..._model.diagnosis import Reported
from ..._model.findings import Subject
from ..._model.settings import Settings
from ..diagnosis import diagnose

UNCHECKED = "health-unchecked"
ETCD_GUARDS = ("etcd-guard-pdb", "etcd-quorum-guard")
_STORAGE_GUARDS = ("rook-ceph-osd", "rook-ceph-mon-pdb")
_MOST_REMEMBERED = 5000  # They are kept in an annotation.


class Checkup:
    """One run of the health checks."""

    def __init__(self, client: Client, settings: Settings) -> None:
        diagnosis = diagnose(
            client,
            replace(
                Settings(), areas=("health",), ignore=settings.ignore, rules=settings.rules, causes=settings.causes
            ),
        )
        faults = (one for one in diagnosis.findings if one.severity != "info" and not one.ignored)
        self.findings: list[Reported] = [one for one in faults if one.area == "health"]
        failed = (one for one in diagnosis.skipped_checks if one.cause in ("forbidden", "unreachable", "defect"))
        self.gaps = list(dict.fromkeys(one.reason.rstrip(".") for one in failed))

    def new_findings(self, unhealthy: Collection[str]) -> Iterator[str]:
        for one in self.findings:
            if _mark(one.subject) not in unhealthy and _mark(one.subject, one.id) not in unhealthy:
                yield f"there is a new finding, {one.id}: {one.summary.rstrip('.')}"


def _mark(subject: Subject, finding_id: str = "") -> str:
    return digest(f"{finding_id} {subject.kind}/{subject.namespace or ''}/{subject.name}")


def unhealthy_now(checkup: Checkup, survey: Survey, half_done: Collection[str]) -> frozenset[str]:
    """A pod or node that is not Ready counts too, since its finding may only be waiting out a grace period."""
    pods = [pod for pod in survey.pods if is_active(pod) and not is_serving(pod) and node_name_of(pod) not in half_done]
    nodes = [node.subject for node in survey.occupancy.nodes.values() if node.down and node.name not in half_done]
    own = {Subject("Node", name) for name in half_done}
    # With a node half done, it is the campaign itself that has closed them.
    guards = {} if half_done else closed_guards(survey.source.list(DISRUPTION_BUDGET))
    marks = [
        *map(digest, guards),
        *(_mark(one.subject, one.id) for one in checkup.findings if one.subject not in own),
        *map(_mark, (*nodes, *map(workload_of, pods), *map(subject_of, pods))),
    ]
    return frozenset(list(dict.fromkeys(marks))[:_MOST_REMEMBERED])


def troubles(nodes: Iterable[Node], budgets: Collection[Json], unhealthy: Collection[str]) -> Iterator[str]:
    for node in nodes:
        # A node that is cordoned or updating is someone else's work, and one that never was Ready is just joining.
        is_excused = node.cordoned or phase_of(node).updating or is_being_removed(node)
        if node.silent and not is_excused and _mark(node.subject) not in unhealthy:
            yield f"{node.name} is not Ready"
    yield from (why for name, why in closed_guards(budgets).items() if digest(name) not in unhealthy)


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
