"""Checks that there are nodes for a placement, and that pods and VMs are on the right ones."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping, Sequence

from ...._domain.observation import Cluster, check
from ...._domain.scheduling.constraints import belongs, lasting_obstacles, why_none
from ...._kube.kinds import DAEMON_SET, POD
from ...._kube.nodes import Node
from ...._kube.objects import controller_of, full_name, name_of, namespace_of, parse_time, subject_of, uid_of
from ...._kube.pods import is_active, node_name_of, why_unschedulable
from ...._model.data import Json, dig
from ...._model.errors import Unavailable, as_unavailable
from ...._model.findings import Finding, Remedy, Skipped, Subject
from ...._model.text import counted, duration, listed
from ..actions import Evict
from ..model import trace
from ..model.catalog import HANDLER, SUBSCRIBED, UNCLASSIFIED
from ..model.installation import Installation
from ..model.kinds import SIDES, WORKLOADS
from ..model.objections import advice_for_operator, linux_nodes, usable_nodes
from ..model.readiness import START_SECONDS, why_not_ready
from ..model.terms import describe, placement_in
from ..model.trace import Component
from ..model.workloads import Workload
from .findings import MISPLACED, NO_NODE, OPERATOR_PENDING, ORPHANED_VMS, ROLLOUT
from .inputs import COMPONENTS, IMPORTERS, INSTALLATION, VMS


@check(NO_NODE, needs=[INSTALLATION, COMPONENTS])
def no_node_matches(cluster: Cluster) -> Iterator[Finding]:
    installation, components = cluster[INSTALLATION], cluster[COMPONENTS]
    nodes = _nodes(installation)
    for side in SIDES:
        if _side_has_no_node(installation, components, side):
            asked, followers = installation.asked(side), [one for one in components if one.follows == side]
            yield NO_NODE.about(
                subject_of(installation.hco or {}),
                f"No node satisfies the {side} placement: {describe(asked)}.",
                evidence=[
                    *why_none(asked, nodes),
                    f"It is for {listed(one.name for one in followers) or 'no component yet'}.",
                ],
                remedy=Remedy(
                    "Label nodes with nodecare.core.node_labels, or change it with nodecare.core.hco_placement."
                ),
                chart=followers[0].chart if followers else None,
            )
    for one in _stranded(installation, components):
        if one.follows != SUBSCRIBED or not installation.asked(SUBSCRIBED):
            yield NO_NODE.about(
                subject_of(one.workload.raw),
                f"No node satisfies {one.name}, which asks for {describe(placement_in(one.workload.template))}.",
                evidence=[*why_none(one.workload.template, nodes), *one.evidence],
                remedy=Remedy(
                    "Its operator adds terms of its own. Give it a node that meets those too, or a placement that "
                    "replaces them."
                ),
                chart=one.chart,
            )


@check(OPERATOR_PENDING, needs=[INSTALLATION, COMPONENTS])
def operator_pending(cluster: Cluster) -> Iterator[Finding]:
    installation, components = cluster[INSTALLATION], cluster[COMPONENTS]
    asked, nodes = installation.asked(SUBSCRIBED), _nodes(installation)
    if not asked:
        return
    if _side_has_no_node(installation, components, SUBSCRIBED):
        operators = [one for one in components if one.follows == SUBSCRIBED]
        yield OPERATOR_PENDING.about(
            subject_of(installation.subscription or {}),
            "No node satisfies the Subscription's placement, so "
            f"{listed((one.name for one in operators), 4) or 'the operators'} cannot start again.",
            evidence=[f"It asks for {describe(asked)}.", *why_none(asked, nodes)],
            remedy=Remedy(
                "Label nodes with nodecare.core.node_labels, or change it with nodecare.core.operator_placement."
            ),
            chart=operators[0].chart if operators else None,
        )
    for one in _stranded(installation, components):
        if one.follows == SUBSCRIBED:
            yield OPERATOR_PENDING.about(
                subject_of(one.workload.raw),
                f"{one.name} stays Pending: no node satisfies both the Subscription's placement and its own.",
                evidence=[*why_none(one.workload.template, nodes), *one.evidence],
                remedy=Remedy(
                    f"{advice_for_operator(asked, one.workload.template)} Use nodecare.core.operator_placement."
                ),
                chart=one.chart,
            )


@check(NO_NODE, needs=[IMPORTERS, INSTALLATION, COMPONENTS])
def helper_pods_pending(cluster: Cluster) -> Iterator[Finding]:
    """The pods that belong to no Deployment: the installer's Jobs, and those that fill VM disks."""
    installation, components = cluster[INSTALLATION], cluster[COMPONENTS]
    nodes = _nodes(installation)
    if any(_side_has_no_node(installation, components, side) for side in SIDES):
        return
    jobs = [pod for pod in installation.pods or () if (controller_of(pod) or {}).get("kind") == "Job"]
    for pod in jobs:
        if is_active(pod) and why_unschedulable(pod) and not any(belongs(pod["spec"], node) for node in nodes):
            advice = (
                "Give it a node that meets its terms. Some releases do not pass the infra placement on to their Jobs."
            )
            yield _pending(pod, why_none(pod["spec"], nodes), advice)
    for pod in cluster[IMPORTERS]:
        message = why_unschedulable(pod) or ""
        # A disk on a tainted node's local storage ties the pod to that node, though others would match.
        tied = "taint" in message and "volume node affinity" in message
        own = namespace_of(pod) == installation.namespace
        if message and not own and (tied or not any(belongs(pod["spec"], node) for node in nodes)):
            advice = (
                "Tolerate the node's taint in the workloads placement. A toleration on the VM does not reach this pod."
            )
            yield _pending(pod, why_none(pod["spec"], nodes), advice, "likely" if tied else "confirmed")


@check(MISPLACED, needs=[INSTALLATION, COMPONENTS])
def pods_misplaced(cluster: Cluster) -> Iterator[Finding]:
    installation = cluster[INSTALLATION]
    for one in _with_somewhere_to_go(cluster):
        if not one.breaks_at(trace.NODE):
            continue
        pods = [pod for pod in one.workload.pods or () if name_of(pod) in one.misplaced]
        targets = usable_nodes(one.workload.template, installation.nodes)
        evictions = tuple(Evict(namespace_of(pod), name_of(pod), uid_of(pod)).change(node_name_of(pod)) for pod in pods)
        remedy = Remedy(
            f"Evict {listed(map(name_of, pods), 3)}, to start again on one of: {listed(targets, 3)}.", evictions
        )
        if one.workload.is_daemon:
            remedy = Remedy(
                "The DaemonSet controller removes such pods at once. If they stay, look at that controller."
            )
        elif not targets:
            remedy = Remedy("Uncordon or fix a node that satisfies the placement, then run this again.")
        yield MISPLACED.about(
            subject_of(one.workload.raw),
            f"{one.name} has {counted(len(pods), 'pod')} on {listed(sorted(set(map(node_name_of, pods))), 3)}, "
            "where its placement no longer allows it.",
            evidence=one.evidence,
            remedy=remedy,
            chart=one.chart,
        )


@check(ROLLOUT, needs=[INSTALLATION, COMPONENTS])
def rollout_incomplete(cluster: Cluster) -> Iterator[Finding]:
    for one in _with_somewhere_to_go(cluster):
        if one.wanted and one.broken and one.breaks_at(trace.POD):
            stall = one.workload.stall or _why_overdue(one.workload, cluster.now)
            stuck = stall or any(map(why_unschedulable, one.workload.pods or ()))
            yield ROLLOUT.about(
                subject_of(one.workload.raw),
                f"The rollout of {one.name} {'is stuck' if stuck else 'is under way'}: {one.broken.label} "
                f"{one.broken.detail}.",
                evidence=[*one.evidence, *([f"It will not continue: {stall}."] if stall else [])],
                remedy=Remedy(
                    "Free up resources on the chosen nodes, or fix the new pods." if stuck else "Wait for it."
                ),
                severity="warning" if stuck else "info",
                chart=one.chart,
            )


@check(ORPHANED_VMS, needs=[INSTALLATION, VMS, COMPONENTS])
def vms_orphaned(cluster: Cluster) -> Iterator[Finding | Skipped]:
    installation, vms = cluster[INSTALLATION], cluster[VMS]
    handler = installation.handler
    if vms and (handler is None or handler.pods is None):
        gap = installation.gaps.get(DAEMON_SET) or installation.gaps.get(POD)
        yield Skipped(
            f"It is not known where {HANDLER} runs. {gap or f'{installation.namespace} has no such DaemonSet.'}"
        )
    if handler is None or handler.pods is None:
        return
    handled = set(handler.node_names)
    chart = next((one.chart for one in cluster[COMPONENTS] if one.workload is handler), None)
    yield from _handlers_not_ready(cluster, handler, vms)
    for name in sorted(set(vms) - handled):
        node = installation.node_named.get(name)
        reasons = list(lasting_obstacles(handler.template, node)) if node else []
        # A rolling update leaves each node without its pod for a moment.
        if not reasons and not (
            handler.updated and dig(handler.raw, "status", "currentNumberScheduled", default=0) >= handler.replicas > 0
        ):
            continue
        yield ORPHANED_VMS.about(
            Subject("Node", name),
            f"{name} has no {HANDLER}, yet runs {listed(sorted(vms[name]), 4)}.",
            evidence=[
                f"Its VMs are {listed(sorted(vms[name]), 40)}.",
                f"The {WORKLOADS} placement is {describe(installation.asked(WORKLOADS))}.",
                f"The node {listed(reasons)}."
                if reasons
                else f"{HANDLER} has no pod there, though its template allows one.",
            ],
            remedy=Remedy(
                "Label the node, or widen the workloads placement, so that virt-handler returns. Then migrate the VMs."
                if reasons
                else f"Look at the events of the DaemonSet {HANDLER}."
            ),
            confidence="confirmed" if reasons else "likely",
            chart=chart,
        )


def _handlers_not_ready(cluster: Cluster, handler: Workload, vms: Mapping[str, Sequence[str]]) -> Iterator[Finding]:
    for pod in handler.pods or ():
        name, why = node_name_of(pod), why_not_ready(pod, cluster.now)
        node = cluster[INSTALLATION].node_named.get(name)
        # No pod is Ready on a node that is down, and that is the finding to act on.
        if why and name in vms and not (node and node.down):
            yield ORPHANED_VMS.about(
                Subject("Node", name),
                f"{name} runs {listed(sorted(vms[name]), 4)}, but its {HANDLER} {why}.",
                evidence=[f"Its VMs are {listed(sorted(vms[name]), 40)}.", f"Pod {full_name(pod)} is not Ready."],
                remedy=Remedy(
                    f"Find out why {HANDLER} fails. Until it is Ready, no VM can migrate, so do not drain the node.",
                    command=shlex.join(["oc", "-n", namespace_of(pod), "logs", name_of(pod), "--all-containers"]),
                ),
            )


def _why_overdue(workload: Workload, now: float) -> str | None:
    """A DaemonSet has no progress deadline, and a Deployment's is reported only while its controller runs."""
    for pod in workload.pods or ():
        if why := why_not_ready(pod, now):
            return f"pod {name_of(pod)} {why}"
    entries = dig(workload.raw, "metadata", "managedFields", default=[])
    times = [
        *(entry.get("time") for entry in entries),
        *(entry.get("lastUpdateTime") for entry in dig(workload.raw, "status", "conditions", default=[])),
    ]
    made = [dig(pod, "metadata", "creationTimestamp") for pod in workload.pods or ()]
    idle = now - max(filter(None, map(parse_time, [*times, *made])), default=now)
    return f"nothing has changed for {duration(idle)}" if any(times) and idle > START_SECONDS else None


def _nodes(installation: Installation) -> list[Node]:
    if not installation.nodes:
        raise Unavailable("There are no Nodes to match placements against.")
    return linux_nodes(installation.nodes)


def _side_has_no_node(installation: Installation, components: Sequence[Component], follows: str) -> bool:
    """A follower's own tolerations may open nodes that the placement alone would not."""
    asked = installation.asked(follows)
    specs = [
        {**asked, "tolerations": [*asked.get("tolerations", ()), *(one.workload.template.get("tolerations") or ())]}
        for one in components
        if one.follows == follows
    ]
    nodes = _nodes(installation)
    return bool(asked) and not any(belongs(spec, node) for spec in (asked, *specs) for node in nodes)


def _stranded(installation: Installation, components: Sequence[Component]) -> list[Component]:
    """Those whose own template suits no node, where that is not the fault of a whole side."""
    nodes = _nodes(installation)
    hopeless = {follows for follows in (*SIDES, SUBSCRIBED) if _side_has_no_node(installation, components, follows)}
    return [
        one
        for one in components
        if one.follows not in (*hopeless, UNCLASSIFIED)
        and not one.breaks_at(trace.OPERAND, trace.TEMPLATE)
        and (bool(one.wanted) if one.workload.is_daemon else one.workload.replicas > 0)
        and not any(belongs(one.workload.template, node) for node in nodes)
    ]


def _with_somewhere_to_go(cluster: Cluster) -> list[Component]:
    installation = cluster[INSTALLATION]
    if installation.pods is None:
        raise as_unavailable(installation.gaps[POD])
    nodes = _nodes(installation)
    judged = (one for one in cluster[COMPONENTS] if one.follows != UNCLASSIFIED)
    return [one for one in judged if any(belongs(one.workload.template, node) for node in nodes)]


def _pending(pod: Json, reasons: Sequence[str], advice: str, confidence: str = "confirmed") -> Finding:
    return NO_NODE.about(
        subject_of(pod),
        f"No node can take pod {full_name(pod)}, which has {describe(placement_in(pod['spec']))}.",
        evidence=[*reasons, f"The scheduler says: {why_unschedulable(pod)}"],
        remedy=Remedy(advice),
        confidence=confidence,
    )
