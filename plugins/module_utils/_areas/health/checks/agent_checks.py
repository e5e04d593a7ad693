"""The DaemonSets that give a node its network, storage, devices and VMs."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence

from ...._domain.ages import MINUTE, changed, created
from ...._domain.causes.catalogue import recognise, recognise_in_a_pod
from ...._domain.causes.quoting import excerpt
from ...._domain.events import quote_event, words_of
from ...._domain.observation import PODS_BY_NODE, Cluster, check
from ...._domain.outages import SETTLING, has_settled
from ...._domain.pod_states import (
    describe_state,
    failing_since,
    is_node_agent,
    keeps_crashing,
    last_exit,
    serves_its_node,
    waits_of,
)
from ...._domain.scheduling.constraints import belongs
from ...._domain.troubles import DAEMON_SETS, EVENTS, MOMENT, TROUBLED, VMS, events_of
from ...._kube.nodes import Node
from ...._kube.objects import format_time, full_name, holds, name_of, namespace_of, parse_time, subject_of
from ...._kube.pods import by_workload, is_active, is_daemon, node_name_of, workload_of
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy, Subject
from ...._model.text import listed
from .common import kubectl, links, node_subjects
from .findings import AGENT_FAILING, NOT_STARTING, PRESSURE

_TAKES_VMS = "kubevirt.io/schedulable"
_BUILD_GRACE = 30 * MINUTE  # A driver's pod may compile it first, and others wait for that in an init container.


@check(AGENT_FAILING, needs=[TROUBLED, MOMENT, VMS, EVENTS])
def failing_agents(cluster: Cluster) -> Iterator[Finding]:
    troubled, nodes = cluster[TROUBLED], {node.name: node for node in cluster.nodes}
    failing = [
        pod
        for pod in (*troubled.unready, *troubled.pending)
        if serves_its_node(pod)
        and (name := node_name_of(pod))
        and cluster.in_scope(name)
        and (name not in nodes or has_settled(nodes[name], cluster[MOMENT]))
        and _is_overdue(cluster, pod)
    ]
    for daemon_set, pods in by_workload(failing).items():
        yield _failing(cluster, daemon_set, pods)


def _is_overdue(cluster: Cluster, pod: Json) -> bool:
    moment = cluster[MOMENT]
    reasons = {wait.get("reason") for wait in waits_of(pod)}
    if keeps_crashing(pod):
        return True
    patient = reasons == {"PodInitializing"} or "driver" in name_of(pod).replace("csi-driver", "")
    grace = _BUILD_GRACE if patient and "CrashLoopBackOff" not in reasons else SETTLING
    return moment.age(changed(pod, "Ready") or created(pod)) >= grace


def _failing(cluster: Cluster, subject: Subject, pods: Sequence[Json]) -> Finding:
    pod, names = pods[0], sorted(set(map(node_name_of, pods)))
    warnings = events_of(cluster).warnings(pod)
    evidence = [f"{full_name(one)} on {node_name_of(one)} is {describe_state(one)}." for one in pods[:3]]
    evidence += [
        excerpt(words) for words in (last_exit(pod), *(one.get("message") for one in waits_of(pod)[:1])) if words
    ]
    evidence += map(quote_event, warnings[:2])
    if subject.name == "virt-handler":
        vms = [full_name(vm) for vm in cluster.optional(VMS) or () if dig(vm, "status", "nodeName") in names]
        evidence += [f"Without it, these VMs cannot be migrated or stopped: {listed(vms)}."] if vms else []
    failures = [words_of(event) for event in warnings if event.get("reason") != "Unhealthy"]
    known = next(filter(None, (recognise_in_a_pod(last_exit(pod)), *map(recognise, failures))), None)
    known = known if known and not known.vague else None
    logs = ["kubectl", "-n", namespace_of(pod), "logs", name_of(pod), "--all-containers", "--tail=50"]
    stuck = all(one.get("reason") == "ContainerCreating" for one in waits_of(pod)) and bool(waits_of(pod))
    return AGENT_FAILING.about(
        subject,
        f"{subject.name} has not been Ready on "
        f"{listed(names, 4)}{cluster[MOMENT].lasting(failing_since(pod, events_of(cluster)))}: its "
        f"pod is {describe_state(pod)}{f', because {known.meaning}' if known else ''}.",
        evidence=evidence,
        remedy=Remedy(
            known.advice if known else "Read the pod's log and Events. Other pods on that node depend on it.",
            command=kubectl("describe", pod) if stuck else shlex.join(logs),
        ),
        cause=known,
    ).linked(
        also_about=[*(Subject("Node", name) for name in names), *map(subject_of, pods)],
        follows_from=links([NOT_STARTING], map(subject_of, pods))
        + links(["placement-rollout-incomplete"], [subject])
        + links(["placement-vms-orphaned"] if subject.name == "virt-handler" else [], node_subjects(names)),
    )


@check(AGENT_FAILING, needs=[MOMENT, PODS_BY_NODE])
def silent_vm_handlers(cluster: Cluster) -> Iterator[Finding]:
    """The label also stays false on a node that virt-handler was taken off, so that pod must be there."""
    moment = cluster[MOMENT]
    for node in cluster.nodes:
        if node.labels.get(_TAKES_VMS) != "false" or node.cordoned or not has_settled(node, moment):
            continue
        beat = parse_time(node.annotations.get("kubevirt.io/heartbeat"))
        for pod in (pod for pod in cluster[PODS_BY_NODE].get(node.name, ()) if workload_of(pod).name == "virt-handler"):
            if is_active(pod) and holds(pod, "Ready") and moment.age(changed(pod, "Ready")) >= SETTLING:
                yield AGENT_FAILING.about(
                    node.subject,
                    f"{node.name} takes no VMs: it has {_TAKES_VMS}=false, though its virt-handler is Ready.",
                    evidence=[f"The last heartbeat of {full_name(pod)} is {format_time(beat) if beat else 'unknown'}."],
                    remedy=Remedy(
                        "Read virt-handler's log for why its heartbeat fails, and check the node's clock.",
                        command=kubectl("logs", pod, "--tail=50"),
                    ),
                    severity="warning",
                )


@check(AGENT_FAILING, needs=[MOMENT, DAEMON_SETS, PODS_BY_NODE, EVENTS])
def missing_agents(cluster: Cluster) -> Iterator[Finding]:
    moment = cluster[MOMENT]
    for daemon_set in cluster[DAEMON_SETS]:
        status, template = daemon_set.get("status") or {}, dig(daemon_set, "spec", "template", "spec", default={})
        present = status.get("currentNumberScheduled") or 0
        if present >= (status.get("desiredNumberScheduled") or 0) or not is_node_agent(name_of(daemon_set), template):
            continue
        own = subject_of(daemon_set)
        pods = {
            name: pod
            for name, on_it in cluster[PODS_BY_NODE].items()
            for pod in on_it
            if is_daemon(pod) and workload_of(pod) == own and dig(pod, "status", "phase") != "Failed"
        }
        refusals = events_of(cluster).about(daemon_set, "FailedCreate", after=moment.now - 2 * SETTLING)
        # A rolling update leaves each node without its pod for a moment.
        rolling = (status.get("updatedNumberScheduled") or 0) < present
        fresh = any(moment.age(created(one)) < SETTLING for one in (daemon_set, *pods.values()))
        if "" in pods or len(pods) < present or (not refusals and (rolling or fresh)):
            continue
        bare = [node for node in cluster.nodes if node.name not in pods and _wants(cluster, node, template)]
        if bare:
            yield _missing(daemon_set, bare, refusals)


def _wants(cluster: Cluster, node: Node, template: Json) -> bool:
    return cluster.in_scope(node.name) and has_settled(node, cluster[MOMENT]) and belongs(template, node)


def _missing(daemon_set: Json, nodes: Sequence[Node], refusals: Sequence[Json]) -> Finding:
    status, subjects = daemon_set["status"], [node.subject for node in nodes]
    return AGENT_FAILING.about(
        subject_of(daemon_set),
        f"{name_of(daemon_set)} has no pod on {listed((node.name for node in nodes), 4)}.",
        evidence=[
            f"It has {status.get('currentNumberScheduled') or 0} of {status['desiredNumberScheduled']} pods.",
            *map(quote_event, refusals[:1]),
        ],
        remedy=Remedy(
            "Read the DaemonSet's Events. A quota, a webhook or a security policy may refuse its pods.",
            command=kubectl("describe", daemon_set),
        ),
    ).linked(also_about=subjects, follows_from=links(("placement-vms-orphaned", PRESSURE), subjects))
