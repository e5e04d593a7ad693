"""An autoscaler that drives a cloud's own node groups, so that only its status and its log tell of them."""

from __future__ import annotations

import shlex
from collections.abc import Iterator

from ...._domain.causes.catalogue import recognise
from ...._domain.causes.quoting import excerpt
from ...._domain.events import Events, quote_event
from ...._domain.observation import Cluster, Input, Observer, check
from ...._kube.kinds import EVENT
from ...._kube.objects import format_time, name_of, namespace_of, subject_of
from ...._model.cause import Topic
from ...._model.findings import Finding, Remedy, Subject
from ...._model.text import counted, duration, listed
from ..model.health import age_of, is_fresh
from ..model.log import Sign
from ..model.status import Condition, parse_status
from .findings import CLUSTER_UNREADY, GROUP_FAILING, SCALE_DOWN_BLOCKED, STATUS_STALE
from .inputs import LOG, UPSTREAM_PODS, UPSTREAM_STATUS, logged

NODE_GROUP = "NodeGroup"
_START_SECONDS = 300


def _fault_of(group: Condition) -> str | None:
    if group.scale_up == "Backoff":
        return "is in Backoff"
    if group.unregistered:
        return f"has {counted(group.unregistered, 'instance')} that never registered (longUnregistered)"
    return "is Unhealthy" if group.health == "Unhealthy" else None


def _read_status_events(observer: Observer) -> Events:
    """Before 1.30, only these have the cloud's reason for a back-off."""
    raw = observer[UPSTREAM_STATUS]
    if raw is None or not any(map(_fault_of, parse_status(raw).groups.values())):
        return Events()
    return Events(observer.source.list(EVENT, namespace_of(raw), fields=f"involvedObject.name={name_of(raw)}"))


_STATUS_EVENTS = Input(_read_status_events, needs=[UPSTREAM_STATUS, EVENT])


@check(SCALE_DOWN_BLOCKED, needs=[UPSTREAM_STATUS, LOG])
def upstream_nodes_kept(cluster: Cluster) -> Iterator[Finding]:
    """With no group objects to reason from, the log is all that says why a node stays."""
    log = cluster.optional(LOG) if cluster.optional(UPSTREAM_STATUS) else None
    present = {node.name for node in cluster.nodes}
    kept = [name for sign, name in (log.seen if log else ()) if sign is Sign.KEPT and name in present]
    if log and kept:
        yield SCALE_DOWN_BLOCKED.about(
            Subject("Node", kept[0]),
            f"The autoscaler cannot remove {listed(kept, 4)}, as a pod keeps it there.",
            evidence=[log.quote(Sign.KEPT, name) for name in kept[:10]],
            remedy=Remedy(Sign.KEPT.value.advice, command=Sign.KEPT.value.command(kept[0])),
            confidence="likely",
        )


@check(CLUSTER_UNREADY, STATUS_STALE, GROUP_FAILING, needs=[UPSTREAM_STATUS, UPSTREAM_PODS, LOG, _STATUS_EVENTS])
def upstream_status(cluster: Cluster) -> Iterator[Finding]:
    raw = cluster[UPSTREAM_STATUS]
    if raw is None:
        return
    status, pods = parse_status(raw), cluster.optional(UPSTREAM_PODS) or []
    show = shlex.join(["kubectl", "-n", namespace_of(raw), "get", "configmap", name_of(raw), "-o", "yaml"])
    # A ConfigMap that was saved by hand may lack its time.
    if not is_fresh(cluster, status) and (cluster.live or status.updated):
        # With no pod, the ConfigMap may be left over from an autoscaler that was removed.
        if status.updated and pods and all(age_of(cluster, pod) > _START_SECONDS for pod in pods):
            yield STATUS_STALE.about(
                subject_of(raw),
                f"The autoscaler last wrote its status {duration(cluster.now - status.updated)} ago.",
                evidence=[
                    f"That was at {format_time(status.updated)}.",
                    *logged(cluster, "", Sign.NO_ACCESS, Sign.NO_RIGHTS),
                ],
                remedy=Remedy(
                    "Read the autoscaler's log.",
                    command=shlex.join(["kubectl", "-n", namespace_of(pods[0]), "logs", name_of(pods[0])]),
                ),
            )
        return
    if status.cluster.health == "Unhealthy":
        down = [node.name for node in cluster.nodes if node.down]
        yield CLUSTER_UNREADY.about(
            subject_of(raw),
            "The autoscaler has stopped, as too many nodes are not Ready or never registered.",
            evidence=["Its status calls the cluster Unhealthy.", *([f"Not Ready: {listed(down)}."] if down else [])],
            remedy=Remedy("Fix or remove those nodes.", command=show),
        )
        return
    for (_namespace, name), group in status.groups.items():
        if state := _fault_of(group):
            events = (cluster.optional(_STATUS_EVENTS) or Events()).warnings(raw)
            told = [event for event in events if name.rpartition("/")[2] in str(event.get("message"))][:1]
            errors = [text for text in (group.error, *(event.get("message") for event in told)) if text]
            logs = logged(cluster, name, Sign.FAILING)
            found = (recognise(text, Topic.MACHINE) for text in (*errors, *logs))
            known = next((one for one in found if one and not one.vague), Sign.FAILING.value)
            why = excerpt(errors[-1]).rstrip(".") if errors and known is Sign.FAILING.value else known.meaning
            yield GROUP_FAILING.about(
                Subject(NODE_GROUP, name),
                f"The node group {name} fails to add nodes, and {state}: {why}.",
                evidence=[
                    f"The autoscaler's status says that it {state}{f': {group.error}' if group.error else '.'}",
                    *map(quote_event, told),
                    *logs,
                ],
                remedy=Remedy(known.advice, command=show),
                cause=known,
            )
