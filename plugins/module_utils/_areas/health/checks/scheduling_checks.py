"""Pods that find no node."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...._domain.machines import all_machines, node_of
from ...._domain.messages import autoscaler, scheduler
from ...._domain.messages.known import Known, Topic
from ...._domain.messages.table import excerpt, matches, recognise
from ...._domain.observation import Cluster
from ...._domain.pools.phase import phase_of
from ...._kube.events import event_time
from ...._kube.nodes import Node
from ...._kube.objects import controller_of, is_terminating, labels_of, name_of, namespace_of, subject_of
from ...._kube.pods import by_workload, runs_a_vm, why_unschedulable, workload_key
from ...._kube.quantities import parse_quantity, requests_of
from ...._model.data import Json, dig
from ...._model.findings import ANY_KIND, Cause, Finding, Remedy, Subject
from ..model.ages import MINUTE, created
from ..model.events import quote_event
from ..model.fit import Misfit, describe_misfits
from ..model.outages import SETTLING, excuse_for
from ..model.pods import and_others, phase, waiting_since
from . import findings
from .common import being_down, causes, named_in, node_subjects, remedy_for_pod
from .inputs import LEAVING, MISFITS, MOMENT, TROUBLED, VMS, events_of

_GRACE = 5 * MINUTE
_TARGET_GRACE = 2 * MINUTE  # KubeVirt replaces an unschedulable target pod after 5 minutes.
_NEW_NODE_GRACE = 20 * MINUTE  # The autoscaler gives a node 15 minutes.
_CORDON_GRACE = 30 * MINUTE
_NODE_PROMISED = ("TriggeredScaleUp", "Nominated")
_NODE_REFUSED = ("NotTriggerScaleUp", "FailedScaleUp")
_MACHINE_LEAD = 60 * MINUTE
_NOTHING_SCALES_UP = (
    "autoscaling-no-cluster-autoscaler",
    "autoscaling-not-running",
    "autoscaling-limit-reached",
    "autoscaling-cluster-unready",
)
_GROUP_STAYS = (
    "autoscaling-bounds-malformed",
    "autoscaling-replicas-unset",
    "autoscaling-zero-without-capacity",
    "autoscaling-group-failing",
)
_PLACEMENT = ("placement-no-node-matches", "placement-operator-pending", "placement-rollout-incomplete")


def unschedulable_pods(cluster: Cluster) -> Iterator[Finding]:
    moment, events = cluster[MOMENT], events_of(cluster)
    overdue = [
        pod
        for pod in cluster[TROUBLED].pending
        if not dig(pod, "spec", "nodeName")
        and (why_unschedulable(pod) or events.about(pod, "FailedScheduling"))
        and moment.age(waiting_since(pod)) >= (_TARGET_GRACE if _is_a_target(pod) else _GRACE)
    ]
    nodes_coming = bool(overdue) and _nodes_are_coming(cluster)
    for workload, group in by_workload(overdue).items():
        pods = sorted(group, key=lambda pod: waiting_since(pod) or 0)
        misfits = (cluster.optional(MISFITS) or {}).get(workload, [])
        yield _finding(cluster, pods, misfits, _why_wait(cluster, pods[0], misfits, nodes_coming))


def unjudged_pods(cluster: Cluster) -> Iterator[Finding]:
    """The default scheduler answers within seconds, if only to say no. Others may queue a pod in silence."""
    moment, events = cluster[MOMENT], events_of(cluster)
    pods = [
        pod
        for pod in cluster[TROUBLED].pending
        if not any(dig(pod, "spec", part) for part in ("nodeName", "schedulingGates"))
        and dig(pod, "spec", "schedulerName") == "default-scheduler"
        and not (dig(pod, "status", "conditions") or events.about(pod))
        and moment.age(created(pod) or moment.now) >= SETTLING
    ]
    if pods:
        yield findings.CONTROLLER_FAILING.about(
            subject_of(pods[0]),
            f"The scheduler has not looked at {and_others(pods)}{moment.lasting(created(pods[0]))}.",
            evidence=["It is Pending, with no node, no PodScheduled condition and no Event."],
            remedy=Remedy("Check that a scheduler runs and holds its Lease.", command="kubectl get leases -A"),
            confidence="likely",
        )


def _is_a_target(pod: Json) -> bool:
    return "kubevirt.io/migrationJobUID" in labels_of(pod)


def _source_of(cluster: Cluster, pod: Json) -> str:
    """The node that a migration's VM is to leave."""
    own = workload_key(pod)
    vms = cluster.optional(VMS) if _is_a_target(pod) else None
    return next(
        (dig(vm, "status", "nodeName", default="") for vm in vms or () if (namespace_of(vm), name_of(vm)) == own), ""
    )


def _nodes_are_coming(cluster: Cluster) -> bool:
    moment = cluster[MOMENT]
    coming = [
        one for one in all_machines(cluster) if not (node_of(one) or is_terminating(one) or phase(one) == "Failed")
    ]
    return any(moment.age(created(one)) < _NEW_NODE_GRACE for one in coming) or any(
        moment.age(created(node.raw)) < SETTLING for node in cluster.nodes
    )


def _why_wait(cluster: Cluster, pod: Json, misfits: Sequence[Misfit], nodes_coming: bool) -> str | None:
    """Why a healthy cluster would have this pod Pending too."""
    moment = cluster[MOMENT]
    waited = moment.age(waiting_since(pod))
    if (dig(pod, "spec", "priority") or 0) < 0:
        return "its negative priority marks it as a pod that waits for unused capacity"
    words = events_of(cluster).about(pod, *_NODE_PROMISED, *_NODE_REFUSED)
    if words and words[0]["reason"] in _NODE_PROMISED:
        if moment.age(event_time(words[0])) < _NEW_NODE_GRACE and waited < 3 * _NEW_NODE_GRACE:
            return "the autoscaler is adding a node for it"
    elif waited < _NEW_NODE_GRACE and (nodes_coming or dig(pod, "status", "nominatedNodeName")) and not words:
        return "a node is being added or cleared"
    source = _source_of(cluster, pod)
    for node in (one.node for one in misfits if one.reasons and not one.lasting and one.node.name != source):
        excuse = excuse_for(node, moment, cluster[LEAVING])
        planned = excuse and (phase_of(node).updating or waited < max(_CORDON_GRACE, excuse.grace))
        if excuse and planned and (not node.down or node.seconds_down(moment.now) < excuse.grace):
            return f"{node.name} would take it, and {excuse.why}"
    return None


def _finding(cluster: Cluster, pods: Sequence[Json], misfits: Sequence[Misfit], excuse: str | None) -> Finding:
    pod, events = pods[0], events_of(cluster)
    said = why_unschedulable(pod) or str(events.about(pod, "FailedScheduling")[0].get("message"))
    reasons = describe_misfits(misfits)
    known = _cause(said, misfits)
    answers = events.about(pod, *_NODE_PROMISED, *_NODE_REFUSED)[:2]
    refusal = recognise(answers[0].get("message"), Topic.AUTOSCALER, Topic.MACHINE) if answers else None
    vm = (controller_of(pod) or {}).get("name") if runs_a_vm(pod) else None
    moving = _is_a_target(pod)
    what = f"The VM {namespace_of(pod)}/{vm} has found no node{' to migrate to' * moving}" if vm else None
    nearest = min(misfits, key=lambda misfit: (misfit.by_choice, len(misfit.reasons)), default=None)
    remedy = remedy_for_pod(known, pod, nearest.node.name if nearest else None)
    if refusal and not refusal.vague:
        remedy = Remedy(
            f"{remedy.summary} No node is added, as {refusal.meaning}. {refusal.advice}", (), remedy.command
        )
    return findings.UNSCHEDULABLE.about(
        subject_of(pod),
        f"{what or f'No node has been found for {and_others(pods)}'}{cluster[MOMENT].lasting(waiting_since(pod))}"
        + (f", but {excuse}." if excuse else f": {known.meaning}."),
        evidence=[
            *reasons,
            f"The scheduler says of {pod['metadata']['name']}: {excerpt(said)}",
            *map(quote_event, answers),
        ],
        remedy=remedy,
        severity="info" if excuse else None,
    ).linked(
        also_about=[*map(subject_of, pods[1:]), *([vm_subject(namespace_of(pod), vm)] if vm else [])],
        follows_from=_deeper_causes(cluster, pods, misfits, known, refusal),
    )


def vm_subject(namespace: str, name: str) -> Subject:
    return Subject("VirtualMachineInstance", name, namespace)


def _cause(said: str, misfits: Sequence[Misfit]) -> Known:
    """The scheduler counts every node's reason. What matters is the reason of the nodes that came nearest."""
    found = list(matches(said, Topic.SCHEDULER))
    if any(not misfit.lasting and misfit.node.cordoned for misfit in misfits) and scheduler.CORDONED in found:
        return scheduler.CORDONED if found[0] is not scheduler.UNBOUND_CLAIM else found[0]
    if scheduler.SELECTOR in found[:1]:
        if any(scheduler.CPU_MODEL.regex.search(reason) for misfit in misfits for reason in misfit.reasons):
            return scheduler.CPU_MODEL
        labelled = [
            one for one in misfits if not any(" label " in text or "node affinity" in text for text in one.reasons)
        ]
        return next((known for known in found[1:] if labelled and not known.vague), scheduler.SELECTOR)
    return found[0] if found else scheduler.UNSCHEDULABLE


def _deeper_causes(
    cluster: Cluster, pods: Sequence[Json], misfits: Sequence[Misfit], known: Known, refusal: Known | None
) -> list[Cause]:
    pod, owner = pods[0], controller_of(pods[0]) or {}
    found = causes(("autoscaling-pods-pending", *_PLACEMENT), map(subject_of, pods))
    if known is scheduler.UNBOUND_CLAIM:
        return found
    almost = [misfit.node for misfit in misfits if misfit.reasons and not misfit.lasting]
    found += being_down(almost) + causes((findings.TAINTED, findings.PRESSURE), [node.subject for node in almost])
    suitable = [misfit.node.subject for misfit in misfits if not misfit.by_choice]
    if known.id == "no-hugepages":
        found += causes(("hugepages-missing", "hugepages-kubelet-unaware"), suitable)
    if known.id in ("no-kvm", "no-device"):
        found += causes([findings.AGENT_FAILING], suitable)
    if refusal is autoscaler.FAILING or (known is scheduler.NO_ROOM and not refusal):
        found += _missing_nodes(cluster, pod, misfits)
    if labels_of(pod).get("app.kubernetes.io/part-of") == "hyperconverged-cluster":
        found += causes(_PLACEMENT, [None])
    if revision := labels_of(pod).get("pod-template-hash"):
        deployment = Subject("Deployment", str(owner.get("name")).removesuffix(f"-{revision}"), namespace_of(pod))
        found += causes(_PLACEMENT, [deployment])
    return found + causes(["drain-blocked"], node_subjects([_source_of(cluster, pod)]))


def _missing_nodes(cluster: Cluster, pod: Json, misfits: Sequence[Misfit]) -> list[Cause]:
    """The findings about a node that has not come, where something shows that it would have taken this pod."""
    answers = events_of(cluster).about(pod, *_NODE_PROMISED, *_NODE_REFUSED)
    promised = " ".join(str(event.get("message")) for event in answers if event["reason"] != "NotTriggerScaleUp")
    suitable = {one.node.name for one in misfits if not one.by_choice and _is_large_enough(one.node, pod)}
    if not (suitable or promised):
        return []
    machines = all_machines(cluster)
    groups = {one.name for one in named_in(promised, cluster)}
    groups |= {_set_name(machine) for machine in machines if node_of(machine) in suitable}
    # A Machine that was missing long before the pod was not made for it.
    earliest = (waiting_since(pod) or 0) - _MACHINE_LEAD
    recent = [machine for machine in machines if (created(machine) or 0) >= earliest]
    awaited = [subject_of(one) for one in recent if _set_name(one) in groups or not any(map(node_of, machines))]
    return [
        *causes(_NOTHING_SCALES_UP, [None]),
        *causes(_GROUP_STAYS, [Subject(ANY_KIND, name) for name in sorted(groups)]),
        *causes((findings.MACHINE_FAILED, findings.MACHINE_WITHOUT_NODE), awaited),
    ]


def _set_name(machine: Json) -> str:
    return str((controller_of(machine) or {}).get("name") or name_of(machine))


def _is_large_enough(node: Node, pod: Json) -> bool:
    offered = dig(node.raw, "status", "allocatable", default={})
    return all(amount <= (parse_quantity(offered.get(resource)) or 0) for resource, amount in requests_of(pod).items())
