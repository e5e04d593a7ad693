"""What the API shows of a node that is up: conditions, devices and flapping."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...._domain.ages import HOUR, MINUTE, changed, created, is_false, is_true, quote_condition
from ...._domain.causes.catalogue import CAUSES, recognise
from ...._domain.causes.quoting import excerpt
from ...._domain.events import quote_event, times_since
from ...._domain.observation import Cluster, check
from ...._domain.outages import SETTLING, has_settled
from ...._domain.pools.phase import phase_of
from ...._domain.troubles import MOMENT, NODE_EVENTS
from ...._kube.nodes import Node
from ...._kube.objects import parse_time
from ...._kube.quantities import parse_quantity
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy
from ...._model.text import listed
from . import findings
from .common import being_down, links

_CONDITION_GRACE = 5 * MINUTE
_RECENT = 15 * MINUTE
# Add-ons differ in what True means, so a condition of neither form is left alone.
_BAD_IF_TRUE = re.compile(
    r"^Frequent|^Corrupt|^Read[Oo]nly|^OutOfDisk|(?:Deadlock|Problem|Unhealthy|Unavailable|Error|Failure|Shutdown)$"
)
_BAD_IF_FALSE = re.compile(r".(?:Ready|Healthy)$")


@check(findings.CONDITION, needs=[MOMENT])
def bad_conditions(cluster: Cluster) -> Iterator[Finding]:
    moment = cluster[MOMENT]
    for node in cluster.nodes:
        bad = [
            entry
            for entry in dig(node.raw, "status", "conditions", default=[])
            if _is_bad(entry) and moment.age(parse_time(entry.get("lastTransitionTime"))) >= _CONDITION_GRACE
        ]
        if bad and moment.age(created(node.raw)) >= SETTLING:
            known = recognise(f"{bad[0].get('reason')}: {bad[0].get('message')}") or CAUSES["not-ready"]
            state = f"{bad[0]['type']}={bad[0]['status']}{moment.lasting(changed(node.raw, bad[0]['type']))}"
            yield findings.CONDITION.about(
                node.subject,
                f"{node.name} has had {state}: {excerpt(bad[0].get('message') or bad[0].get('reason'))}",
                evidence=map(quote_condition, bad),
                remedy=Remedy(
                    findings.CONDITION.advice if known.vague else known.advice, command=known.command(node.name)
                ),
                severity="info" if node.down and phase_of(node).updating else None,
                cause=None if known.vague else known,
            ).linked(follows_from=being_down([node]) + links([findings.KERNEL_FAULT], [node.subject]))


def _is_bad(entry: Json) -> bool:
    name = str(entry.get("type"))
    return bool(_BAD_IF_TRUE.search(name) if is_true(entry) else is_false(entry) and _BAD_IF_FALSE.search(name))


@check(findings.DEVICES, needs=[MOMENT])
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
                    command=CAUSES["hardware"].command(node.name),
                ),
            ).linked(follows_from=links([findings.AGENT_FAILING, findings.KERNEL_FAULT], [node.subject]))


@check(findings.FLAPPING, needs=[NODE_EVENTS, MOMENT])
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
        restarted = events.about(node.raw, "Rebooted", "Starting", after=now - _RECENT - 5 * MINUTE)
        joined = created(node.raw) or 0
        in_an_hour = _episodes(changes, now - HOUR, joined)
        # Each reboot or kubelet restart is one episode, and a busy hour of maintenance has a few.
        starts = sum(
            times_since(one, now - HOUR)
            for one in events.about(node.raw, "Starting")
            if "kubelet" in str(one.get("message"))
        )
        if in_an_hour >= (5 if starts >= in_an_hour - 1 else 3) or (
            _episodes(changes, now - _RECENT, joined) >= 2 and not restarted and _is_past_joining(node, now)
        ):
            yield findings.FLAPPING.about(
                node.subject,
                f"{node.name} flaps: it has gone between Ready and NotReady {in_an_hour} times within the hour.",
                evidence=[*map(quote_event, (*changes[:2], *events.warnings(node.raw, now - HOUR)[:2]))],
                remedy=Remedy(
                    "Read why in the kubelet's log. PLEG errors point to the runtime or the load, and Lease errors to "
                    "the connection to the API server.",
                    command=CAUSES["silent"].command(node.name),
                ),
            ).linked(follows_from=being_down([node]) + links([findings.PRESSURE], [node.subject]))


def _is_past_joining(node: Node, now: float) -> bool:
    return now - (created(node.raw) or 0) > _RECENT


def _episodes(changes: Sequence[Json], start: float, joined: float) -> int:
    """The controller and the kubelet may both tell of one outage, so each source is counted by itself."""
    counts: dict[tuple[object, object], float] = {}
    for event in changes:
        teller = event.get("reason"), dig(event, "source", "component")
        counts[teller] = counts.get(teller, 0) + times_since(event, start)
    # A new node's first NodeReady ends no outage.
    return int(max(count - (reason == "NodeReady" and joined > start) for (reason, _by), count in counts.items()))
