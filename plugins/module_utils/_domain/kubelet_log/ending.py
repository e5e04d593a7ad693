"""What the end of a kubelet's or runtime's log says: whether it has died, and what it keeps complaining of."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..._model.cause import Topic
from ..._model.data import Json
from ..causes.catalogue import CAUSES, recognise
from ..causes.quoting import excerpt
from .clock import Clock
from .lines import Entry

TAIL_BYTES = 2**18
_TOPICS = (Topic.STARTUP, Topic.NODE, Topic.KERNEL)
_MOST_COMPLAINTS = 150
_MOST_UNKNOWN = 20
_SURVIVED_SECONDS = 120  # A process that goes on logging for this long after a fatal line is a new, healthy one.
_RECENT_SECONDS = 600
_RETRY_SECONDS = 30  # systemd has started it again by then.

_FATAL = (
    rb'"command failed"|failed to run Kubelet|Failed to start (?:ContainerManager|cAdvisor)|\bF\d{4} \d\d:|level=fatal'
    rb"|[Ff]ailed to (?:load|validate|parse) [Kk]ubelet (?:config|flag)|(?:^|\]: )(?:panic: |Error: |containerd: )"
    rb"|(?:kubelet|containerd|crio)\.service: Failed at step EXEC"
)
_EXITED = rb"kubelet\.service: Main process exited, code=exited, status=(?:1|2|203)/"
_SOUND = rb"Starting kubelet main sync loop|containerd successfully booted|Started (?:crio\.service|Container Runtime)"
_STOPPED = rb"systemd\[1\]: Stopped (?:kubelet|Kubernetes Kubelet)"
_RECOVERED = rb"just became ready|NodeReady"
_COMPLAINT = (
    rb'\b[EW]\d{4} \d\d:|level=error|"err"|kernel: |TLS handshake error|Node became not ready'
    # What is retried without end is often logged as mere information.
    rb'|\d\] "?Failed to |msg="(?:Waiting (?:to|for)|Failed to|Unable to) '
)
# Every kubelet says these as it starts.
_ROUTINE = re.compile(
    rb"invalid capacity 0 on image filesystem|Stats initialization may not have completed|checkpoint is not found"
    rb"|failed to check if we have separate container filesystem|RuntimeConfig from runtime service failed"
    rb"|unable to find data in memory cache|cgroup v1 support is in maintenance"
)
_KINDS = {b"fatal": _FATAL, b"exited": _EXITED, b"sound": _SOUND, b"stopped": _STOPPED, b"recovered": _RECOVERED}
_TELLING = re.compile(b"|".join(b"(?P<%s>%s)" % pair for pair in _KINDS.items()))
_COMPLAINS = re.compile(_COMPLAINT)
_PROGRAM = re.compile(rb" ([\w.@/()-]{1,64})\[\d{1,9}\]: ")
_RUNTIMES = (b"crio", b"containerd", b"dockerd", b"cri-dockerd")
_KUBELETS = (
    b"kubelet",
    b"kubenswrapper",
    b"hyperkube",
    b"k3s",
    b"rke2",
    b"k0s",
    b"systemd",
    b"microk8s",
    b"microshift",
)
_VARYING = re.compile(rb"[\da-f]*\d[\da-f]*")


@dataclass
class _ProgramLog:
    """Of one program on one host."""

    clock: Clock
    ends: float | None = None
    fatal: Json | None = None
    last_fatal: Json | None = None  # Also if it has started again since.
    stopped: bool = False
    complaints: dict[bytes, Json] = field(default_factory=dict)  # By the line less its numbers, the latest last.

    def add(self, line: bytes) -> None:
        moment = self.clock.read(line)
        self.ends = moment or self.ends
        found = _TELLING.search(line)
        kind = found.lastgroup if found else None
        if kind == "fatal" or (kind == "exited" and not (self.fatal and self._since(self.fatal) <= 5)):
            self._died(line)
        elif kind == "stopped":
            self.stopped = True
        elif kind == "sound":
            self.fatal, self.stopped = None, False
        elif kind == "recovered":
            self.complaints.clear()
        elif moment and b"systemd[1]" not in line:
            self.stopped = False
            if self.fatal and moment - (self.fatal["time"] or moment) > _SURVIVED_SECONDS:
                self.fatal = None
        if kind is None and _COMPLAINS.search(line) and not _ROUTINE.search(line):
            self._complained(line)

    def _since(self, fatal: Json) -> float:
        return float((self.ends or 0) - (fatal["time"] or 0))

    def _died(self, line: bytes) -> None:
        # The cause is often on the lines just before, and the fatal one says only that it gives up.
        before = [one for one in self.complaints.values() if (self.ends or 0) - (one["last"] or 0) <= 2]
        self.fatal = {"line": line, "time": self.ends, "before": [one["line"] for one in before[-3:]]}
        self.last_fatal = self.fatal

    def _complained(self, line: bytes) -> None:
        shape = _VARYING.sub(b"", line[:600])
        seen = self.complaints.pop(shape, None) or {"first": self.ends, "count": 0}
        self.complaints[shape] = {**seen, "line": line, "last": self.ends, "count": seen["count"] + 1}
        if len(self.complaints) > _MOST_COMPLAINTS:
            del self.complaints[next(iter(self.complaints))]

    def to_json(self) -> Json:
        last = self.last_fatal
        recent = [one for one in self.complaints.values() if (self.ends or 0) - (one["last"] or 0) <= _RECENT_SECONDS]
        said = _by_cause(recent)
        return {
            "ends": self.ends,
            "stopped": self.stopped,
            "fatal": _last_words(self.fatal) if self.fatal else None,
            "last_fatal": _last_words(last) if last and self._since(last) < _RETRY_SECONDS else None,
            "complaints": [one for one in said if one["id"]],
            "other_complaints": [one for one in said if not one["id"]][-_MOST_UNKNOWN:],
            "last_errors": [excerpt(Entry(one["line"]).text) for one in recent[-3:]],
        }


def _last_words(fatal: Json) -> Json:
    text = Entry(fatal["line"]).text
    known = recognise(text, *_TOPICS)
    # With no usable certificate the kubelet turns to its bootstrap kubeconfig, and dies of the lack of that.
    is_a_symptom = not known or known.vague or known is CAUSES["no-credentials"]
    if is_a_symptom:
        for earlier in (Entry(line).text for line in reversed(fatal["before"])):
            if (cause := recognise(earlier, *_TOPICS)) and not (cause.vague or cause.passing):
                return {
                    "line": f"{excerpt(earlier, cause)} Then: {excerpt(text)}",
                    "id": cause.id,
                    "time": fatal["time"],
                }
    return {"line": excerpt(text, known), "id": known.id if known else None, "time": fatal["time"]}


def _by_cause(complaints: Iterable[Json]) -> list[Json]:
    """A line of no known cause stands alone."""
    found: dict[str, Json] = {}
    for one in complaints:
        text = Entry(one["line"]).text
        known = recognise(text, *_TOPICS)
        key = known.id if known else text
        earlier = found.get(key, {"first": one["first"], "count": 0})
        found[key] = {
            "id": known.id if known else None,
            "line": excerpt(text, known),
            "count": earlier["count"] + one["count"],
            "first": min(filter(None, (earlier["first"], one["first"])), default=None),
            "last": one["last"],
        }
    return list(found.values())


def digest(tail: bytes, program: str = "kubelet", now: float | None = None) -> dict[str, dict[str, Json]]:
    """By host, or "" where the lines name none, and then by "kubelet" or "runtime".

    `program` is whose log it is, for the lines that do not say.
    """
    logs: dict[tuple[str, str], _ProgramLog] = {}
    speakers: dict[bytes, tuple[str, str] | None] = {}
    for line in filter(None, tail.splitlines()):
        named = _PROGRAM.search(line, 0, 400)
        prefix = line[: named.end(1)].rsplit(b" ", 2)[-2] + named[1] if named else b""
        if prefix not in speakers or line.startswith(b"{"):
            speakers[prefix] = _speaker(line, named[1] if named else None, program)
        if speaker := speakers[prefix]:
            if speaker not in logs:
                logs[speaker] = _ProgramLog(Clock(now))
            logs[speaker].add(line)
    hosts: dict[str, dict[str, Json]] = {}
    for (host, name), log in logs.items():
        hosts.setdefault(host, {})[name] = log.to_json()
    return hosts


def _speaker(line: bytes, name: bytes | None, program: str) -> tuple[str, str] | None:
    """A whole journal has other programs too, whose fatal lines are not the node's."""
    host = Entry(line).host if name or line.startswith(b"{") else ""
    if name and name.startswith(b"("):  # A child of systemd that has yet to become the unit's program.
        name = line.partition(b"]: ")[2].partition(b".service")[0]
    if name in _RUNTIMES:
        return host, "runtime"
    return (host, program) if name is None or name.rpartition(b"/")[2].startswith(_KUBELETS) else None


def weight_of(log: Json) -> tuple[float, bool]:
    """Of several logs, the latest counts. But RKE2's journal lacks the reason for which a kubelet died."""
    return (log["ends"] or 0) + (_RETRY_SECONDS if log.get("fatal") else 0), bool(log.get("complaints"))
