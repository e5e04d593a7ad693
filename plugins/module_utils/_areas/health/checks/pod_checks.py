"""Pods that have a node, and that it refuses, does not start, or does not stop."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...._domain.ages import HOUR, MINUTE, changed, created, deleted, latest
from ...._domain.causes.catalogue import CAUSES, recognise
from ...._domain.causes.quoting import excerpt, plain
from ...._domain.events import count_of, quote_event, words_of
from ...._domain.observation import PODS, PODS_BY_NODE, Cluster, check
from ...._domain.pod_states import and_others, container_statuses, failed_at, serves_its_node, waiting_since, waits_of
from ...._domain.troubles import EVENTS, MOMENT, NODE_EVENTS, TROUBLED, events_of
from ...._kube.nodes import Node
from ...._kube.objects import controller_of, event_time, full_name, holds, namespace_of, subject_of
from ...._kube.pods import by_workload, is_active, node_name_of, vm_of, workload_of
from ...._model.cause import Cause, Topic
from ...._model.data import Json, dig
from ...._model.findings import Finding, Link, Remedy, Subject
from ...._model.text import counted, listed
from ..model.sandbox_causes import behind
from . import findings
from .boots import has_just_started
from .common import being_down, kubectl, links, node_subjects, remedy_for_pod
from .complaint_checks import complaints_of
from .down_checks import fencing
from .inputs import ATTACHMENTS, HOSTS

_GRACE = 5 * MINUTE
_UNEXPLAINED_GRACE = 10 * MINUTE
_PULL_GRACE = 30 * MINUTE
_STOP_GRACE = 10 * MINUTE
_STORM = 3
_ATTEMPTS = 3
_OF_THE_NODE = (Topic.PULL, Topic.SANDBOX, Topic.VOLUME, Topic.STARTUP, Topic.NODE)
_BEING_CREATED = ("ContainerCreating", "PodInitializing")
_PULLS = ("ErrImagePull", "ImagePullBackOff")
_CREATE_ERRORS = ("CreateContainerError", "RunContainerError", "ImageInspectError")
_START_ERRORS = ("StartError", "ContainerCannotRun")
_ITS_OWN_FAULT = re.compile(
    r"executable file (?:\S{1,300} )?not found|no command specified|unable to find (?:user|group)|exec: "
    r"|exec format error|chdir to cwd|memory limit (?:is )?too low|set memory limit|not a directory"
    r"|error mounting .{0,600}read-only file"
    r'|(?:configmap|secret)s? "\S{1,260}" not found|references non-existent'
)
# A pod that ends with its node, or for a limit or deadline of its own, was not refused.
_NOT_A_REFUSAL = ("", "Evicted", "DeadlineExceeded", "Shutdown", "NodeShutdown", "Terminated", "NodeLost", "Preempting")
_ENDED_BY_ITSELF = ("Error", "OOMKilled", "Completed", "ContainerStatusUnknown", "Unknown")
_STARTUP_OF_POD = tuple(f"startup-volume-{name}" for name in ("attach", "ownership", "error", "duplicate", "stuck"))
_STARTUP_OF_NODE = (
    "startup-volume-backlog",
    "startup-api-slow",
    "startup-sync-loop-blocked",
    "startup-systemd-overload",
    "startup-mount-table-churn",
    "startup-mount-limit",
)
_UNEXPLAINED = CAUSES["unexplained"]


@dataclass(frozen=True)
class _Stuck:
    pod: Json
    known: Cause
    evidence: str


@check(findings.REJECTED, needs=[MOMENT, TROUBLED, PODS])
def rejected_pods(cluster: Cluster) -> Iterator[Finding]:
    moment = cluster[MOMENT]
    refused = [pod for pod in cluster[TROUBLED].failed if _was_refused(pod) and cluster.in_scope(node_name_of(pod))]
    places = {namespace_of(pod) for pod in refused}
    others = (
        by_workload(pod for pod in cluster[PODS] if namespace_of(pod) in places and _stands_in(pod)) if places else {}
    )
    nodes = {node.name: node for node in cluster.nodes} if refused else {}
    for workload, group in by_workload(refused).items():
        pods = sorted(group, key=lambda pod: failed_at(pod) or 0, reverse=True)
        pod, siblings = pods[0], others.get(workload, [])
        # A reboot makes the kubelet judge its old pods again, which leaves no time on them.
        node = nodes.get(node_name_of(pod))
        age = moment.age(latest(failed_at(pod), changed(node.raw, "Ready") if node and not siblings else None))
        kept_up = (controller_of(pod) or {}).get("kind") in ("ReplicaSet", "StatefulSet", "DaemonSet")
        replaced = any((created(one) or 0) >= (created(pod) or 0) and not _is_next(one, pods) for one in siblings)
        over = age > (HOUR if siblings else 7 * 24 * HOUR if kept_up else 24 * HOUR)
        if not (replaced or over or (age < MINUTE and len(pods) < _STORM)):
            yield _rejected(cluster, pods)


def _was_refused(pod: Json) -> bool:
    return dig(pod, "status", "reason", default="") not in (*_NOT_A_REFUSAL, *_ENDED_BY_ITSELF)


def _stands_in(pod: Json) -> bool:
    return is_active(pod) or dig(pod, "status", "phase") == "Succeeded"


def _is_next(pod: Json, refused: Sequence[Json]) -> bool:
    """In a storm there is always one new pod that the kubelet has yet to refuse."""
    return len(refused) >= _STORM and dig(pod, "status", "phase") == "Pending" and not container_statuses(pod)


def _rejected(cluster: Cluster, pods: Sequence[Json]) -> Finding:
    pod, names = pods[0], sorted(set(map(node_name_of, pods)))
    reason, message = pod["status"]["reason"], dig(pod, "status", "message", default="")
    known = recognise(f"{reason}: {message}", Topic.ADMISSION)
    return findings.REJECTED.about(
        subject_of(pods[-1]),
        f"The kubelet of {listed(names, 3)} has refused {and_others(pods[::-1])} with {reason}"
        f"{cluster[MOMENT].lasting(failed_at(pods[-1]))}{f': {known.meaning}' if known else ''}.",
        evidence=[f"{full_name(pod)} says: {excerpt(message) or reason}"],
        remedy=remedy_for_pod(known, pod)
        if known
        else Remedy(findings.REJECTED.advice, command=kubectl("describe", pod)),
        cause=known,
    ).linked(
        also_about=filter(None, [vm_of(pod)]),
        follows_from=links(["hugepages-missing"] if "hugepages" in reason else [], node_subjects(names))
        + links([findings.AGENT_FAILING] if known and known.id == "no-devices" else [], node_subjects(names)),
    )


@check(
    findings.VOLUME_HELD,
    findings.NOT_STARTING,
    needs=[TROUBLED, MOMENT, ATTACHMENTS, HOSTS, PODS_BY_NODE, EVENTS, PODS, NODE_EVENTS],
)
def stuck_pods(cluster: Cluster) -> Iterator[Finding]:
    troubled, nodes = cluster[TROUBLED], {node.name: node for node in cluster.nodes}
    alike: dict[object, list[_Stuck]] = {}
    for pod in (*troubled.pending, *troubled.unready):
        name = node_name_of(pod)
        node = nodes.get(name)
        if name and cluster.in_scope(name) and not (node and node.down) and (stuck := _why_stuck(cluster, pod, node)):
            # A vague message says too little to tell that two workloads share its cause.
            own = stuck.known is CAUSES["multi-attach"] or (stuck.known.vague and stuck.known.topic is Topic.VOLUME)
            alike.setdefault((stuck.known.id, workload_of(pod) if own else None), []).append(stuck)
    for group in alike.values():
        group.sort(key=lambda stuck: (waiting_since(stuck.pod) or 0, full_name(stuck.pod)))
        known = group[0].known
        if known is CAUSES["multi-attach"]:
            yield _volume_held(cluster, group, nodes)
        elif not _may_be_the_workloads_own(known, [stuck.pod for stuck in group]):
            yield _not_starting(cluster, group)


def _may_be_the_workloads_own(known: Cause, pods: Sequence[Json]) -> bool:
    """A wrong image name or pull secret is the node's affair only if it stops the node's agents, or many workloads."""
    fewest = {"registry-unknown": 2, "pull-unauthorized": 4}.get(known.id, 0)
    return len(by_workload(pods)) < fewest and not any(map(serves_its_node, pods))


def _why_stuck(cluster: Cluster, pod: Json, node: Node | None) -> _Stuck | None:
    """None where it has not waited long, or where the fault is the application's."""
    up = changed(node.raw, "Ready") if node else None
    waited = cluster[MOMENT].age(latest(waiting_since(pod), up, changed(pod, "Ready")))
    waits = waits_of(pod)
    reasons = {wait.get("reason") for wait in waits}
    started = any(not dig(status, "state", "waiting") for status in container_statuses(pod))
    creating = dig(pod, "status", "phase") == "Pending" and not started and reasons <= set(_BEING_CREATED)
    if not (waits or creating):
        return None
    events = events_of(cluster).about(pod, after=up or 0)
    failures = [
        event for event in events if event.get("type") == "Warning" and event.get("reason") != "FailedScheduling"
    ]
    attempts = sum(map(count_of, (*failures, *(one for one in events if one.get("reason") == "SandboxChanged"))))
    if (creating or reasons == {"ContainerCreating"}) and (waited >= _GRACE or attempts >= _ATTEMPTS):
        stuck = _why_not_created(cluster, pod, events, failures, waited)
        return stuck if stuck and (waited >= _GRACE or _will_not_pass(cluster, stuck.known, node)) else None
    return _why_not_running(pod, failures) if waited >= _GRACE else None


def _is_its_own_fault(message: object) -> bool:
    return bool(_ITS_OWN_FAULT.search(plain(message))) and not CAUSES["host-path-missing"].regex.search(plain(message))


def _will_not_pass(cluster: Cluster, known: Cause, node: Node | None) -> bool:
    """A fault of the node that is seen needs no grace, unless the node's agents may still be setting it up."""
    is_seen = known.topic in (Topic.SANDBOX, Topic.STARTUP) and not (known.vague or known.passing)
    return is_seen and node is not None and not has_just_started(cluster, node)


def _why_not_running(pod: Json, failures: Sequence[Json]) -> _Stuck | None:
    waits = waits_of(pod)
    reasons = {wait.get("reason") for wait in waits}
    ended = [dig(status, "lastState", "terminated", default={}) for status in container_statuses(pod)]
    texts = [wait.get("message") for wait in waits if wait.get("reason") != "CrashLoopBackOff"]
    texts += [one.get("message") for one in ended if one.get("reason") in _START_ERRORS]
    said = [(text, f"Its container says: {excerpt(text)}") for text in texts if text]
    said += [(event.get("message"), quote_event(event)) for event in failures if event.get("reason") == "Failed"]
    topics = (Topic.PULL,) if reasons & set(_PULLS) else _OF_THE_NODE
    if reasons - {"CrashLoopBackOff"} or texts:
        for text, evidence in said:
            if known := recognise(f"ErrImagePull: {text}" if reasons & set(_PULLS) else text, *topics):
                return _Stuck(pod, known, evidence)
    refused = reasons & set(_CREATE_ERRORS) or any(one.get("reason") in _START_ERRORS for one in ended)
    if refused and said and not any(_is_its_own_fault(text) for text, _evidence in said):
        return _Stuck(pod, _UNEXPLAINED, said[0][1])
    return None


def _why_not_created(
    cluster: Cluster, pod: Json, events: Sequence[Json], failures: Sequence[Json], waited: float
) -> _Stuck | None:
    # What failed before its volumes or its image came is over.
    progress = next(
        (one for one in events if one.get("reason") in ("Pulling", "Pulled", "SuccessfulAttachVolume")), None
    )
    failures = [event for event in failures if not progress or event_time(event) > event_time(progress)]
    told = [(known, event) for event in failures if (known := recognise(words_of(event), *_OF_THE_NODE))]
    no_runtime = told and told[0][0].id == "no-oci-runtime"  # Its words are those of a missing command.
    is_its_own = any(_is_its_own_fault(event.get("message")) for event in failures[:2])
    if is_its_own and not (no_runtime or serves_its_node(pod)):
        return None
    if told:
        known, event = min(told, key=lambda pair: pair[0].vague)
        name = node_name_of(pod)
        on_node = len((cluster.optional(PODS_BY_NODE) or {}).get(name, ()))
        cause = behind(known, event.get("message"), cluster[HOSTS].get(name), on_node)
        return _Stuck(pod, cause, quote_event(event, known))
    if progress and progress["reason"] == "Pulling" and not failures:
        pulling = cluster[MOMENT].age(event_time(progress))
        neighbours = (one for one in cluster[TROUBLED].pending if node_name_of(one) == node_name_of(pod))
        queued = len(by_workload(one for one in neighbours if events_of(cluster).about(one, "Pulling"))) > 1
        slow = pulling >= (_UNEXPLAINED_GRACE if queued else _PULL_GRACE)
        return _Stuck(pod, CAUSES["slow-pull"], quote_event(progress)) if slow else None
    if failures:
        return _Stuck(pod, _UNEXPLAINED, quote_event(failures[0]))
    # With its sandbox there and no Event to go by, it may be pulling a large image.
    if waited < (_PULL_GRACE if holds(pod, "PodReadyToStartContainers") else _UNEXPLAINED_GRACE):
        return None
    state = "in ContainerCreating" if container_statuses(pod) else "Pending, and its kubelet has not reported on it"
    return _Stuck(pod, _UNEXPLAINED, f"{full_name(pod)} is {state}. No Event says why.")


def _not_starting(cluster: Cluster, group: Sequence[_Stuck]) -> Finding:
    pods, known = [stuck.pod for stuck in group], group[0].known
    names = sorted(set(map(node_name_of, pods)))
    vms = filter(None, map(vm_of, pods))
    evidence = list(dict.fromkeys(stuck.evidence for stuck in group[:2]))
    return findings.NOT_STARTING.about(
        subject_of(pods[0]),
        f"{and_others(pods)} {'have' if len(pods) > 1 else 'has'} not started on {listed(names, 3)}"
        f"{cluster[MOMENT].lasting(latest(waiting_since(pods[0]), changed(pods[0], 'Ready')))}: {known.meaning}.",
        evidence=evidence + ([f"The pods are {listed(map(full_name, pods), 10)}."] if len(pods) > 1 else []),
        remedy=remedy_for_pod(known, pods[0]),
        cause=known,
    ).linked(
        also_about=[*map(subject_of, pods[1:]), *vms],
        follows_from=_deeper_causes(known, pods, names),
        explains=links([findings.COMPLAINT], _saying_the_same(cluster, known, names)),
    )


def _saying_the_same(cluster: Cluster, known: Cause, names: Sequence[str]) -> Iterator[Subject]:
    for node in (node for node in cluster.nodes if node.name in names):
        if [one.known.id for one in complaints_of(cluster, node)[:1]] == [known.id]:
            yield node.subject


def _deeper_causes(known: Cause, pods: Sequence[Json], names: Sequence[str]) -> list[Link]:
    of_node: list[str] = [findings.RUNTIME_DOWN.id, findings.KUBELET_FAILING.id, findings.KUBELET_STOPPED.id]
    if known.vague or known.id == "name-reserved":
        of_node += _STARTUP_OF_NODE
    if known.id in (
        "network-agent-down",
        "network-setup",
        "no-address",
        "no-csi-driver",
        "no-network",
        "no-runtime-handler",
    ):
        of_node.append(findings.AGENT_FAILING.id)
    if known.id in ("disk-full", "pull-disk-full"):
        of_node += [findings.PRESSURE.id, findings.DISK.id]
    found = links(of_node, node_subjects(names))
    return found + links((*_STARTUP_OF_POD, "startup-container-create"), map(subject_of, pods))


def _volume_held(cluster: Cluster, group: Sequence[_Stuck], nodes: dict[str, Node]) -> Finding:
    pod, moment = group[0].pod, cluster[MOMENT]
    volume = found["volume"] if (found := CAUSES["multi-attach"].regex.search(group[0].evidence)) else "its volume"
    users = [one for one in _sharing_a_claim(cluster, pod) if node_name_of(one) != node_name_of(pod)]
    attached = [
        str(dig(one, "spec", "nodeName"))
        for one in cluster.optional(ATTACHMENTS) or ()
        if dig(one, "spec", "source", "persistentVolumeName") == volume and dig(one, "status", "attached")
    ]
    holder = next((name for name in (*attached, *map(node_name_of, users)) if name != node_name_of(pod)), None)
    node = nodes.get(holder or "")
    state = "is not Ready" if node and node.down else "is Ready" if node else "is not among the Nodes"
    where = f"{holder}, which {state}" if holder else "another node"
    advice = CAUSES["multi-attach"].advice
    if node and node.down:
        advice = f"Bring {node.name} back. {fencing(cluster, node)}"
    elif users:
        advice = f"End {full_name(users[0])} first. A Deployment with such a volume needs the strategy Recreate."
    elif holder:
        advice = "Read the VolumeAttachment's detachError, and the log of the CSI controller."
    evidence = [
        group[0].evidence,
        *(f"{full_name(one)} on {node_name_of(one)} has the same claim." for one in users[:3]),
    ]
    if not holder and (down := [name for name, one in nodes.items() if one.down]):
        evidence.append(f"No VolumeAttachment shows which. Not Ready: {listed(down)}.")
    subjects = [subject_of(stuck.pod) for stuck in group]
    return findings.VOLUME_HELD.about(
        subjects[0],
        f"{and_others([stuck.pod for stuck in group])} has not started on {node_name_of(pod)}"
        f"{moment.lasting(waiting_since(pod))}: the volume {volume} is still attached to {where}.",
        evidence=evidence,
        remedy=Remedy(advice, command=CAUSES["multi-attach"].command()),
        cause=CAUSES["multi-attach"],
    ).linked(
        also_about=subjects[1:],
        follows_from=being_down([node] if node else []),
        explains=links(["startup-volume-attach"], subjects),
    )


def _sharing_a_claim(cluster: Cluster, pod: Json) -> list[Json]:
    def claims(one: Json) -> set[str]:
        volumes = dig(one, "spec", "volumes", default=())
        return {name for volume in volumes if (name := dig(volume, "persistentVolumeClaim", "claimName"))}

    own = claims(pod)
    neighbours = (one for one in cluster[PODS] if namespace_of(one) == namespace_of(pod) and node_name_of(one))
    return [one for one in neighbours if dig(one, "status", "phase") == "Running" and claims(one) & own]


@check(findings.NOT_STOPPING, needs=[MOMENT, TROUBLED, EVENTS])
def pods_not_stopping(cluster: Cluster) -> Iterator[Finding]:
    moment, nodes = cluster[MOMENT], {node.name: node for node in cluster.nodes}
    alike: dict[tuple[str, bool], list[Json]] = {}
    for pod in cluster[TROUBLED].terminating:
        name = node_name_of(pod)
        overdue = moment.age(deleted(pod)) >= _STOP_GRACE
        if overdue and name and cluster.in_scope(name) and not (name in nodes and nodes[name].down):
            alike.setdefault((name, bool(dig(pod, "metadata", "finalizers"))), []).append(pod)
    for (name, held), pods in alike.items():
        pod = min(pods, key=lambda pod: deleted(pod) or 0)
        finalizers = listed(dig(pod, "metadata", "finalizers", default=()))
        told = [quote_event(event) for event in events_of(cluster).warnings(pod, deleted(pod) or 0)[:1]]
        in_service = name in nodes and not nodes[name].cordoned
        why = f"the finalizer {finalizers} holds it" if held else "its kubelet does not confirm that it has stopped"
        yield findings.NOT_STOPPING.about(
            subject_of(pod),
            f"{full_name(pod)} has been Terminating on {name}{moment.lasting(deleted(pod))}: {why}.",
            evidence=[*told, f"{counted(len(pods), 'pod')} there: {listed(map(full_name, pods), 5)}."],
            remedy=Remedy("Look at that finalizer's controller.", command=kubectl("describe", pod))
            if held
            else remedy_for_pod(CAUSES["does-not-stop"], pod),
            severity="info" if held and in_service else None,
        ).linked(
            follows_from=links(
                ("drain-blocked", "startup-sync-loop-blocked", *findings.NODE_DOWN), [Subject("Node", name)]
            )
        )
