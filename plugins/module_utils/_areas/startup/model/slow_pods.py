"""The pods of a node that are or were slow to start, from its log and from the API, in one form."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ...._domain.kubelet_log import symptoms
from ...._domain.kubelet_log.symptoms import SLOW_SECONDS, Timeout, cause_of, quote
from ...._domain.kubelet_log.timeline import MOUNT, PROCESS, STAGES, WAIT
from ...._kube.objects import event_time, name_of, namespace_of, uid_of
from ...._model.charts import stacked
from ...._model.data import Json
from .pods import is_being_created, is_pending, scheduled_at, waiting_states

# The kubelet sends a repeated Event only every five minutes once its first burst is spent.
_EVENT_SECONDS = 900
_MOST_CHARTED = 12


@dataclass(frozen=True)
class SlowPod:
    namespace: str
    name: str
    stage: str | None  # The slow one, where that is known.
    seconds: float
    waiting: bool
    slow: bool
    source: str
    timeouts: int = 0
    cause: str | None = None
    message: str = ""
    volumes: Sequence[str] = ()
    stages: Mapping[str, float] = field(default_factory=dict)
    estimated: bool = False
    pod: Json | None = None

    @property
    def label(self) -> str:
        return f"{self.namespace}/{self.name}" if self.namespace else self.name

    @property
    def waits_for_the_kubelet(self) -> bool:
        return self.stage == WAIT or (self.stage == PROCESS and not self.cause) or self.cause == symptoms.API


def slow_pods_of(
    entries: Sequence[Json], pods: Sequence[Json], events: Mapping[str, Sequence[Json]], now: float, since: float
) -> list[SlowPod]:
    """Slowest first. Events from before `since` are about a kubelet that has since been restarted."""
    if not entries:
        pods = list(filter(is_pending, pods))
    by_name = {(namespace_of(pod), name_of(pod)): pod for pod in pods}
    by_uid = {uid_of(pod): pod for pod in pods}
    found: dict[tuple[str, str], SlowPod] = {}
    for entry in entries:
        pod = by_uid.get(entry.get("uid") or "-") or by_name.get((entry.get("namespace") or "", entry["name"]))
        delayed = _from_log(entry, pod)
        found.setdefault((delayed.namespace, delayed.name), delayed)
    for pod in filter(is_pending, pods):
        fresh = [
            event for event in events.get(uid_of(pod), ()) if event_time(event) >= max(since, now - _EVENT_SECONDS)
        ]
        told, logged = _from_api(pod, fresh, now), found.get((namespace_of(pod), name_of(pod)))
        if told and not logged:
            found[told.namespace, told.name] = told
        elif told and logged and told.cause and not logged.cause and logged.stage != WAIT:
            found[told.namespace, told.name] = replace(logged, cause=told.cause, message=told.message)
    return sorted(found.values(), key=lambda delayed: (-delayed.seconds, delayed.label))


def stage_chart(slow_pods: Sequence[SlowPod]) -> Json | None:
    rows = [
        (
            delayed.label,
            {stage.replace("_", " "): delayed.stages[stage] for stage in STAGES if stage in delayed.stages},
        )
        if delayed.stages
        else (delayed.label, {"volumes and sandbox": round(delayed.seconds)})
        for delayed in slow_pods[:_MOST_CHARTED]
        if delayed.seconds
    ]
    return stacked("Where each slow pod spent its start", "s", rows) if rows else None


def _from_log(entry: Json, pod: Json | None) -> SlowPod:
    stages = entry.get("stages") or {WAIT: entry.get("wait_for_volumes_seconds") or 0}
    stage = entry.get("slow_stage") or entry.get("waiting_in")
    # A running pod that a restarted kubelet has not yet reached is evidence too, though it is not held up itself.
    gone_on = pod is not None and not is_pending(pod) and not entry.get("after_restart")
    return SlowPod(
        entry.get("namespace") or namespace_of(pod or {}),
        entry["name"],
        stage,
        stages.get(stage or "", 0),
        waiting=entry.get("state") == "waiting" and not gone_on,
        slow=bool(entry.get("slow_stage")),
        source="the kubelet's log",
        timeouts=entry.get("timeouts") or 0,
        cause=entry.get("cause"),
        message=entry.get("message") or "",
        volumes=entry.get("pending_volumes") or (),
        stages=stages,
        estimated=bool(entry.get("seen_is_estimated")),
        pod=pod,
    )


def _from_api(pod: Json, events: Sequence[Json], now: float) -> SlowPod | None:
    # Of a pod that only its Events tell of, it is not known whether it has started since.
    known_until = now if "spec" in pod else max(map(event_time, events), default=0)
    age = known_until - (scheduled_at(pod) or now)
    messages = list(_messages(pod, events))
    cause, message = next(((found, text) for text in messages if (found := cause_of(text))), (None, ""))
    timeout = next(filter(None, map(Timeout.parse, messages)), None)
    if not (timeout or cause or (age >= SLOW_SECONDS and is_being_created(pod))):
        return None
    return SlowPod(
        namespace_of(pod),
        name_of(pod),
        _stage_of(timeout) if timeout and not cause else None,
        age,
        waiting=True,
        slow=age >= SLOW_SECONDS or timeout is not None,
        source="its Events" if timeout or cause else "its status",
        timeouts=sum("unmounted volumes=[" in text for text in messages),
        cause=cause,
        message=quote(message),
        volumes=timeout.unmounted[:5] if timeout else (),
        pod=pod,
    )


def _stage_of(timeout: Timeout) -> str | None:
    if timeout.lacks_token:
        return WAIT
    return MOUNT if timeout.some_are_mounted else None


def _messages(pod: Json, events: Sequence[Json]) -> Iterator[str]:
    """The newest first."""
    yield from (str(state["message"]) for state in waiting_states(pod) if state.get("message"))
    yield from (str(event.get("message")) for event in sorted(events, key=event_time, reverse=True))
