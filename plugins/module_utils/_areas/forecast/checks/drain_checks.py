"""A forecast as findings: one for each thing that must be changed, however many nodes it affects."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...._domain.disruption.workloads import title_of
from ...._domain.observation import Cluster
from ...._model.findings import Finding, FindingType, Remedy, Skipped, Subject
from ...._model.forecast import NodeForecast, Outcome, PodForecast
from ...._model.text import counted, duration, listed
from ...._model.wording import in_variables
from .findings import ACCEPTED_LOSS, BLOCKED, MIGRATIONS, OUTAGE, TIGHT, UNKNOWN
from .inputs import FORECAST, OPTIONS, is_updated_in_place

_TYPES: dict[Outcome, tuple[FindingType, str]] = {
    "blocked": (BLOCKED, "would not end"),
    "stranded": (OUTAGE, "would cause an outage"),
    "destroyed": (OUTAGE, "would cause an outage"),
    "at_risk": (TIGHT, "may cause an outage"),
    "unknown": (UNKNOWN, "cannot be forecast"),
    "lost": (ACCEPTED_LOSS, "removes a pod that nothing replaces"),
}
_MOST_EVIDENCE = 10


def _drained(cluster: Cluster) -> list[NodeForecast]:
    in_place = {node.name for node in cluster.nodes if is_updated_in_place(node)}
    return [node for node in cluster[FORECAST] if node.name not in in_place or cluster.scope is not None]


def pod_prospects(cluster: Cluster) -> Iterator[Finding]:
    return prospect_findings(_drained(cluster), cluster.settings.together)


def prospect_findings(nodes: Sequence[NodeForecast], together: bool = True) -> Iterator[Finding]:
    alike: dict[tuple[FindingType, Subject], list[tuple[str, PodForecast]]] = {}
    for node in nodes:
        for pod in node.with_outcome(*_TYPES):
            key = _TYPES[pod.prospect.outcome][0], pod.prospect.culprit or pod.workload
            alike.setdefault(key, []).append((node.name, pod))
    for (kind, subject), pods in alike.items():
        yield _finding(kind, subject, pods, together)


def _finding(kind: FindingType, subject: Subject, pods: Sequence[tuple[str, PodForecast]], together: bool) -> Finding:
    nodes, first = sorted({name for name, _pod in pods}), pods[0][1]
    where = listed(nodes, 4) if together or len(nodes) == 1 else f"any of {listed(nodes, 4)}"
    workloads = listed(dict.fromkeys(title_of(pod.workload) for _name, pod in pods), 2)
    evidence = [f"{pod.full_name} on {name}: {pod.prospect.reason}." for name, pod in pods[:_MOST_EVIDENCE]]
    more = [f"The same for {counted(len(pods) - _MOST_EVIDENCE, 'more pod')}."] if len(pods) > _MOST_EVIDENCE else []
    cures = dict.fromkeys(in_variables(pod.prospect.cure) for _name, pod in pods)
    return kind.about(
        subject,
        f"A drain of {where} {_TYPES[first.prospect.outcome][1]}, because of {workloads}: {first.prospect.reason}.",
        evidence=[*evidence, *more],
        remedy=Remedy(" ".join(filter(None, cures)) or kind.advice),
        severity="info" if all(pod.prospect.passing for _name, pod in pods) else None,
    )


def unread_input(cluster: Cluster) -> Iterator[Finding | Skipped]:
    by_reason: dict[str, list[str]] = {}
    for node in cluster[FORECAST]:
        if node.unread:
            by_reason.setdefault(node.unread, []).append(node.name)
    for reason, names in by_reason.items():
        yield Skipped(reason)
        yield UNKNOWN.about(
            Subject("Node", names[0]),
            f"No drain of {listed(names, 4)} can be called safe. {reason}",
            evidence=[reason],
            remedy=Remedy("Use the example role nodecare-diagnose, or a dump that the collect playbook made."),
        )


def migrations(cluster: Cluster) -> Iterator[Finding]:
    for node in cluster[FORECAST]:
        if node.migration_seconds is not None:
            machines = [pod for pod in node.pods if pod.workload.kind == "VirtualMachineInstance" and pod.to]
            timeout = cluster[OPTIONS][node.name].timeout
            too_slow = node.migration_seconds > timeout
            yield MIGRATIONS.about(
                Subject("Node", node.name),
                f"{counted(len(machines), 'VM')} would migrate from {node.name}, in about "
                f"{duration(node.migration_seconds)}. The drain has {duration(timeout)}.",
                evidence=[f"{title_of(pod.workload)} could go to {pod.to}." for pod in machines[:_MOST_EVIDENCE]],
                remedy=Remedy("Raise nodecare_drain_timeout." if too_slow else MIGRATIONS.advice),
                severity="warning" if too_slow else None,
                confidence="likely",
            )
