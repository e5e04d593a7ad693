"""Pods and virtual machines that the scheduler cannot place because of hugepages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...._domain.observation import PODS_BY_NODE, Cluster, check
from ...._domain.pending.rules import PENDING, why_pending
from ...._domain.pools.pools import POOLS
from ...._domain.scheduling.constraints import belongs, fits, label_obstacles, why_none
from ...._kube.nodes import Node
from ...._kube.objects import condition, parse_time, subject_of
from ...._kube.pods import is_a_migration_target, is_active, node_name_of, vm_of, why_unschedulable
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy
from ...._model.text import listed
from ...._model.untrusted import shortened
from ..model.capacity import advertised, amount_kb, requested_kb
from ..model.demand import Bookings, created, named, oldest_first_by_workload, page_requests
from ..model.numa import amount_of, page_size
from ..model.profiles import PROFILES
from ..model.sizes import amount_text, resource_name
from .findings import CANNOT_MIGRATE, KUBELET_UNAWARE, MISSING, POD_UNSCHEDULABLE
from .inputs import machine_of
from .pod_links import linked_to
from .remedies import how_to_resize

_GRACE_SECONDS = 120
_MOST_NODES_SHOWN = 6
_CPU_MANAGER_LABELS = ("kubevirt.io/cpumanager", "cpumanager")


@dataclass(frozen=True)
class _Lack:
    sentence: str
    advice: str
    nodes: Sequence[Node] = ()  # Those whose numbers matter, the nearest miss first.
    resources: Sequence[str] = ()
    evidence: Sequence[str] = field(default_factory=tuple)


@check(POD_UNSCHEDULABLE, needs=[PODS_BY_NODE, PENDING, POOLS, PROFILES])
def unschedulable_pods(cluster: Cluster) -> Iterator[Finding]:
    pods = cluster[PODS_BY_NODE]
    bookings = Bookings(pods)
    waiting = [pod for pod in pods.get("", ()) if is_active(pod) and why_unschedulable(pod)]
    offering = [node for node in cluster.nodes if advertised(node)] if waiting else []
    for group in oldest_first_by_workload(pod for pod in waiting if _waited(cluster, pod) >= _GRACE_SECONDS).values():
        # The newest pod is of the workload's present revision.
        cause = _cause(cluster, group[-1], bookings, offering)
        if cause and (not cause.nodes or any(cluster.in_scope(node.name) for node in cause.nodes)):
            yield _finding(cluster, group, cause, bookings)


def _waited(cluster: Cluster, pod: Json) -> float:
    return cluster.now - (parse_time(condition(pod, "PodScheduled").get("lastTransitionTime")) or created(pod))


def _cause(cluster: Cluster, pod: Json, bookings: Bookings, offering: Sequence[Node]) -> _Lack | None:
    needs, spec, said = page_requests(pod), pod["spec"], why_unschedulable(pod) or ""
    if not cluster.nodes or not (needs or vm_of(pod) or "Insufficient memory" in said):
        return None
    if cause := _misspelt(pod, needs) or _no_cpu_manager(cluster, spec):
        return cause
    source = _migration_source(cluster, pod)
    candidates = cluster.nodes if needs else offering
    open_to_it = [node for node in candidates if node.ready and node.name != source and fits(spec, node)]
    with_pages = [node for node in open_to_it if bookings.fits(node, needs)]
    if with_pages or not needs:
        return _no_memory(cluster, pod, with_pages, bookings) if "Insufficient memory" in said else None
    return _no_pages(cluster, pod, needs, open_to_it, bookings)


def _misspelt(pod: Json, needs: dict[str, int]) -> _Lack | None:
    for resource in needs:
        size = page_size(resource)
        if size and resource != resource_name(size):
            right = resource_name(size)
            where = f"Set the VM's spec.domain.memory.hugepages.pageSize to {right.partition('-')[2]}, and restart it."
            return _Lack(
                f"{resource} is not a resource that a node has; write {right}.",
                where if vm_of(pod) else f"Write {right} in the requests and limits of its containers.",
                evidence=["The API accepts any spelling of a size, and the scheduler compares the names as text."],
            )
    return None


def _no_cpu_manager(cluster: Cluster, spec: Json) -> _Lack | None:
    label = next((label for label in _CPU_MANAGER_LABELS if dig(spec, "nodeSelector", label) == "true"), None)
    rest = {**spec, "nodeSelector": {**dig(spec, "nodeSelector", default={})}}
    rest["nodeSelector"].pop(label, None)
    others = [node for node in cluster.nodes if not any(label_obstacles(rest, node))] if label else []
    if not label or not others or any(node.labels.get(label) == "true" for node in others):
        return None
    return _Lack(
        f"It has dedicatedCpuPlacement, and no node that suits it has the label {label}=true.",
        "Give its nodes the static CPU manager, with a PerformanceProfile or cpuManagerPolicy. KubeVirt then "
        "sets the label.",
        others,
        evidence=[f"That label is not true on {listed(node.name for node in others)}."],
    )


def _no_pages(
    cluster: Cluster, pod: Json, needs: dict[str, int], nodes: list[Node], bookings: Bookings
) -> _Lack | None:
    spec = pod["spec"]
    resource = next(
        (one for one in needs if not any(bookings.fits(node, {one: needs[one]}) for node in nodes)), min(needs)
    )
    asks = f"It asks for {listed(amount_of(one, amount) for one, amount in needs.items())}"
    nearest = sorted(
        nodes, key=lambda node: (-bookings.left(node, resource), -amount_kb(node, "allocatable", resource))
    )
    source = _migration_source(cluster, pod)
    closed = [
        node for node in cluster.nodes if node not in nodes and node.name != source and bookings.fits(node, needs)
    ]
    held_back = [node for node in closed if belongs(spec, node)]
    most = max((amount_kb(node, "allocatable", resource) for node in nodes), default=0)
    if held_back or (closed and most < needs[resource]):
        return _Lack(
            f"{asks}, and the nodes that have them free are closed to it: "
            f"{listed((n.name for n in held_back or closed), 3)}.",
            "Bring those nodes back into service."
            if held_back
            else "Change its nodeSelector, affinity or tolerations.",
            [*(held_back or closed), *nearest],
            list(needs),
            why_none(spec, held_back or closed),
        )
    if not nodes and f"Insufficient {resource}" not in (why_unschedulable(pod) or ""):
        return None
    resize = how_to_resize(cluster, nearest[0] if nearest else None)
    if not most:
        sentence = f"{asks}, and no node that suits it has any {resource}."
        return _Lack(sentence, f"Give a node those pages with {resize}.", nearest, list(needs))
    if most < needs[resource]:
        sentence = f"{asks}; the most on one node is {amount_text(most)}."
        return _Lack(sentence, f"Ask for less, or add pages with {resize}.", nearest, list(needs))
    left = bookings.left(nearest[0], resource)
    why = f"other pods have booked them; the most left on one node is {amount_text(left)}"
    sentence = f"{asks}, and {why if left < needs[resource] else 'no one node has all of that left'}."
    return _Lack(sentence, f"Stop a pod that holds pages, or add pages with {resize}.", nearest, list(needs))


def _migration_source(cluster: Cluster, pod: Json) -> str | None:
    if not is_a_migration_target(pod):
        return None
    bound = (one for name, pods in cluster[PODS_BY_NODE].items() if name for one in pods)
    return next((node_name_of(one) for one in bound if is_active(one) and vm_of(one) == vm_of(pod)), None)


def _no_memory(cluster: Cluster, pod: Json, nodes: Sequence[Node], bookings: Bookings) -> _Lack | None:
    """Only where pages that nobody has booked are what takes the memory."""
    needed, own = requested_kb(pod, "memory"), sum(page_requests(pod).values())

    def idle(node: Node) -> int:
        return sum(bookings.left(node, resource_name(size)) for size in advertised(node)) - own

    crowded = [node for node in nodes if idle(node) > 0 and bookings.left(node, "memory") + idle(node) >= needed]
    if not crowded or any(bookings.left(node, "memory") >= needed for node in nodes):
        return None
    node = max(crowded, key=lambda node: bookings.left(node, "memory"))
    launcher = ["A VM's launcher needs ordinary memory besides the guest's pages."] if vm_of(pod) and own else []
    return _Lack(
        f"It asks for {amount_text(needed)} of ordinary memory. {node.name} has "
        f"{amount_text(bookings.left(node, 'memory'))} "
        f"left, while {amount_text(idle(node))} more lies in hugepages that no pod has booked.",
        f"Give the node fewer pages with {how_to_resize(cluster, node)}.",
        [node, *(other for other in crowded if other is not node)],
        ["memory", *map(resource_name, advertised(node))],
        ["Hugepages are taken out of a node's allocatable memory.", *launcher],
    )


def _finding(cluster: Cluster, pods: Sequence[Json], cause: _Lack, bookings: Bookings) -> Finding:
    pod, shown = pods[-1], cause.nodes[:_MOST_NODES_SHOWN]
    machines = [machine for node in shown if (machine := machine_of(cluster, node))]
    moving = is_a_migration_target(pod)
    evidence = [
        *cause.evidence,
        *(["A migration needs the whole amount again on the target."] if moving else []),
        *(bookings.describe(node, resource) for node in shown for resource in cause.resources),
        *(line for machine in machines[:1] for line in machine.describe(cause.resources)),
        f"The scheduler says: {shortened((why_unschedulable(pod) or '').partition(' preemption:')[0], 400)}",
    ]
    expected = cause.nodes and why_pending(pods[0], cluster).expected
    finding = POD_UNSCHEDULABLE.about(
        subject_of(pods[0]),
        f"No node has been found for {named(pods)}{' to migrate to' if moving else ''}. {cause.sentence}",
        evidence=evidence,
        remedy=Remedy(cause.advice),
        severity="info" if expected else None,
        chart=machines[0].chart() if machines else None,
    )
    lacking = cause.nodes if cause.resources and "memory" not in cause.resources else ()
    causes = [
        (kind.id, node.subject) for kind in (MISSING, KUBELET_UNAWARE) for node in lacking if belongs(pod["spec"], node)
    ]
    return linked_to(finding, pods, ("health-pod-unschedulable",), causes)


@check(CANNOT_MIGRATE, needs=[PODS_BY_NODE, POOLS, PROFILES])
def immovable_vms(cluster: Cluster) -> Iterator[Finding]:
    pods = cluster.optional(PODS_BY_NODE) or {}
    bookings, with_pages = Bookings(pods), [node for node in cluster.nodes if advertised(node)]
    if len(with_pages) > 1:
        for node in with_pages:
            stuck = [
                pod
                for pod in pods.get(node.name, ())
                if vm_of(pod) and is_active(pod) and (needs := page_requests(pod))
                if not any(
                    one is not node and bookings.fits(one, needs) and belongs(pod["spec"], one) for one in with_pages
                )
            ]
            if stuck:
                resource = min(page_requests(stuck[0]))
                others = sorted(
                    (one for one in with_pages if one is not node), key=lambda one: -bookings.left(one, resource)
                )
                yield CANNOT_MIGRATE.about(
                    node.subject,
                    f"A drain of {node.name} would not end: no other node has the hugepages for "
                    f"{listed((named([pod]) for pod in stuck), 3)}.",
                    evidence=[bookings.describe(one, resource) for one in (node, *others[:_MOST_NODES_SHOWN])],
                    remedy=Remedy(
                        f"Keep the largest VM's pages free on another node. "
                        f"Add them with {how_to_resize(cluster, node)}."
                    ),
                )
