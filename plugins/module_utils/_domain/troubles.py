"""The inputs that say which pods are in trouble, what their Events say, and what time it is."""

from __future__ import annotations

from dataclasses import dataclass

from .._kube.kinds import CSR, DAEMON_SET, EVENT, MIGRATION, VIRTUAL_MACHINE_INSTANCE
from .._kube.objects import condition, event_time, is_finished, is_terminating, parse_time
from .._kube.pods import is_daemon
from .._model.data import Json, dig
from .ages import HOUR, MINUTE, Moment, changed, created, is_false, latest
from .events import Events
from .machines import CAPI_MACHINES, MACHINES, all_machines, node_of
from .observation import PODS, Cluster, Input, Observer, listing
from .pod_states import phase

_HEARTBEAT_SECONDS = 5 * MINUTE


@dataclass(frozen=True)
class Troubled:
    """The few pods that are not simply running, picked in one pass."""

    pending: list[Json]
    failed: list[Json]
    terminating: list[Json]
    unready: list[Json]


def _troubled(observer: Observer) -> Troubled:
    found = Troubled([], [], [], [])
    for pod in observer[PODS]:
        state = phase(pod)
        if is_terminating(pod):
            found.terminating.append(pod)
        elif state == "Pending":
            found.pending.append(pod)
        elif state == "Failed":
            found.failed.append(pod)
        elif is_false(condition(pod, "Ready")) and not is_finished(pod):
            found.unready.append(pod)
    return found


def _other_events(observer: Observer) -> Events:
    """They are many, and a Node's are few, so a live cluster is asked for the rest only if something is wrong."""
    troubled = observer.optional(TROUBLED)
    pod_trouble = troubled and (troubled.pending or troubled.terminating or any(map(is_daemon, troubled.unready)))
    short = any(
        dig(one, "status", "currentNumberScheduled", default=0)
        < dig(one, "status", "desiredNumberScheduled", default=0)
        for one in observer.optional(DAEMON_SETS) or ()
    )
    moving = any(phase(one) != "Succeeded" for one in observer.optional(MIGRATIONS) or ())
    moving = moving or any(phase(one) == "Scheduled" for one in observer.optional(VMS) or ())
    if observer.live and not (
        pod_trouble or short or moving or any(not node_of(one) for one in all_machines(observer))
    ):
        return Events()
    return Events(observer.source.list(EVENT, fields="involvedObject.kind!=Node"))


def _moment(observer: Observer) -> Moment:
    """A dump may not say when it was taken, and a must-gather says only when it ended."""
    if observer.live:
        return Moment(observer.now)
    beats = {node: parse_time(condition(node.raw, "Ready").get("lastHeartbeatTime")) for node in observer.nodes}
    troubled = observer.optional(TROUBLED)
    seen = latest(
        *beats.values(),
        *(changed(node.raw, "Ready") for node in observer.nodes),
        *map(event_time, [*(observer.optional(NODE_EVENTS) or ()), *(observer.optional(EVENTS) or ())]),
        *map(created, [*(troubled.pending + troubled.failed if troubled else ()), *(observer.optional(CSRS) or ())]),
    )
    reporting = any(beat and not node.silent for node, beat in beats.items())
    if observer.now == latest(*beats.values()):
        return Moment(seen or observer.now, certain=reporting)
    if observer.source.partial and reporting and seen:
        return Moment(max(min(observer.now, seen + _HEARTBEAT_SECONDS), observer.now - HOUR))
    return Moment(observer.now)


def events_of(cluster: Cluster) -> Events:
    return cluster.optional(EVENTS) or Events()


def node_events_of(cluster: Cluster) -> Events:
    return cluster.optional(NODE_EVENTS) or Events()


DAEMON_SETS = listing(DAEMON_SET)
VMS = listing(VIRTUAL_MACHINE_INSTANCE)
MIGRATIONS = listing(MIGRATION)
CSRS = listing(CSR)
TROUBLED = Input(_troubled, needs=[PODS])
NODE_EVENTS = Input(
    lambda observer: Events(observer.source.list(EVENT, fields="involvedObject.kind=Node")), needs=[EVENT]
)
EVENTS = Input(_other_events, needs=[TROUBLED, EVENT, DAEMON_SETS, MIGRATIONS, VMS, MACHINES, CAPI_MACHINES])
MOMENT = Input(_moment, needs=[TROUBLED, NODE_EVENTS, EVENTS, CSRS])
LEAVING = Input(
    lambda observer: {node_of(one): one for one in all_machines(observer) if is_terminating(one)},
    needs=[MACHINES, CAPI_MACHINES],
)
