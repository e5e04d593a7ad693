"""Nodes that are short of disk, memory or process ids."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...._domain.ages import HOUR, MINUTE, changed, quote_condition
from ...._domain.causes.catalogue import CAUSES, recognise
from ...._domain.causes.quoting import excerpt
from ...._domain.events import quote_event, words_of
from ...._domain.observation import Cluster, check
from ...._domain.pod_states import failed_at
from ...._domain.troubles import MOMENT, NODE_EVENTS, TROUBLED, node_events_of
from ...._kube.nodes import Node
from ...._kube.objects import condition, full_name, holds
from ...._kube.pods import node_name_of
from ...._model.cause import Cause, Topic
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy
from ...._model.text import counted, listed
from ..model.disks import fullest, is_out_of_inodes, what_fills
from . import findings
from .common import being_down
from .inputs import HOSTS

PRESSURES = {
    "DiskPressure": CAUSES["disk-pressure"],
    "MemoryPressure": CAUSES["memory-pressure"],
    "PIDPressure": CAUSES["pid-pressure"],
}
OF_THE_DISK = (CAUSES["disk-pressure"], CAUSES["no-inodes"])
MANY_EVICTIONS = 3
_LINGERS = 5 * MINUTE  # The kubelet keeps a pressure condition for this long after the pressure has gone.


@check(findings.PRESSURE, needs=[MOMENT, TROUBLED, HOSTS, NODE_EVENTS])
def under_pressure(cluster: Cluster) -> Iterator[Finding]:
    moment, troubled = cluster[MOMENT], cluster.optional(TROUBLED)
    evicted: dict[str, list[Json]] = {}
    if troubled:
        for pod in troubled.failed:
            if _pressure_behind(pod):
                evicted.setdefault(node_name_of(pod), []).append(pod)
    for node in cluster.nodes:
        own = sorted(evicted.get(node.name, []), key=lambda pod: failed_at(pod) or 0, reverse=True)
        present = [name for name in PRESSURES if holds(node.raw, name)]
        recent = [pod for pod in own if moment.age(failed_at(pod)) < HOUR]
        if not (present or recent):
            continue
        known = PRESSURES[present[0]] if present else _pressure_behind(recent[0]) or CAUSES["evicted"]
        host = cluster[HOSTS].get(node.name)
        if known in OF_THE_DISK and len(present) < 2 and host and host.has_disk_to_spare():
            yield _relieved(cluster, node, own)
        elif present:
            since = changed(node.raw, present[0])
            summary = f"{node.name} has had {listed(present)}{moment.lasting(since)}"
            is_full = known in OF_THE_DISK and host and fullest(host)
            severity = "error" if moment.age(since) > _LINGERS or recent or is_full else "info"
            yield _pressure(cluster, node, known, summary, own, severity)
        else:
            summary = f"{node.name} has evicted {counted(len(recent), 'pod')} within the hour"
            severity = "warning" if len(recent) >= MANY_EVICTIONS else "info"
            yield _pressure(cluster, node, known, summary, recent, severity)


def _pressure_behind(pod: Json) -> Cause | None:
    """None for a pod that broke a limit of its own."""
    return recognise(dig(pod, "status", "message"), Topic.NODE) if dig(pod, "status", "reason") == "Evicted" else None


def _relieved(cluster: Cluster, node: Node, evicted: Sequence[Json]) -> Finding:
    lingers = holds(node.raw, "DiskPressure")
    return findings.PRESSURE.about(
        node.subject,
        f"{node.name} was short of disk, and has room again.",
        evidence=_evidence(cluster, node, evicted),
        remedy=Remedy(
            "Wait: the kubelet lifts DiskPressure after 5 minutes, and refuses pods until then. If it stays, check the "
            "kubelet's eviction thresholds."
            if lingers
            else "If you did not free it, find the pod that filled it, and give that an ephemeral-storage limit."
        ),
        severity="info",
    )


def _pressure(
    cluster: Cluster, node: Node, known: Cause, summary: str, evicted: Sequence[Json], severity: str
) -> Finding:
    host, fills = cluster[HOSTS].get(node.name), ""
    if known in OF_THE_DISK:
        told = map(words_of, node_events_of(cluster).about(node.raw, "EvictionThresholdMet")[:1])
        disk = fullest(host) if host else None
        by_inodes = is_out_of_inodes(disk) if disk else any(map(CAUSES["no-inodes"].regex.search, told))
        known, fills = CAUSES["no-inodes"] if by_inodes else known, f" {what_fills(disk)}" if disk else ""
    return findings.PRESSURE.about(
        node.subject,
        f"{summary}: {known.meaning}.{fills}",
        evidence=_evidence(cluster, node, evicted),
        remedy=Remedy(known.advice, command=known.command(node.name)),
        severity=severity,
        cause=known,
    ).linked(follows_from=being_down([node]) if node.down else ())


def _evidence(cluster: Cluster, node: Node, evicted: Sequence[Json]) -> Iterator[str]:
    yield from (quote_condition(condition(node.raw, name)) for name in PRESSURES if holds(node.raw, name))
    if evicted:
        # Only a pod that was running has a message that names who used the resource.
        telling = next((pod for pod in evicted if "was using" in pod["status"]["message"]), evicted[0])
        yield f"It has {counted(len(evicted), 'Evicted pod')}: {listed(map(full_name, evicted), 3)}."
        yield f"{full_name(telling)} says: {excerpt(telling['status']['message'])}"
    yield from map(quote_event, node_events_of(cluster).warnings(node.raw, cluster[MOMENT].now - HOUR)[:2])
