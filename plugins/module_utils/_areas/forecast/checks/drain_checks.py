"""A forecast as findings: one for each thing that must be changed, however many nodes it affects."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...._domain.disruption.workloads import title_of
from ...._domain.forecast.admission import describe_unchecked
from ...._domain.forecast.upgrade import is_updated_in_place
from ...._domain.observation import Cluster, check
from ...._domain.survey import PARTIAL_DUMP
from ...._model.findings import Finding, FindingType, Remedy, Skipped, Subject
from ...._model.forecast import NodeForecast, Outcome, PodForecast
from ...._model.text import counted, duration, listed
from ...._model.wording import in_variables
from .findings import ACCEPTED_LOSS, BLOCKED, MIGRATIONS, OUTAGE, POOL_HELD, TIGHT, UNKNOWN
from .inputs import FORECAST, OPTIONS

_TYPES: dict[Outcome, tuple[FindingType, str]] = {
    "blocked": (BLOCKED, "would not end"),
    "stranded": (OUTAGE, "would cause an outage"),
    "destroyed": (OUTAGE, "would cause an outage"),
    "at_risk": (TIGHT, "may cause an outage"),
    "unknown": (UNKNOWN, "cannot be forecast"),
    "lost": (ACCEPTED_LOSS, "removes a pod that nothing replaces"),
}
_EVENTS = {"drain": "A drain", "upgrade": "In an upgrade, the drain", "loss": "The loss"}
_MOST_EVIDENCE = 10
_MIGRATE_FIRST = "Migrate some of them beforehand, or the node is Degraded until the last has left."


@check(BLOCKED, OUTAGE, TIGHT, UNKNOWN, ACCEPTED_LOSS, needs=[FORECAST])
def pod_predictions(cluster: Cluster) -> Iterator[Finding]:
    in_place = {node.name for node in cluster.nodes if is_updated_in_place(node)}
    drained = [
        node
        for node in cluster[FORECAST]
        if node.name not in in_place or cluster.scope is not None or node.scenario == "loss"
    ]
    return prediction_findings(drained, cluster.settings.together)


def prediction_findings(nodes: Sequence[NodeForecast], together: bool = True) -> Iterator[Finding]:
    alike: dict[tuple[FindingType, Subject, str], list[tuple[NodeForecast, PodForecast]]] = {}
    for node in nodes:
        for pod in node.with_outcome(*_TYPES):
            key = _TYPES[pod.prediction.outcome][0], pod.prediction.culprit or pod.workload, pod.prediction.cure
            alike.setdefault(key, []).append((node, pod))
    for (kind, subject, _cure), pods in alike.items():
        yield _finding(kind, subject, pods, together)


def _finding(
    kind: FindingType, subject: Subject, pods: Sequence[tuple[NodeForecast, PodForecast]], together: bool
) -> Finding:
    home, first = pods[0]
    nodes, is_upgrade = sorted({node.name for node, _pod in pods}), home.scenario == "upgrade"
    where = listed(nodes, 4) if together or len(nodes) == 1 else f"any of {listed(nodes, 4)}"
    workloads = listed(dict.fromkeys(title_of(pod.workload) for _node, pod in pods), 2)
    evidence = [f"{pod.full_name} on {node.name}: {pod.prediction.reason}." for node, pod in pods[:_MOST_EVIDENCE]]
    if len(pods) > _MOST_EVIDENCE:
        evidence.append(f"It affects {counted(len(pods) - _MOST_EVIDENCE, 'more pod')}.")
    neediest = max((pod.prediction for _node, pod in pods), key=lambda prediction: prediction.more_nodes or (0, ""))
    cure = in_variables(neediest.advice) or kind.advice
    if home.along_with and not together:
        evidence.append(f"Its pool's maxUnavailable lets {home.name} be out along with {listed(home.along_with, 4)}.")
        cure += " Or lower the pool's maxUnavailable." if kind in (OUTAGE, TIGHT) else ""
    severity = "info" if all(pod.prediction.passing for _node, pod in pods) else None
    if is_upgrade and kind is ACCEPTED_LOSS and first.workload.kind == "VirtualMachineInstance":
        severity, cure = "warning", "Give the VM the evictionStrategy LiveMigrate, or stop it at a time of your choice."
    finding = kind.about(
        subject,
        f"{_EVENTS[home.scenario]} of {where} {_TYPES[first.prediction.outcome][1]}, "
        f"because of {workloads}: {first.prediction.reason}.",
        evidence=evidence,
        remedy=Remedy(cure),
        severity=severity,
    )
    return finding.linked(follows_from=[(POOL_HELD.id, subject)] if subject.kind == "Node" else ())


@check(OUTAGE, needs=[FORECAST])
def quorum(cluster: Cluster) -> Iterator[Finding]:
    if nodes := [node for node in cluster[FORECAST] if node.lost_quorum]:
        names = listed((node.name for node in nodes), 4)
        where = names if cluster.settings.together or len(nodes) == 1 else f"any of {names}"
        yield OUTAGE.about(
            Subject("Node", nodes[0].name),
            f"The loss of {where} would stop the control plane. {nodes[0].lost_quorum}",
            evidence=[f"{node.name} is a control-plane node." for node in nodes[:_MOST_EVIDENCE]],
            remedy=Remedy("Run at least three control-plane nodes, with less than half of them in any one zone."),
        )


@check(UNKNOWN, needs=[FORECAST])
def unread_input(cluster: Cluster) -> Iterator[Finding | Skipped]:
    by_reason: dict[str, list[str]] = {}
    for node in cluster[FORECAST]:
        if node.unread:
            by_reason.setdefault(node.unread, []).append(node.name)
    for reason, names in by_reason.items():
        yield Skipped(reason)
        if reason == PARTIAL_DUMP:
            continue  # That is how the dump is made, and no fault.
        yield UNKNOWN.about(
            Subject("Node", names[0]),
            f"No drain of {listed(names, 4)} can be called safe. {reason}",
            evidence=[reason],
            remedy=Remedy("Use the example role nodecare-diagnose, or a dump that the collect playbook made."),
        )


@check(needs=[FORECAST])
def replacements(cluster: Cluster) -> Iterator[Skipped]:
    """A dump and a read-only account never allow this check, so it must not fail a gate that uses them."""
    is_partial = any(node.unread == PARTIAL_DUMP for node in cluster[FORECAST])
    if not is_partial and (unchecked := describe_unchecked(cluster[FORECAST], cluster.live)):
        yield Skipped(unchecked, cause="not_applicable")


@check(MIGRATIONS, needs=[FORECAST, OPTIONS])
def migrations(cluster: Cluster) -> Iterator[Finding]:
    for node in cluster[FORECAST]:
        if node.migration_seconds is not None:
            machines = [pod for pod in node.pods if pod.workload.kind == "VirtualMachineInstance" and pod.to]
            timeout = cluster[OPTIONS][node.name].timeout
            more_time = _MIGRATE_FIRST if node.scenario == "upgrade" else "Raise nodecare_drain_timeout."
            advice = "Allow for that time." if node.scenario == "upgrade" else MIGRATIONS.advice
            too_slow = node.migration_seconds > timeout
            yield MIGRATIONS.about(
                Subject("Node", node.name),
                f"{counted(len(machines), 'VM')} would migrate from {node.name}, in about "
                f"{duration(node.migration_seconds)}. The drain has {duration(timeout)}.",
                evidence=[f"{title_of(pod.workload)} could go to {pod.to}." for pod in machines[:_MOST_EVIDENCE]],
                remedy=Remedy(more_time if too_slow else advice),
                severity="warning" if too_slow else None,
                confidence="likely",
            )
