"""Many pods of one node that each fail only briefly, so that none of them is ever overdue."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.ages import MINUTE, latest
from ...._domain.causes.catalogue import CAUSES, recognise
from ...._domain.events import count_of, quote_event, words_of
from ...._domain.observation import PODS_BY_NODE, Cluster, check
from ...._domain.outages import up_since
from ...._domain.pod_states import phase
from ...._domain.troubles import EVENTS, MOMENT, NODE_EVENTS, events_of
from ...._kube.nodes import Node
from ...._kube.objects import event_time, full_name, subject_of
from ...._kube.pods import by_workload
from ...._model.cause import Cause, Topic
from ...._model.data import Json
from ...._model.findings import Finding
from ...._model.text import counted
from . import findings
from .boots import has_just_started
from .common import links, remedy_for_pod
from .inputs import HOSTS

_RECENT = 15 * MINUTE
_FEWEST_PODS = 4
_FEWEST_TIMES = 12
_SANDBOXES_LOST = 5
_OF_THE_NODE = (Topic.PULL, Topic.SANDBOX, Topic.VOLUME)
_OF_THE_WORKLOAD = ("pull-unauthorized", "registry-unknown", "multi-attach")
Failures = list[tuple[Json, Json]]  # Pods, each with its Event.


@check(findings.COMPLAINT, needs=[EVENTS, NODE_EVENTS, PODS_BY_NODE, MOMENT, HOSTS])
def repeated_failures(cluster: Cluster) -> Iterator[Finding]:
    events, since = events_of(cluster), cluster[MOMENT].now - _RECENT
    if not any(event_time(event) >= since for event in events):
        return
    for node in cluster.nodes:
        if node.down or not cluster.in_scope(node.name):
            continue
        host = cluster[HOSTS].get(node.name)
        after = latest(since, up_since(node), host.last_start() if host else None) or 0
        told = [
            (pod, event) for pod in cluster[PODS_BY_NODE].get(node.name, ()) for event in events.about(pod, after=after)
        ]
        if lost := _lost_sandboxes(told):
            known = CAUSES[
                "cgroup-drivers-differ" if host and host.fact.get("cgroup_drivers_differ") else "sandboxes-killed"
            ]
            yield _finding(node, known, lost, "error")
            continue
        for known, failures in _shared_causes(told, cluster):
            # A new node's agents are still setting up its network and its volumes.
            if known.topic is Topic.PULL or not has_just_started(cluster, node):
                yield _finding(node, known, failures, "warning")


def _lost_sandboxes(told: Failures) -> Failures:
    """A sandbox that could not be set up is made again too, which is another fault."""
    never_up = {id(pod) for pod, event in told if event.get("reason") == "FailedCreatePodSandBox"}
    lost = [
        (pod, event)
        for pod, event in told
        if event.get("reason") == "SandboxChanged" and count_of(event) >= _SANDBOXES_LOST and id(pod) not in never_up
    ]
    return lost if len(by_workload(pod for pod, _event in lost)) > 1 else []


def _shared_causes(told: Failures, cluster: Cluster) -> Iterator[tuple[Cause, Failures]]:
    by_cause: dict[Cause, Failures] = {}
    for pod, event in told:
        known = recognise(words_of(event), *_OF_THE_NODE) if event.get("type") == "Warning" else None
        if known and not known.vague and known.id not in _OF_THE_WORKLOAD:
            by_cause.setdefault(known, []).append((pod, event))
    for known, failures in by_cause.items():
        pods = {id(pod): pod for pod, _event in failures}.values()
        is_frequent = len(pods) >= _FEWEST_PODS and sum(count_of(event) for _pod, event in failures) >= _FEWEST_TIMES
        times = [event_time(event) for _pod, event in failures]
        goes_on = cluster[MOMENT].age(max(times)) < 2 * MINUTE and any(phase(pod) == "Pending" for pod in pods)
        if is_frequent and goes_on and (not known.passing or max(times) - min(times) >= 5 * MINUTE):
            yield known, failures


def _finding(node: Node, known: Cause, failures: Failures, severity: str) -> Finding:
    pods = list({id(pod): pod for pod, _event in failures}.values())
    subjects = list(map(subject_of, pods))
    finding = findings.COMPLAINT.about(
        node.subject,
        f"On {node.name}, {counted(len(pods), 'pod')} keep failing: {known.meaning}.",
        evidence=[f"{full_name(pod)}: {quote_event(event, known)}" for pod, event in failures[:3]],
        remedy=remedy_for_pod(known, pods[0]),
        severity=severity,
        cause=known,
    )
    if severity == "error":
        return finding.linked(
            explains=links([findings.AGENT_FAILING, findings.STATIC_POD, findings.CONTROLLER_FAILING], subjects)
        )
    return finding.linked(follows_from=links([findings.NOT_STARTING, findings.AGENT_FAILING], subjects))
