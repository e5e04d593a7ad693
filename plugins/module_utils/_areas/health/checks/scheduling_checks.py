"""Pods that find no node."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...._domain.ages import MINUTE, created
from ...._domain.causes.catalogue import CAUSES, recognise
from ...._domain.causes.quoting import excerpt
from ...._domain.events import quote_event
from ...._domain.machines import CAPI_MACHINES, MACHINES, all_machines, node_of
from ...._domain.observation import Cluster, check
from ...._domain.outages import SETTLING
from ...._domain.pending.misfits import Misfit, describe_misfits
from ...._domain.pending.reasons import WhyPending
from ...._domain.pending.rules import ANSWERS, PENDING, why_pending
from ...._domain.pod_states import and_others, waiting_since
from ...._domain.pools.pools import POOLS
from ...._domain.troubles import EVENTS, MOMENT, TROUBLED, events_of
from ...._kube.nodes import Node
from ...._kube.objects import controller_of, labels_of, name_of, subject_of
from ...._kube.pods import by_workload, is_a_migration_target, vm_of, why_unschedulable, workload_of
from ...._kube.quantities import parse_quantity, requests_of
from ...._model.cause import Cause, Topic
from ...._model.data import Json, dig
from ...._model.findings import ANY_KIND, Finding, Link, Remedy, Subject
from ...._model.text import listed
from . import findings
from .common import being_down, kubectl, links, named_in, node_subjects, remedy_for_pod

_GRACE = 5 * MINUTE
_TARGET_GRACE = 2 * MINUTE  # KubeVirt replaces an unschedulable target pod after 5 minutes.
_SHORTAGES = ("no-room-on-nodes", "no-device")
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


@check(findings.UNSCHEDULABLE, needs=[PENDING, MOMENT, EVENTS, MACHINES, CAPI_MACHINES, POOLS])
def unschedulable_pods(cluster: Cluster) -> Iterator[Finding]:
    overdue = [
        pod
        for pod in cluster[PENDING].pods
        if cluster[MOMENT].age(waiting_since(pod)) >= (_TARGET_GRACE if is_a_migration_target(pod) else _GRACE)
        and (why_unschedulable(pod) or events_of(cluster).about(pod, "FailedScheduling"))
    ]
    for pods in by_workload(overdue).values():
        yield _finding(cluster, pods, why_pending(pods[0], cluster))


@check(findings.CONTROLLER_FAILING, needs=[MOMENT, TROUBLED, EVENTS])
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


def _finding(cluster: Cluster, pods: Sequence[Json], why: WhyPending) -> Finding:
    pod, vm, known = pods[0], vm_of(pods[0]), why.cause
    if known is CAUSES["selector"] and _lacks_its_cpu_model(pod, why.misfits):
        known = CAUSES["cpu-model"]
    refusal = _why_no_node_is_added(cluster, pod)
    nearest = min(why.misfits, key=lambda misfit: (misfit.by_choice, len(misfit.reasons)), default=None)
    remedy = remedy_for_pod(known, pod, nearest.node.name if nearest else None)
    meaning = (
        f"{known.meaning} ({listed(why.shortages)})" if known.id in _SHORTAGES and why.shortages else known.meaning
    )
    shown = known
    if refusal and not refusal.vague and _was_tried(cluster, pod):
        # The autoscaler found a group that suits the pod, so nothing is wrong with what the pod asks for.
        shown, meaning = refusal, f"the node that the autoscaler asked for has not come, because {refusal.meaning}"
        remedy = Remedy(refusal.advice, command=kubectl("describe", pod))
    elif refusal and not refusal.vague:
        remedy = replace(remedy, summary=f"{remedy.summary} No node is added, as {refusal.meaning}. {refusal.advice}")
    what = f"No node has been found for {and_others(pods)}"
    if vm:
        purpose = " to migrate to" if is_a_migration_target(pod) else ""
        what = f"The VM {vm.namespace}/{vm.name} has found no node{purpose}"
    ending = f", but {why.expected}" if why.expected else f": {meaning}"
    return findings.UNSCHEDULABLE.about(
        subject_of(pod),
        f"{what}{cluster[MOMENT].lasting(waiting_since(pod))}{ending}.",
        evidence=[
            *describe_misfits(why.misfits),
            f"The scheduler says of {name_of(pod)}: {excerpt(why.said)}",
            *map(quote_event, events_of(cluster).about(pod, *ANSWERS)[:2]),
        ],
        remedy=Remedy("Wait, and diagnose again if it stays Pending.") if why.expected else remedy,
        severity="info" if why.expected else None,
        cause=None if why.expected else shown,
    ).linked(
        also_about=[*map(subject_of, pods[1:]), *([vm] if vm else [])],
        follows_from=_deeper_causes(cluster, pods, why.misfits, known, refusal),
    )


def _why_no_node_is_added(cluster: Cluster, pod: Json) -> Cause | None:
    """A back-off follows from the failure before it, whose Event has the cloud's reason."""
    messages = [
        event.get("message")
        for event in events_of(cluster).about(pod, *ANSWERS, "FailedScheduling")
        if event["reason"] != "FailedScheduling" or dig(event, "source", "component") == "karpenter"
    ]
    of_the_cloud = next(
        (known for text in messages if (known := recognise(text, Topic.MACHINE)) and not known.vague), None
    )
    return of_the_cloud or next((recognise(text, Topic.AUTOSCALER, Topic.MACHINE) for text in messages), None)


def _was_tried(cluster: Cluster, pod: Json) -> bool:
    events = events_of(cluster).about(pod, *ANSWERS)
    return any(event["reason"] != "NotTriggerScaleUp" or "backoff" in str(event.get("message")) for event in events)


def _lacks_its_cpu_model(pod: Json, misfits: Sequence[Misfit]) -> bool:
    asked = [key for key in dig(pod, "spec", "nodeSelector", default={}) if CAUSES["cpu-model"].regex.search(key)]
    return any(key not in misfit.node.labels for key in asked for misfit in misfits)


def _deeper_causes(
    cluster: Cluster, pods: Sequence[Json], misfits: Sequence[Misfit], known: Cause, refusal: Cause | None
) -> list[Link]:
    pod = pods[0]
    found = links(("autoscaling-pods-pending", *_PLACEMENT), map(subject_of, pods))
    if known is CAUSES["unbound-claim"]:
        return found
    almost = [misfit.node for misfit in misfits if misfit.reasons and not misfit.lasting]
    found += being_down(almost) + links((findings.TAINTED, findings.PRESSURE), [node.subject for node in almost])
    suitable = [misfit.node.subject for misfit in misfits if not misfit.by_choice]
    if known.id == "no-hugepages":
        found += links(("hugepages-missing", "hugepages-kubelet-unaware"), suitable)
    if known.id in ("no-kvm", "no-device"):
        found += links([findings.AGENT_FAILING], suitable)
    if (refusal and (refusal.id == "group-failing" or refusal.topic is Topic.MACHINE)) or (
        known is CAUSES["no-room-on-nodes"] and not refusal
    ):
        found += _missing_nodes(cluster, pod, misfits)
    if refusal and refusal.id == "group-failing":
        found += links(["autoscaling-group-failing"], [None])
    if labels_of(pod).get("app.kubernetes.io/part-of") == "hyperconverged-cluster":
        found += links(_PLACEMENT, [None])
    found += links(_PLACEMENT, [workload_of(pod)])
    return found + links(["drain-blocked"], node_subjects([cluster[PENDING].source_of(pod)]))


def _missing_nodes(cluster: Cluster, pod: Json, misfits: Sequence[Misfit]) -> list[Link]:
    """The findings about a node that has not come, where something shows that it would have taken this pod."""
    answers = events_of(cluster).about(pod, *ANSWERS)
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
        *links(_NOTHING_SCALES_UP, [None]),
        *links(_GROUP_STAYS, [Subject(ANY_KIND, name) for name in sorted(groups)]),
        *links((findings.MACHINE_FAILED, findings.MACHINE_WITHOUT_NODE), awaited),
    ]


def _set_name(machine: Json) -> str:
    return str((controller_of(machine) or {}).get("name") or name_of(machine))


def _is_large_enough(node: Node, pod: Json) -> bool:
    offered = dig(node.raw, "status", "allocatable", default={})
    return all(amount <= (parse_quantity(offered.get(resource)) or 0) for resource, amount in requests_of(pod).items())
