"""Known messages of a node that is up, where no condition shows them. What the node shows now outranks them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...._domain.ages import HOUR, MINUTE, changed, latest
from ...._domain.causes.catalogue import CAUSES, recognise
from ...._domain.events import quote_event, times_since, words_of
from ...._domain.observation import Cluster, check
from ...._domain.troubles import MOMENT, NODE_EVENTS, node_events_of
from ...._kube.nodes import Node
from ...._kube.objects import event_time, holds
from ...._model.cause import Cause, Topic
from ...._model.data import Json
from ...._model.findings import Finding
from ...._model.text import counted
from . import findings
from .common import being_down, links, remedy_on
from .inputs import HOSTS
from .pressure_checks import MANY_EVICTIONS, OF_THE_DISK, PRESSURES

_LASTING = 10  # Repeats of an Event that a healthy node gives too, once or twice.
_RECENT = 15 * MINUTE
_CAUSES = (
    *(findings.PRESSURE, findings.DISK, findings.KERNEL_FAULT, findings.CONDITION, findings.CLOCK),
    *(findings.REQUEST_PENDING, "hugepages-stale-resource", "hugepages-mixed-sizes"),
)


class Complaint(NamedTuple):
    known: Cause
    evidence: str
    time: float | None


@check(findings.COMPLAINT, needs=[HOSTS, MOMENT, NODE_EVENTS])
def complaints(cluster: Cluster) -> Iterator[Finding]:
    logged_only = {host.node.name: host.node for host in cluster[HOSTS].values()}
    for node in {**logged_only, **{node.name: node for node in cluster.nodes}}.values():
        if said := complaints_of(cluster, node):
            yield findings.COMPLAINT.about(
                node.subject,
                f"On {node.name}, {said[0].known.meaning_of(said[0].evidence)}.",
                evidence=[one.evidence for one in said[:4]],
                remedy=remedy_on(node, said[0].known),
                confidence="confirmed" if node.ready else "likely",
                cause=said[0].known,
            ).linked(follows_from=being_down([node]) + links(_CAUSES, [node.subject]))


def complaints_of(cluster: Cluster, node: Node) -> list[Complaint]:
    if node.down:
        return []
    now, host = cluster[MOMENT].now, cluster[HOSTS].get(node.name)
    said = [
        Complaint(known, quote_event(event, known), event_time(event))
        for event in node_events_of(cluster).warnings(node.raw, now - _RECENT)
        if (known := recognise(words_of(event), Topic.STARTUP, Topic.NODE, Topic.KERNEL))
        and _is_often_enough(known, event, now)
    ]
    said += [
        Complaint(known, f"The kubelet's log has, {counted(one['count'], 'time')}: {one['line']}", one["last"])
        for known, one in (host.lasting_complaints() if host else ())
    ]
    return [one for one in said if not one.known.vague and not _is_over(cluster, node, one)]


def _is_often_enough(known: Cause, event: Json, now: float) -> bool:
    # The Ready condition would show a runtime that stayed down.
    if (known.passing and known.topic is Topic.NODE) or known in (CAUSES["runtime-down"], CAUSES["cri-version"]):
        return times_since(event, now - _RECENT) >= _LASTING
    return known not in (*PRESSURES.values(), *OF_THE_DISK) or times_since(event, now - HOUR) >= MANY_EVICTIONS


def _is_over(cluster: Cluster, node: Node, complaint: Complaint) -> bool:
    """A fault that is still there is told again after a restart, and after the node's state has changed."""
    known, host = complaint.known, cluster[HOSTS].get(node.name)
    if known.topic is Topic.KERNEL or known.id == "system-oom" or complaint.time is None:
        return False  # These tell of harm that was done, not of a state.
    restarts = (one for one in node_events_of(cluster).about(node.raw, "Starting") if "kubelet" in words_of(one))
    fresh_start = latest(*map(event_time, restarts), host.last_start() if host else None)
    recovered = changed(node.raw, "Ready") if node.ready else None
    if known in OF_THE_DISK or known.id == "image-collection":
        if host and host.has_disk_to_spare():
            return True
        if known.id == "image-collection" and not holds(node.raw, "DiskPressure"):
            recovered = latest(recovered, changed(node.raw, "DiskPressure"))
    # A condition's time is cut to the second.
    return complaint.time < (fresh_start or 0) or complaint.time < (recovered or 0) + 1
