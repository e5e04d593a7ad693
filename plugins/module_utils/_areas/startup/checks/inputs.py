"""What the startup checks read, gathered into one Evidence for each node."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ...._domain.kubelet_log.sources import STARTUP_FACT
from ...._domain.kubelet_log.symptoms import MOUNT_TIMEOUT_SECONDS, RETRY_SECONDS, Timeout
from ...._domain.observation import PODS_BY_NODE, Input, Observer
from ...._domain.pools.configs import MACHINE_CONFIG, RELEASE
from ...._domain.pools.pools import POOLS
from ...._kube.client import ApiError
from ...._kube.kinds import CLAIM, EVENT, VOLUME
from ...._kube.objects import condition, event_time, format_time, parse_time, uid_of
from ...._model.data import Json, dig
from ...._model.errors import Unanswered
from ..model import captures
from ..model.captures import Naming, kubelets_in, named
from ..model.evidence import Evidence
from ..model.limits import KUBELET_CONFIGS, find_limits, sample_kubelets
from ..model.mount_facts import MOUNTS_FACT
from ..model.pods import claims_of, is_pending
from ..model.slow_pods import slow_pods_of

_MOST_CLAIMS_READ = 100


def _events(observer: Observer, fields: str) -> list[Json]:
    try:
        return observer.source.list(EVENT, fields=f"involvedObject.kind=Pod,{fields}")
    except ApiError as error:
        raise Unanswered(str(error)) from None


def _warnings(observer: Observer) -> dict[str, list[Json]]:
    """By pod UID. Events are many, so they are listed only if some pod is held up."""
    pods = observer.optional(PODS_BY_NODE)
    if pods is not None and not any(
        is_pending(pod) for node, own in pods.items() if node and observer.in_scope(node) for pod in own
    ):
        return {}
    by_uid: dict[str, list[Json]] = {}
    for event in _events(observer, "type=Warning"):
        by_uid.setdefault(dig(event, "involvedObject", "uid", default=""), []).append(event)
    return by_uid


def _just_deleted(observer: Observer) -> frozenset[str]:
    """The mount table is read before the pods are listed, so a pod that went in between would pass for a leak."""
    recent = (
        event for event in _events(observer, "reason=Killing") if observer.now - event_time(event) < RETRY_SECONDS
    )
    return frozenset(dig(event, "involvedObject", "uid") for event in recent)


WARNINGS = Input(_warnings, needs=[PODS_BY_NODE, EVENT])
_JUST_DELETED = Input(_just_deleted, needs=[EVENT])


def _evidence(observer: Observer) -> list[Evidence]:
    pods = observer.optional(PODS_BY_NODE)
    nodes = {node.name: Evidence(node) for node in observer.nodes}
    naming = Naming([] if observer.live else [*(pods or ()), *_own_names(observer, nodes)], observer.nodes)
    for evidence in nodes.values():
        evidence.mounts = observer.fact(evidence.node, MOUNTS_FACT)
        evidence.log = _own_log(kubelets_in(observer.fact(evidence.node, STARTUP_FACT)), evidence.node.name, naming)
    if not observer.nodes:
        nodes.update({name: Evidence(named(name)) for name in pods or () if name})
    hinted = {} if pods is not None else _pods_in_events(observer)
    nodes.update({name: Evidence(named(name)) for name in hinted if name not in nodes and not observer.nodes})
    settings = _add_captures(observer, nodes, naming)
    pools = {node.name: pool for pool in (observer.optional(POOLS) or {}).values() for node in pool.nodes}
    for name, evidence in nodes.items():
        evidence.pool = pools.get(name)
        evidence.pods = None if pods is None else pods.get(name, [])
        evidence.all_pods_known = pods is not None and not observer.source.partial
    wanted = [evidence for name, evidence in nodes.items() if observer.in_scope(name)]
    for evidence in wanted:
        _add_troubles(observer, evidence, evidence.pods or hinted.get(evidence.node.name, []))
    find_limits(observer, wanted, settings)
    sample_kubelets(observer, wanted)
    return list(nodes.values())


def _own_names(observer: Observer, nodes: dict[str, Evidence]) -> list[str]:
    """What the captures of a dump without Nodes call their nodes."""
    logs = [kubelet for log in observer.source.captured(captures.LOG) for kubelet in kubelets_in(log.value)]
    names = [kubelet["node"] or kubelet["host"].lower() for kubelet in logs]
    return [] if nodes else [*names, *(file.value.node or "" for file in observer.source.captured(captures.METRICS))]


def _own_log(kubelets: list[Json], name: str, naming: Naming) -> Json | None:
    own = [kubelet for kubelet in kubelets if naming.match(kubelet.get("node"), kubelet.get("host")) == name]
    unclaimed = [kubelet for kubelet in kubelets if not naming.match(kubelet.get("node"), kubelet.get("host"))]
    # A machine's host name may be unlike its Node's, and may change as it boots.
    return _latest(own or (unclaimed if len(kubelets) == len(unclaimed) else kubelets if len(kubelets) == 1 else []))


def _latest(kubelets: Iterable[Json | None]) -> Json | None:
    return max(filter(None, kubelets), key=lambda kubelet: kubelet.get("log_ends") or "", default=None)


def _add_captures(observer: Observer, nodes: dict[str, Evidence], naming: Naming) -> dict[str, Json]:
    """Returns the saved configz, by node."""

    def about(captured: Any, *own_names: str | None) -> Evidence:
        name = naming.of(captured, *own_names)
        return nodes.setdefault(name, Evidence(named(name)))

    source = observer.source
    for log in source.captured(captures.LOG):
        for kubelet in kubelets_in(log.value):
            evidence = about(log, kubelet["node"], kubelet["host"])
            evidence.log = _latest([evidence.log, kubelet])
    for table in source.captured(captures.MOUNTS):
        about(table).mounts = table.value
    for stacks in source.captured(captures.STACKS):
        about(stacks).stacks += [stacks.value] if stacks.value else []
    for metrics in source.captured(captures.METRICS):
        if metrics.value.node:
            about(metrics, metrics.value.node).metrics = metrics.value
    return {about(saved).node.name: saved.value for saved in source.captured(captures.CONFIGZ) if saved.value}


def _pods_in_events(observer: Observer) -> dict[str, list[Json]]:
    """Where the Pods cannot be had, sketches of those that timed out, by node."""
    pods: dict[str, list[Json]] = {}
    for events in (observer.optional(WARNINGS) or {}).values():
        timeouts = sorted((event for event in events if Timeout.parse(str(event.get("message")))), key=event_time)
        if timeouts and (host := dig(timeouts[0], "source", "host") or timeouts[0].get("reportingInstance")):
            began = format_time(max(0, event_time(timeouts[0]) - MOUNT_TIMEOUT_SECONDS))
            sketch = {"metadata": timeouts[0]["involvedObject"], "status": {"phase": "Pending", "startTime": began}}
            pods.setdefault(host, []).append(sketch)
    return pods


def _add_troubles(observer: Observer, evidence: Evidence, pods: Sequence[Json]) -> None:
    events = observer.optional(WARNINGS) or {}
    restarts = (dig(evidence.log, "started"), condition(evidence.node.raw, "Ready").get("lastTransitionTime"))
    since = max(filter(None, map(parse_time, restarts)), default=0.0)
    evidence.now = (
        observer.now if observer.live or evidence.node.raw.get("status") else _last_sign(evidence, pods, events)
    )
    logged = dig(evidence.log, "recent_pods", default=[])
    evidence.slow_pods = slow_pods_of(logged, pods, events, evidence.now, since)
    if evidence.unknown_pods:
        evidence.just_deleted = observer.optional(_JUST_DELETED) or frozenset()


def _last_sign(evidence: Evidence, pods: Sequence[Json], events: dict[str, list[Json]]) -> float:
    """Without a Node's heartbeat, loose files are as old as the last thing that they tell of."""
    times = [entry.get("lastTransitionTime") for pod in pods for entry in dig(pod, "status", "conditions", default=[])]
    told = [event_time(event) for pod in pods for event in events.get(uid_of(pod), ())]
    return max(filter(None, [*told, *map(parse_time, [*times, dig(evidence.log, "log_ends")])]), default=0.0)


EVIDENCE = Input(
    _evidence,
    needs=[
        PODS_BY_NODE,
        POOLS,
        captures.LOG,
        captures.MOUNTS,
        captures.STACKS,
        captures.METRICS,
        captures.CONFIGZ,
        WARNINGS,
        _JUST_DELETED,
        RELEASE,
        KUBELET_CONFIGS,
        MACHINE_CONFIG,
    ],
)


def _storage(observer: Observer) -> dict[tuple[str, str], Json]:
    """The PersistentVolume behind each claim of a pod that is held up, by the claim's namespace and name."""
    held_up = [delayed for evidence in observer[EVIDENCE] if not evidence.saturated for delayed in evidence.slow_pods]
    claims = [
        (delayed.namespace, claim)
        for delayed in held_up
        if delayed.waiting and delayed.slow
        for claim in claims_of(delayed.pod).values()
    ]
    volumes = {}
    for namespace, claim in list(dict.fromkeys(claims))[:_MOST_CLAIMS_READ]:
        name = dig(observer.source.get(CLAIM, claim, namespace), "spec", "volumeName")
        if volume := name and observer.source.get(VOLUME, name):
            volumes[namespace, claim] = VOLUME.trimmed(volume, "v1")
    return volumes


STORAGE = Input(_storage, needs=[EVIDENCE, CLAIM, VOLUME])
