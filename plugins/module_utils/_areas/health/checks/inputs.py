"""What the health checks read: a fixed number of lists, however many nodes there are."""

from __future__ import annotations

import json
from dataclasses import dataclass

from ...._domain.machines import CAPI_HEALTH_CHECK, HEALTH_CHECK, all_machines, node_of
from ...._domain.messages.pods import MULTI_ATTACH
from ...._domain.observation import PODS, Cluster, Input, Observer, listing
from ...._domain.pools.generators import KUBELET_CONFIG, RUNTIME_CONFIG
from ...._domain.scheduling.demands import Demands
from ...._domain.scheduling.occupancy import Occupancy
from ...._kube.events import event_time
from ...._kube.kinds import DAEMON_SET, EVENT, LEASE, VIRTUAL_MACHINE_INSTANCE
from ...._kube.objects import condition, is_finished, is_terminating, name_of, parse_time
from ...._kube.pods import by_workload, is_daemon, node_name_of
from ...._kube.source import Captured
from ...._model.data import Json, dig
from ...._model.errors import Unavailable
from ..model import captures, kinds
from ..model.ages import HOUR, MINUTE, Moment, changed, created, is_false, latest
from ..model.claimed_names import SERVICE_ADDRESSES
from ..model.events import Events
from ..model.facts import HEALTH_FACT
from ..model.fit import Misfit, misfits_of
from ..model.hosts import Host, hosts_of
from ..model.pasted import Pasted
from ..model.pods import phase, waiting_since
from ..model.requests import CSR, SERVING, Request, kubelet_requests, outstanding

_MOST_EXPLAINED = 100  # Workloads. Each costs a pass over all nodes.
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


def _misfits(observer: Observer) -> dict[tuple[str, str], list[Misfit]]:
    """By workload, for its pod that has waited longest. This may read all volumes, so fresh pods are left out."""
    unplaced = (pod for pod in observer[TROUBLED].pending if not node_name_of(pod))
    waiting = [pod for pod in unplaced if observer[MOMENT].age(waiting_since(pod)) >= MINUTE]
    if not waiting:
        return {}
    occupancy = Occupancy(observer.nodes, observer[PODS], Demands(observer.source))
    workloads = list(by_workload(sorted(waiting, key=lambda pod: waiting_since(pod) or 0)).items())
    return {workload: misfits_of(pods[0], occupancy) for workload, pods in workloads[:_MOST_EXPLAINED]}


def _attachments(observer: Observer) -> list[Json]:
    wanted = any(MULTI_ATTACH.regex.search(str(event.get("message"))) for event in observer[EVENTS])
    return observer.source.list(kinds.ATTACHMENT) if wanted else []


def _hosts(observer: Observer) -> dict[str, Host]:
    facts = {name: facts[HEALTH_FACT] for name, facts in observer.facts.items() if facts.get(HEALTH_FACT)}
    return hosts_of(observer.nodes, facts, [file for one in captures.ALL for file in observer.source.captured(one)])


def _pasted(observer: Observer) -> list[Captured[Pasted]]:
    """The loose files of a sosreport are its own, and their facts are read with the rest of it."""
    files = observer.source.captured(captures.LOOSE_TEXT)
    return [Captured(file.path, None, file.value.pasted) for file in files if not file.node]


def _server_version(observer: Observer) -> str:
    try:
        return str(json.loads(observer.source.text("/version"))["gitVersion"])
    except (ValueError, KeyError):
        raise Unavailable("The API server does not say its version.") from None


def _waiting_requests(observer: Observer) -> dict[tuple[str, str], list[Request]]:
    return outstanding(kubelet_requests(observer[CSRS]))


def _services(observer: Observer) -> list[Json]:
    """A serving request of a node with no Machine must not name one."""
    with_a_machine = {node_of(machine) for machine in all_machines(observer)}
    wanted = any(signer == SERVING and node not in with_a_machine for node, signer in observer[WAITING_REQUESTS])
    return observer.source.list(SERVICE_ADDRESSES) if wanted else []


def events_of(cluster: Cluster) -> Events:
    return cluster.optional(EVENTS) or Events()


def node_events_of(cluster: Cluster) -> Events:
    return cluster.optional(NODE_EVENTS) or Events()


TROUBLED = Input(_troubled)
NODE_EVENTS = Input(lambda observer: Events(observer.source.list(EVENT, fields="involvedObject.kind=Node")))
EVENTS = Input(_other_events)
MOMENT = Input(_moment)
MISFITS = Input(_misfits)
HOSTS = Input(_hosts)
PASTED = Input(_pasted)
CSRS = listing(CSR)
WAITING_REQUESTS = Input(_waiting_requests)
SERVICES = Input(_services)
LEASES = Input(lambda observer: {name_of(one): one for one in observer.source.list(LEASE, "kube-node-lease")})
SERVER_VERSION = Input(_server_version)
LEAVING = Input(lambda observer: {node_of(one): one for one in all_machines(observer) if is_terminating(one)})
DAEMON_SETS = listing(DAEMON_SET)
ATTACHMENTS = Input(_attachments)
VMS = listing(VIRTUAL_MACHINE_INSTANCE)
MIGRATIONS = listing(kinds.MIGRATION)
NODE_CLAIMS = listing(kinds.NODE_CLAIM)
HEALTH_CHECKS = (listing(HEALTH_CHECK), listing(CAPI_HEALTH_CHECK))
GENERATING_CONFIGS = (listing(KUBELET_CONFIG), listing(RUNTIME_CONFIG))
CLUSTER_OPERATORS = listing(kinds.CLUSTER_OPERATOR)
OS_BUILDS = listing(kinds.OS_BUILD)
TUNED_PROFILES = listing(kinds.TUNED_PROFILE)
NETWORK_POLICIES = listing(kinds.NETWORK_POLICY)
