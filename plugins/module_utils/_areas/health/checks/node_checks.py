"""What the API shows of a node that is up: pressure, conditions, flapping and taints."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...._domain.messages import kubelet
from ...._domain.messages.known import Known, Topic
from ...._domain.messages.table import BY_ID, excerpt, recognise
from ...._domain.observation import Cluster
from ...._domain.pools.phase import phase_of
from ...._kube.nodes import Node
from ...._kube.objects import condition, full_name, holds, parse_time
from ...._kube.pods import node_name_of
from ...._kube.quantities import parse_quantity
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy
from ...._model.text import counted, listed
from ..model.ages import HOUR, MINUTE, changed, created, is_false, is_true, quote_condition
from ..model.events import quote_event, times_since, words_of
from ..model.outages import SETTLING, has_settled
from ..model.pods import failed_at
from . import findings
from .common import being_down, causes
from .inputs import HOSTS, MOMENT, NODE_EVENTS, TROUBLED, node_events_of

_PRESSURES = {
    "DiskPressure": kubelet.DISK_PRESSURE,
    "MemoryPressure": kubelet.MEMORY_PRESSURE,
    "PIDPressure": kubelet.PID_PRESSURE,
}
_LINGERS = 5 * MINUTE  # The kubelet keeps a pressure condition for this long after the pressure has gone.
_MANY_EVICTIONS = 3
_LASTING = 10  # Repeats of an Event that a healthy node gives too, once or twice.
_RECENT = 15 * MINUTE
# Add-ons differ in what True means, so a condition of neither form is left alone.
_BAD_IF_TRUE = re.compile(
    r"^Frequent|^Corrupt|^Read[Oo]nly|^OutOfDisk|(?:Deadlock|Problem|Unhealthy|Unavailable|Error|Failure|Shutdown)$"
)
_BAD_IF_FALSE = re.compile(r".(?:Ready|Healthy)$")


def under_pressure(cluster: Cluster) -> Iterator[Finding]:
    moment, troubled = cluster[MOMENT], cluster.optional(TROUBLED)
    evicted: dict[str, list[Json]] = {}
    for pod in troubled.failed if troubled else ():
        if _pressure_behind(pod):
            evicted.setdefault(node_name_of(pod), []).append(pod)
    for node in cluster.nodes:
        own = sorted(evicted.get(node.name, []), key=lambda pod: failed_at(pod) or 0, reverse=True)
        present = [name for name in _PRESSURES if holds(node.raw, name)]
        recent = [pod for pod in own if moment.age(failed_at(pod)) < HOUR]
        if present:
            since = changed(node.raw, present[0])
            summary = f"{node.name} has had {listed(present)}{moment.lasting(since)}"
            severity = "error" if moment.age(since) > _LINGERS or recent else "info"
            yield _pressure(cluster, node, _PRESSURES[present[0]], summary, own, severity)
        elif recent:
            summary = f"{node.name} has evicted {counted(len(recent), 'pod')} within the hour"
            severity = "warning" if len(recent) >= _MANY_EVICTIONS else "info"
            yield _pressure(cluster, node, _pressure_behind(recent[0]) or kubelet.EVICTED, summary, recent, severity)


def _pressure_behind(pod: Json) -> Known | None:
    """None for a pod that broke a limit of its own."""
    return recognise(dig(pod, "status", "message"), Topic.NODE) if dig(pod, "status", "reason") == "Evicted" else None


def _pressure(
    cluster: Cluster, node: Node, known: Known, summary: str, evicted: Sequence[Json], severity: str
) -> Finding:
    evidence = [quote_condition(condition(node.raw, name)) for name in _PRESSURES if holds(node.raw, name)]
    if evicted:
        # Only a pod that was running has a message that names who used the resource.
        telling = next((pod for pod in evicted if "was using" in pod["status"]["message"]), evicted[0])
        evidence.append(f"It has {counted(len(evicted), 'Evicted pod')}: {listed(map(full_name, evicted), 3)}.")
        evidence.append(f"{full_name(telling)} says: {excerpt(telling['status']['message'])}")
    evidence += map(quote_event, node_events_of(cluster).warnings(node.raw, cluster[MOMENT].now - HOUR)[:2])
    return findings.PRESSURE.about(
        node.subject,
        f"{summary}: {known.meaning}.",
        evidence=evidence,
        remedy=Remedy(known.advice, command=known.command(node.name)),
        severity=severity,
    ).linked(follows_from=being_down([node]) if node.down else ())


def bad_conditions(cluster: Cluster) -> Iterator[Finding]:
    moment = cluster[MOMENT]
    for node in cluster.nodes:
        bad = [
            entry
            for entry in dig(node.raw, "status", "conditions", default=[])
            if _is_bad(entry) and moment.age(parse_time(entry.get("lastTransitionTime"))) >= _LINGERS
        ]
        if bad and moment.age(created(node.raw)) >= SETTLING:
            known = recognise(f"{bad[0].get('reason')}: {bad[0].get('message')}") or kubelet.NOT_READY
            state = f"{bad[0]['type']}={bad[0]['status']}{moment.lasting(changed(node.raw, bad[0]['type']))}"
            yield findings.CONDITION.about(
                node.subject,
                f"{node.name} has had {state}: {excerpt(bad[0].get('message') or bad[0].get('reason'))}",
                evidence=map(quote_condition, bad),
                remedy=Remedy(
                    findings.CONDITION.advice if known.vague else known.advice, command=known.command(node.name)
                ),
                severity="info" if node.down and phase_of(node).updating else None,
            ).linked(follows_from=being_down([node]) + causes([findings.KERNEL_FAULT], [node.subject]))


def _is_bad(entry: Json) -> bool:
    name = str(entry.get("type"))
    return bool(_BAD_IF_TRUE.search(name) if is_true(entry) else is_false(entry) and _BAD_IF_FALSE.search(name))


def unhealthy_devices(cluster: Cluster) -> Iterator[Finding]:
    """With none allocatable, the plugin may only be restarting. KubeVirt lists devices that the node lacks."""
    for node in cluster.nodes:
        capacity, allocatable = (dig(node.raw, "status", part, default={}) for part in ("capacity", "allocatable"))
        lost = [
            f"{usable} of its {total} {name}"
            for name, total in capacity.items()
            if "/" in name and "kubevirt.io/" not in name and (usable := allocatable.get(name)) != total
            if 0 < (parse_quantity(usable) or 0) < (parse_quantity(total) or 0)
        ]
        if lost and has_settled(node, cluster[MOMENT]):
            yield findings.DEVICES.about(
                node.subject,
                f"{node.name} has unhealthy devices: only {listed(lost)} are allocatable.",
                evidence=["The kubelet leaves out of status.allocatable each device that its plugin calls unhealthy."],
                remedy=Remedy(
                    "Read the device plugin's log and the kernel's. A failed GPU needs a reset or a reboot.",
                    command=BY_ID["hardware"].command(node.name),
                ),
            ).linked(follows_from=causes([findings.AGENT_FAILING, findings.KERNEL_FAULT], [node.subject]))


def flapping(cluster: Cluster) -> Iterator[Finding]:
    events, now = cluster[NODE_EVENTS], cluster[MOMENT].now
    for node in cluster.nodes:
        changes = events.about(node.raw, "NodeReady", "NodeNotReady", after=now - HOUR)
        if (
            not changes
            or phase_of(node).updating
            or not events.about(node.raw, changes[0]["reason"], after=now - 2 * _RECENT)
        ):
            continue
        restarted = events.about(node.raw, "Rebooted", "Starting", after=now - _RECENT - _LINGERS)
        in_an_hour = _episodes(changes, now - HOUR)
        # Each reboot or kubelet restart is one episode, and a busy hour of maintenance has a few.
        starts = sum(
            times_since(one, now - HOUR)
            for one in events.about(node.raw, "Starting")
            if "kubelet" in str(one.get("message"))
        )
        if in_an_hour >= (5 if starts >= in_an_hour - 1 else 3) or (
            _episodes(changes, now - _RECENT) >= 2 and not restarted and _is_past_joining(node, now)
        ):
            yield findings.FLAPPING.about(
                node.subject,
                f"{node.name} flaps: it has gone between Ready and NotReady {in_an_hour} times within the hour.",
                evidence=[*map(quote_event, (*changes[:2], *events.warnings(node.raw, now - HOUR)[:2]))],
                remedy=Remedy(
                    "Read why in the kubelet's log. PLEG errors point to the runtime or the load, and Lease errors to "
                    "the connection to the API server.",
                    command=kubelet.SILENT.command(node.name),
                ),
            ).linked(follows_from=being_down([node]) + causes([findings.PRESSURE], [node.subject]))


def _is_past_joining(node: Node, now: float) -> bool:
    return now - (created(node.raw) or 0) > _RECENT


def _episodes(changes: Sequence[Json], start: float) -> int:
    """The controller and the kubelet may both tell of one outage, so each source is counted by itself."""
    counts: dict[object, float] = {}
    for event in changes:
        teller = event.get("reason"), dig(event, "source", "component")
        counts[teller] = counts.get(teller, 0) + times_since(event, start)
    return int(max(counts.values()))


def complaints(cluster: Cluster) -> Iterator[Finding]:
    """Known messages of a node that is not down, where no condition shows them."""
    moment, events, hosts = cluster[MOMENT], node_events_of(cluster), cluster[HOSTS]
    for node in {
        **{host.node.name: host.node for host in hosts.values()},
        **{n.name: n for n in cluster.nodes},
    }.values():
        said = [
            (known, quote_event(event, known))
            for event in events.warnings(node.raw, moment.now - _RECENT)
            if (known := recognise(words_of(event), Topic.STARTUP, Topic.NODE, Topic.KERNEL))
            and not (
                known.passing and known.topic is Topic.NODE and times_since(event, moment.now - _RECENT) < _LASTING
            )
            and (known not in _PRESSURES.values() or times_since(event, moment.now - HOUR) >= _MANY_EVICTIONS)
        ]
        logged = hosts[node.name].lasting_complaints() if node.name in hosts else []
        said += [
            (known, f"The kubelet's log has, {counted(one['count'], 'time')}: {one['line']}") for known, one in logged
        ]
        said = [(known, line) for known, line in said if not known.vague]
        if said and not node.down:
            known = said[0][0]
            related = (findings.PRESSURE, findings.DISK, findings.KERNEL_FAULT, findings.CONDITION, findings.CLOCK)
            others = (findings.REQUEST_PENDING, "hugepages-stale-resource", "hugepages-mixed-sizes")
            yield findings.COMPLAINT.about(
                node.subject,
                f"On {node.name}, {known.meaning}.",
                evidence=[line for _known, line in said[:4]],
                remedy=Remedy(known.advice, command=known.command(node.name)),
                confidence="confirmed" if node.ready else "likely",
            ).linked(follows_from=being_down([node]) + causes((*related, *others), [node.subject]))
