"""A node's disks, kernel, clock, reserved memory, version and managed files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal

from ...._domain.ages import HOUR, MINUTE, latest
from ...._domain.causes.catalogue import CAUSES, recognise
from ...._domain.causes.quoting import excerpt, plain
from ...._domain.observation import Cluster, check
from ...._domain.outages import has_settled
from ...._domain.pools.configs import RELEASE
from ...._domain.pools.phase import Phase, annotation, is_degraded, phase_of
from ...._domain.troubles import MOMENT
from ...._kube.nodes import Node
from ...._kube.objects import field_owners, format_time, parse_time
from ...._kube.quantities import parse_quantity
from ...._model.cause import Topic
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy, Skipped
from ...._model.text import duration, listed
from ..actions import RestoreFile
from ..model.disks import consumers, fullness, is_full, is_out_of_inodes
from ..model.hosts import Host
from . import findings
from .common import links
from .inputs import HOSTS, LEASES, SERVER_VERSION

_OFFSET_SECONDS = 0.5  # chrony slews away less than this within seconds, and a single reading cannot tell.
_LEASE_OFFSET_SECONDS = 30  # A write that waits in a busy API server is stamped late too.
_LEASE_STALE_SECONDS = 5 * MINUTE
_MINOR = re.compile(r"v?1\.(\d{1,3})\.")
_VALIDATED_AGAINST = re.compile(r"validating against (rendered-[\w.-]+)")


@check(needs=[HOSTS])
def unread_facts(cluster: Cluster) -> Iterator[Skipped]:
    for host in cluster[HOSTS].values():
        for part, why in (host.fact.get("unread") or {}).items():
            yield Skipped(f"Its {part.replace('_', ' ')} could not be read: {why}.", host.node.subject)


@check(findings.DISK, needs=[HOSTS])
def disks(cluster: Cluster) -> Iterator[Finding]:
    for host in cluster[HOSTS].values():
        faults = [(one, *fault) for one in host.fact.get("filesystems") or () if (fault := _disk_fault(one))]
        if not faults:
            continue
        disk, severity, state = min(faults, key=lambda fault: fault[1])
        evidence = [f"The filesystem of {listed(one['paths'])} {state}." for one, _severity, state in faults]
        evidence += consumers(disk)
        broken = disk.get("hangs") or disk.get("read_only")
        known = (
            CAUSES["filesystem-down"]
            if broken
            else CAUSES["no-inodes"]
            if is_out_of_inodes(disk)
            else CAUSES["disk-pressure"]
        )
        yield findings.DISK.about(
            host.node.subject,
            " ".join([f"On {host.node.name}, the filesystem of {disk['paths'][0]} {state}.", *consumers(disk)[:1]]),
            evidence=evidence,
            remedy=Remedy(known.advice, command=known.command(host.node.name)),
            severity=severity,
            cause=known,
        ).linked(follows_from=links([findings.KERNEL_FAULT if broken else findings.PRESSURE], [host.node.subject]))


def _disk_fault(disk: Json) -> tuple[str, str] | None:
    if disk.get("hangs") or disk.get("read_only"):
        return "error", "does not answer" if disk.get("hangs") else "is read-only"
    if not is_full(disk):
        return None
    return "error" if max(disk["used_percent"], disk["inodes_used_percent"]) >= 99 else "warning", fullness(disk)


@check(findings.KERNEL_FAULT, needs=[HOSTS])
def kernel_faults(cluster: Cluster) -> Iterator[Finding]:
    for host in cluster[HOSTS].values():
        faults = [
            (known, one)
            for known, one in host.kernel_faults()
            if not (known.passing and (one["seconds_ago"] or 0) > HOUR)
        ]
        if faults:
            known, one = faults[0]
            ago = f", last {duration(one['seconds_ago'])} ago" if one["seconds_ago"] is not None else ""
            yield findings.KERNEL_FAULT.about(
                host.node.subject,
                f"On {host.node.name}, {known.meaning}{ago}.",
                evidence=[f"The kernel's log has ({one['count']} in all): {one['line']}" for _known, one in faults],
                remedy=Remedy(known.advice, command=known.command(host.node.name)),
                severity="warning" if known.passing else None,
                cause=known,
            ).linked(follows_from=links(["startup-sync-loop-blocked"], [host.node.subject]) if known.passing else ())


@check(findings.CLOCK, needs=[HOSTS, LEASES, MOMENT])
def clocks(cluster: Cluster) -> Iterator[Finding]:
    leases, hosts = cluster.optional(LEASES) or {}, cluster[HOSTS]
    for node in cluster.nodes:
        signs = [*_lease_offset(leases.get(node.name, {}))]
        if node.name in hosts and has_settled(node, cluster[MOMENT]):
            signs += _time_service(hosts[node.name])
        if signs:
            yield findings.CLOCK.about(
                node.subject,
                f"The clock of {node.name} {signs[0][0]}.",
                evidence=[evidence for _state, evidence in signs],
                remedy=Remedy(findings.CLOCK.advice, command=CAUSES["certificate-or-clock"].command(node.name)),
            )


def _stamped(lease: Json) -> float | None:
    """When the API server, by its own clock, stored the last renewal."""
    return latest(*(parse_time(entry.get("time")) for entry in field_owners(lease, "spec", "renewTime")))


def _lease_offset(lease: Json) -> Iterator[tuple[str, str]]:
    renewed, stamped = parse_time(dig(lease, "spec", "renewTime")), _stamped(lease)
    if renewed and stamped and abs(renewed - stamped) > _LEASE_OFFSET_SECONDS:
        yield (
            f"is {duration(abs(renewed - stamped))} {'ahead of' if renewed > stamped else 'behind'} the API server's",
            f"Its kubelet dated its Lease {format_time(renewed)}, and the server stored it at {format_time(stamped)}.",
        )


def _time_service(host: Host) -> Iterator[tuple[str, str]]:
    clock = host.fact.get("clock") or {}
    if clock.get("ptp"):
        return
    if abs(offset := clock.get("offset_seconds") or 0) > _OFFSET_SECONDS:
        yield f"is {abs(offset):.1f} s {'fast' if offset > 0 else 'slow'}", f"chrony measures an offset of {offset} s."
    # With no time service, a hypervisor may keep the time.
    if clock.get("synchronized") is False and clock.get("daemon"):
        yield "is not synchronized", "Its time service runs, and has no usable source."


@check(findings.STATUS_STALE, needs=[LEASES])
def stale_statuses(cluster: Cluster) -> Iterator[Finding]:
    leases = cluster.optional(LEASES) or {}
    times = {name: _stamped(one) or parse_time(dig(one, "spec", "renewTime")) for name, one in leases.items()}
    # In a dump, the Leases may have been read long before its end.
    now = cluster.now if cluster.live else latest(*times.values()) or 0
    for node in cluster.nodes:
        if node.ready and (renewed := times.get(node.name)) and now - renewed > _LEASE_STALE_SECONDS:
            yield findings.STATUS_STALE.about(
                node.subject,
                f"{node.name} says Ready, but its kubelet has been silent for {duration(now - renewed)}.",
                evidence=[f"Its Lease in kube-node-lease was last renewed at {format_time(renewed)}."],
                remedy=Remedy(findings.STATUS_STALE.advice, command=CAUSES["silent"].command(node.name)),
            ).linked(follows_from=links(findings.NODE_DOWN, [node.subject]))


@check(findings.RESERVATION, needs=[HOSTS])
def reservations(cluster: Cluster) -> Iterator[Finding]:
    for host in cluster[HOSTS].values():
        node, used = host.node, host.fact.get("system_memory_bytes")
        reserved = _reserved_memory(node) if used and phase_of(node) is not Phase.UNMANAGED else 0
        if used and reserved > 0 and used > 0.95 * reserved:
            yield findings.RESERVATION.about(
                node.subject,
                f"The system services of {node.name} use {used / 2**30:.1f} GiB, and {reserved / 2**30:.1f} GiB is "
                "reserved for them.",
                evidence=[
                    "That is the anonymous memory of system.slice, against capacity less allocatable and hugepages."
                ],
                remedy=Remedy(f"{findings.RESERVATION.advice} Check first that the pods would still fit."),
                confidence="likely",
            )


def _reserved_memory(node: Node) -> float:
    """The kubelet takes hugepages out of allocatable too, and they are not a reserve."""
    capacity, allocatable = (dig(node.raw, "status", part, default={}) for part in ("capacity", "allocatable"))
    taken = [allocatable.get("memory"), *(amount for name, amount in capacity.items() if name.startswith("hugepages-"))]
    total = parse_quantity(capacity.get("memory")) or Decimal(0)
    return float(total - sum(parse_quantity(amount) or 0 for amount in taken))


@check(findings.VERSION_SKEW, needs=[RELEASE, LEASES, SERVER_VERSION])
def version_skew(cluster: Cluster) -> Iterator[Finding]:
    # A Node with no Lease has no kubelet that talks to this server.
    leases = cluster.optional(LEASES) if cluster.live else None
    talking = (node for node in cluster.nodes if leases is None or node.name in leases)
    minors = {node: minor for node in talking if (minor := _minor(node.info("kubeletVersion")))}
    served = _minor(cluster.optional(SERVER_VERSION) or "")
    server = served or max((minor for node, minor in minors.items() if node.is_control_plane), default=0)
    release = cluster.optional(RELEASE)
    updating = any(node.cordoned or phase_of(node).updating for node in cluster.nodes)
    alike: dict[int, list[Node]] = {}
    if server:
        for node, minor in minors.items():
            # During an update, OpenShift's API server is ahead of the release that its ClusterVersion has reached.
            allowed = (2 if release[1] % 2 == 0 or updating else 1) if release else 3 if minor >= 25 else 2
            if (minor < server - allowed or (minor > server and (served or not updating))) and cluster.in_scope(
                node.name
            ):
                alike.setdefault(minor, []).append(node)
    for minor, nodes in alike.items():
        whose = "the API server" if served else "the control plane's kubelets"
        yield findings.VERSION_SKEW.about(
            nodes[0].subject,
            f"The kubelet of {listed((node.name for node in nodes), 4)} is 1.{minor}, which is "
            f"{'newer than' if minor > server else 'too far behind'} {whose} (1.{server}).",
            evidence=[f"The kubeletVersion of {nodes[0].name} is {nodes[0].info('kubeletVersion')}."],
            remedy=Remedy(findings.VERSION_SKEW.advice, command="kubectl get nodes -o wide"),
            confidence="confirmed" if served else "likely",
        )


def _minor(version: str) -> int:
    found = _MINOR.match(version)
    return int(found[1]) if found else 0


@check(findings.FILE_DRIFT)
def drifted_files(cluster: Cluster) -> Iterator[Finding]:
    for node in filter(is_degraded, cluster.nodes):
        reason = plain(annotation(node, "reason"))
        found = (
            CAUSES["file-drift"].regex.search(reason)
            if recognise(reason, Topic.DAEMON) is CAUSES["file-drift"]
            else None
        )
        if not found:
            continue
        path, against = found["path"], _VALIDATED_AGAINST.search(reason)
        config = against[1] if against else annotation(node, "currentConfig")
        yield findings.FILE_DRIFT.about(
            node.subject,
            f"{node.name} is {annotation(node, 'state')}, because {path} differs from {config}.",
            evidence=[f"The Node's reason annotation says: {excerpt(reason)}", "Its pool cannot update it meanwhile."],
            remedy=Remedy(
                "Restore the file, keeping a backup, and stop whatever wrote it. To keep the change, put it in a "
                "MachineConfig afterwards.",
                (RestoreFile(path, config).change(node.name),),
            ),
            cause=CAUSES["file-drift"],
        ).linked(follows_from=links(["drain-node-degraded"], [node.subject]))
