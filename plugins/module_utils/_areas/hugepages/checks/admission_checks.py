"""Pods that the API server or a kubelet rejects because of hugepages or NUMA nodes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...._domain.observation import PODS, PODS_BY_NODE, Cluster, check
from ...._domain.pools.pools import POOLS
from ...._kube.nodes import Node
from ...._kube.objects import (
    condition,
    controller_of,
    event_time,
    full_name,
    is_finished,
    namespace_of,
    parse_time,
    subject_of,
)
from ...._kube.pods import is_active, node_name_of, vm_of, workload_of
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy, Subject
from ...._model.text import listed
from ...._model.untrusted import shortened
from ..model.alignment import needs_of, why_not_whole_cores, why_unaligned
from ..model.demand import Bookings, created, named, oldest_first_by_workload, page_requests
from ..model.numa import amount_of
from ..model.profiles import PROFILES
from .findings import MISSING, POD_INVALID, POD_REJECTED, POD_UNSCHEDULABLE, UNEVEN
from .inputs import FAILED_CREATES, VMS, machine_of, profile_of
from .pod_links import VM_NOT_STARTING, linked_to
from .remedies import how_to_resize

_HOUR = 3600
_RETRY_SECONDS = 30 * 60  # A controller's longest wait between two tries is under 17 minutes.
_NO_ROOM = re.compile(r"\[memorymanager\]|not enough cpus available")
_WHOLE_PAGES = "Give the amount in bytes, as a whole number of pages: 4Gi for four pages of 1Gi."
_SAME_LIMIT = "Give the same amount of hugepages under requests and under limits."
_INVALID = [
    (re.compile(pattern, re.IGNORECASE), meaning, advice)
    for pattern, meaning, advice in (
        (r"must be equal to hugepages-\S+ limit", "hugepages cannot be overcommitted", _SAME_LIMIT),
        # The message does not name the resource.
        (r"Limit must be set for non overcommit", "its hugepages, or its devices, have no limit", _SAME_LIMIT),
        (r"HugePages require cpu or memory", "it asks for hugepages alone", "Add a request for cpu or memory."),
        (r"not positive integer multiple of hugepages", "the amount is not a whole number of pages", _WHOLE_PAGES),
        (
            r"is not a multiple of the page size|must be equal to or larger than page size",
            "its memory is not a whole number of pages",
            "Make the VM's memory a multiple of its hugepages.pageSize.",
        ),
        (
            r"at least one hugepage per numa node",
            "guestMappingPassthrough needs at least one page for each NUMA node that its CPUs are on",
            "Give the VM more memory, or a smaller pageSize.",
        ),
        (
            r"when NUMA topology strategy is set|guestMappingPassthrough",
            "guestMappingPassthrough needs dedicated CPUs and hugepages",
            "Set dedicatedCpuPlacement and memory.hugepages, or remove numa.guestMappingPassthrough.",
        ),
        (
            r"exceeded quota.{0,300}hugepages-",
            "its namespace's quota of hugepages is used up",
            "Raise the ResourceQuota, or stop a pod that holds pages.",
        ),
    )
]


@check(POD_INVALID, needs=[VMS, FAILED_CREATES, PODS])
def invalid_requests(cluster: Cluster) -> Iterator[Finding]:
    """No pod exists, so only the owner's event or the VM's condition tells."""
    complaints: dict[Subject, str] = {}
    for event in sorted(cluster.optional(FAILED_CREATES) or (), key=event_time):
        about, message = event.get("involvedObject") or {}, str(event.get("message"))
        owner = Subject(str(about.get("kind")), str(about.get("name")), about.get("namespace"))
        recent = cluster.now - event_time(event) < _RETRY_SECONDS
        if recent and _recognised(message) and not _has_created_since(cluster, owner, event_time(event)):
            complaints[owner] = message
    for vm in cluster.optional(VMS) or ():
        synchronized = condition(vm, "Synchronized")
        if synchronized.get("status") == "False" and not is_finished(vm):
            complaints[subject_of(vm)] = str(synchronized.get("message"))
    for owner, message in complaints.items():
        if known := _recognised(message):
            yield POD_INVALID.about(
                owner,
                f"The {owner.kind} {owner.namespace}/{owner.name} cannot start: {known[0]}.",
                evidence=[f"It reports: {shortened(message, 600)}"],
                remedy=Remedy(known[1]),
            ).linked(explains=[(VM_NOT_STARTING, owner), ("health-daemon-failing", owner)])


def _recognised(message: str) -> tuple[str, str] | None:
    return next(((meaning, advice) for pattern, meaning, advice in _INVALID if pattern.search(message)), None)


def _has_created_since(cluster: Cluster, owner: Subject, moment: float) -> bool:
    """A corrected Deployment has another ReplicaSet, whose name differs only in its last part."""
    names = (owner.name, owner.name.rpartition("-")[0] if owner.kind == "ReplicaSet" else None)
    pods = (pod for pod in cluster.optional(PODS) or () if namespace_of(pod) == owner.namespace)
    return any(workload_of(pod).name in names and created(pod) > moment for pod in pods)


@check(POD_REJECTED, needs=[PODS, PODS_BY_NODE, POOLS, PROFILES])
def rejected_pods(cluster: Cluster) -> Iterator[Finding]:
    pods = cluster.optional(PODS) or ()
    rejected = oldest_first_by_workload(
        pod for pod in pods if _was_rejected(pod) and cluster.in_scope(node_name_of(pod))
    )
    places = {workload.namespace for workload in rejected}
    siblings = (
        oldest_first_by_workload(pod for pod in pods if namespace_of(pod) in places and _got_a_node(pod))
        if places
        else {}
    )
    nodes = {node.name: node for node in cluster.nodes}
    for workload, group in rejected.items():
        node = nodes.get(node_name_of(group[-1]))
        if not _is_over(cluster, group[-1], node, siblings.get(workload, [])):
            yield _rejected(cluster, group, node)


def _was_rejected(pod: Json) -> bool:
    reason = dig(pod, "status", "reason")
    if not reason or dig(pod, "status", "phase") != "Failed":
        return False
    no_room = reason == "UnexpectedAdmissionError" and _NO_ROOM.search(dig(pod, "status", "message", default=""))
    return bool(
        no_room or reason in ("TopologyAffinityError", "SMTAlignmentError") or reason.startswith("OutOfhugepages-")
    )


def _got_a_node(pod: Json) -> bool:
    phase = dig(pod, "status", "phase")
    return phase == "Succeeded" or (
        is_active(pod) and bool(phase == "Running" or dig(pod, "status", "containerStatuses"))
    )


def _is_over(cluster: Cluster, last: Json, node: Node | None, siblings: Sequence[Json]) -> bool:
    """An owner that is short of pods tries again without end, so one that has stopped has all its pods."""
    if any(created(sibling) >= created(last) for sibling in siblings):
        return True
    # After a reboot the kubelet judges its old pods again, which leaves no time on them.
    booted = parse_time(condition(node.raw, "Ready").get("lastTransitionTime")) if node and not siblings else None
    failed = max(created(last), parse_time(dig(last, "status", "startTime")) or 0, booted or 0)
    retries = (controller_of(last) or {}).get("kind") in ("ReplicaSet", "StatefulSet", "DaemonSet")
    return bool(failed) and cluster.now - failed > (_HOUR if retries or siblings else 24 * _HOUR)


def _rejected(cluster: Cluster, pods: Sequence[Json], node: Node | None) -> Finding:
    pod, reason = pods[-1], pods[-1]["status"]["reason"]
    machine, bookings = node and machine_of(cluster, node), Bookings(cluster[PODS_BY_NODE])
    needs, resize = needs_of(pod), how_to_resize(cluster, node)
    asks = f"It asks for {listed(amount_of(resource, amount) for resource, amount in needs.items()) or 'a device'}"
    evidence = [f"{full_name(pod)} says: {shortened(dig(pod, 'status', 'message', default=reason), 400)}"]
    evidence += [bookings.describe(node, resource) for resource in page_requests(pod)] if node else []
    causes = [(UNEVEN.id, node.subject), (MISSING.id, node.subject)] if node and page_requests(pod) else []
    if reason.startswith("OutOf"):
        why = f"{asks}, and the node has fewer pages than when the pod was bound to it, as after a reboot."
        advice = f"Restore the node's pages with fix_hugepages or {resize}."
    elif reason == "SMTAlignmentError":
        why, causes = why_not_whole_cores(pod, machine.numa.get("threads_per_core") if machine else None), []
        advice = (
            "Turn on the alignCPUs feature gate of the HyperConverged resource, or change" if vm_of(pod) else "Change"
        )
        advice += " the CPU count to whole cores. If it is that already, stop a pod that holds CPUs."
    else:
        profile = profile_of(cluster, node)
        policy = (machine and machine.setting("topology_policy")) or (profile and profile.topology_policy)
        general = (
            f"{asks}, which fits the node as a whole but no NUMA "
            f"node{f', and the policy is {policy}' if policy else ''}."
        )
        explained = machine and why_unaligned(pod, machine)
        why = explained or general
        advice = f"Make the pod smaller, stop a pod that holds CPUs or pages there, or place the pages with {resize}."
        if not page_requests(pod):
            advice = "Make the pod smaller, or stop a pod that holds CPUs or memory on that node."
        if not machine:
            evidence.append("For the numbers of each NUMA node, run this with the node as a host of the inventory.")
        elif not explained:
            evidence.append("Its CPUs and memory would fit now. A device on another NUMA node may be the cause.")
    evidence += machine.describe(list(needs)) if machine else []
    finding = POD_REJECTED.about(
        subject_of(pods[0]),
        f"The kubelet of {listed(sorted(set(map(node_name_of, pods))), 3)} has rejected {named(pods)} with "
        f"{reason}. {why}",
        evidence=evidence,
        remedy=Remedy(advice),
        chart=machine.chart() if machine else None,
    )
    waiting = [one for one in cluster[PODS_BY_NODE].get("", ()) if workload_of(one) == workload_of(pod)]
    replacements = [(POD_UNSCHEDULABLE.id, subject_of(one)) for one in waiting if reason.startswith("OutOf")]
    return linked_to(finding, pods, ("health-pod-rejected",), [*causes, *replacements])
