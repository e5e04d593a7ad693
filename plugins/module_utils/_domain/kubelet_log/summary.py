"""Reducing a log's timelines to facts of a fixed size."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterable, Sequence

from ..._kube.objects import format_time
from ..._model.data import Json
from .clock import Clock
from .symptoms import RECENT_SECONDS, SLOW_SECONDS
from .timeline import STAGES, WAIT, Timeline

MOST_PODS = 50
_MOST_ALIKE = 8
_TIMES = ("seen", "first_volume_operation", "mounted", "started")
_DEFAULT_QPS = ("5", "50")


class KubeletRun:
    """What a host's log says of its kubelet since that last started."""

    def __init__(self, host: str) -> None:
        self.host = host
        self.number = 0
        self.started: float | None = None
        self.end = 0.0
        self.version = self.node_name = ""
        self.announcing = False  # Its first list of pods from the API server is still to come.
        self.qps: int | None = None
        self.signals: dict[str, Json] = {}
        self.static_pods: set[tuple[str, str]] = set()  # Each one's namespace and name.
        self._pids: set[str] = set()
        self._next_qps: str | None = None
        self._flag_given = False

    def begin(self, moment: float) -> None:
        self.number, self.started, self.announcing, self.signals = self.number + 1, moment, True, {}
        # The FLAG lines are written before the config file is read, so a default there proves nothing.
        given = self._next_qps and (self._flag_given or self._next_qps not in _DEFAULT_QPS)
        self.qps = int(self._next_qps or 0) if given else None
        self._next_qps, self._flag_given = None, False

    def note_flag(self, value: str | None) -> None:
        """Without a value, it is the warning that only a flag that was really given causes."""
        self._next_qps, self._flag_given = value or self._next_qps, self._flag_given or value is None

    def is_new_process(self, pid: str) -> bool:
        """Shows a restart in a log that lacks the line for it."""
        new = bool(pid and self._pids) and pid not in self._pids and not self.announcing
        self._pids.update([pid] if pid else [])
        return new

    def ends_the_name(self, pod_name: str) -> bool:
        """A static pod's name ends with its node's, of which the journal may have only the first word."""
        own = (self.node_name or self.host).lower().partition(".")[0]
        return bool(own) and f"-{own}." in f"{pod_name}."

    def note_signal(self, cause: str, moment: float, message: str) -> None:
        earlier = self.signals.get(cause)
        count = earlier["count"] if earlier and moment - earlier["last"] < RECENT_SECONDS else 0
        self.signals[cause] = {"count": count + 1, "last": moment, "message": message}


class LogSummary:
    def __init__(self, clock: Clock, since: float | None) -> None:
        self._clock, self._since = clock, since or float("-inf")
        self.runs: dict[str, KubeletRun] = {}
        self._slowest: list[Json] = []
        self._least_kept = -1.0
        self._seconds = {stage: array("f") for stage in STAGES}
        self._count = self._slow_count = 0
        self._troubled: dict[str, list[tuple[float, int, Json]]] = {}
        self._prompt: dict[str, list[float]] = {}  # When the latest pods came that did not have to wait.

    def run_of(self, host: str, moment: float) -> KubeletRun:
        run = self.runs.get(host) or self.runs.setdefault(host, KubeletRun(host))
        run.end = max(run.end, moment)
        return run

    def add(self, pod: Timeline) -> None:
        entry, active = pod.summary(self._clock, self.runs[pod.host].end)
        says_nothing = not entry["stages"] or (pod.readded and pod.seen is None)
        if active < self._since or not pod.name or (says_nothing and not (pod.timeouts or pod.cause)):
            return
        if _longest(entry) > self._least_kept:
            self._slowest.append(entry)
        if len(self._slowest) > 4 * MOST_PODS:
            self._slowest = _slowest_first(self._slowest)
            self._least_kept = _longest(self._slowest[-1]) if len(self._slowest) == MOST_PODS else -1
        if not pod.readded:
            self._count, self._slow_count = self._count + 1, self._slow_count + bool(entry["slow_stage"])
            for stage, seconds in entry["stages"].items():
                self._seconds[stage].append(seconds)
        if entry["slow_stage"] or (pod.cause and entry["state"] == "waiting"):
            troubled = self._troubled.setdefault(pod.host, [])
            troubled.append((active, pod.run, entry))
            if len(troubled) > 2000:
                troubled[:] = sorted(troubled, key=lambda item: item[0])[-1000:]
        elif pod.seen and pod.first_operation and not pod.readded and entry["stages"][WAIT] < SLOW_SECONDS / 4:
            self._prompt[pod.host] = [*self._prompt.get(pod.host, [])[-9:], pod.seen]

    def finish(self, followed: Iterable[Timeline], end: float | None) -> Json:
        # A host's name may change as it boots, so the one that logged last comes first.
        runs = sorted((run for run in self.runs.values() if run.end), key=lambda run: -run.end)
        # In a log that several hosts share, the end of only the last one's lines was noted.
        last_line = max((run.end for run in runs), default=0)
        for run in self.runs.values():
            run.end = max(last_line, end or 0)
        for pod in followed:
            self.add(pod)
        return {
            "pods": [_dated(entry) for entry in _slowest_first(self._slowest)],
            "pod_count": self._count,
            "slow_pod_count": self._slow_count,
            "percentiles": {stage: _percentiles(seconds) for stage, seconds in self._seconds.items() if seconds},
            "kubelets": [self._kubelet(run) for run in runs],
        }

    def _kubelet(self, run: KubeletRun) -> Json:
        oldest = max(self._since, run.end - RECENT_SECONDS)
        troubled = self._troubled.get(run.host, [])
        # A backlog does not pass with time, only with a restart or with pods that show it has.
        recent = [
            (active, entry)
            for active, number, entry in troubled
            if number == run.number and (active >= oldest or entry["slow_stage"] == WAIT)
        ]
        alike: dict[tuple[object, ...], list[Json]] = {}
        for entry in _slowest_first([entry for _active, entry in recent], len(recent)):
            alike.setdefault((entry["slow_stage"], entry["cause"], entry["state"] == "waiting"), []).append(entry)
        last_slow = max((active for active, entry in recent if entry["slow_stage"] == WAIT), default=0)
        return {
            "host": run.host,
            "node": run.node_name,
            "version": run.version,
            "starts": run.number,
            "started": format_time(run.started) if run.started else None,
            "log_ends": format_time(run.end),
            "kube_api_qps": run.qps,
            "recent_pods": [_dated(entry) for entries in alike.values() for entry in entries[:_MOST_ALIKE]],
            "recent_slow_waits": sum(entry["slow_stage"] == WAIT for _active, entry in recent),
            "seconds_since_slow_wait": round(run.end - last_slow) if last_slow else None,
            "prompt_pods_since": sum(seen > last_slow for seen in self._prompt.get(run.host, [])),
            "longest_wait_seconds": max((entry["stages"].get(WAIT, 0) for *_rank, entry in troubled), default=0),
            "signals": {
                cause: {**signal, "last": format_time(signal["last"])}
                for cause, signal in run.signals.items()
                if signal["last"] >= oldest
            },
        }


def _slowest_first(entries: Sequence[Json], most: int = MOST_PODS) -> list[Json]:
    """Each pod once, though a restart of the kubelet gives it a second timeline."""
    ordered = sorted(entries, key=_longest, reverse=True)
    unique: dict[object, Json] = {}
    for entry in ordered:
        unique.setdefault(entry["uid"] or (entry["node"], entry["namespace"], entry["name"], entry["seen"]), entry)
    return list(unique.values())[:most]


def _dated(entry: Json) -> Json:
    return {**entry, **{key: format_time(entry[key]) for key in _TIMES if entry[key] is not None}}


def _longest(entry: Json) -> float:
    return float(max(entry["stages"].values(), default=0))


def _percentiles(seconds: Sequence[float]) -> Json:
    ordered = sorted(seconds)
    ranks = {"p50": 0.5, "p90": 0.9, "p99": 0.99, "max": 1}
    return {name: round(ordered[math.ceil(share * len(ordered)) - 1], 3) for name, share in ranks.items()}
