"""One pod's way from being seen by the kubelet to running, and how long each stage took."""

from __future__ import annotations

from ..._model.data import Json
from . import symptoms
from .clock import Clock
from .lines import unquoted
from .symptoms import ERROR, MOUNT_TIMEOUT_SECONDS, OWNERSHIP, RETRY_SECONDS, SLOW_SECONDS, Timeout

VERIFIED, MOUNTING, MOUNTED = 1, 2, 3  # A volume's steps.
STAGES = (
    "wait_for_volumes",
    "process_volumes",
    "attach",
    "mount",
    "sandbox",
    "containers",
)
WAIT, PROCESS, ATTACH, MOUNT = STAGES[:4]
_MOST_VOLUMES_NAMED = 5


class Timeline:
    def __init__(self, host: str, run: int, namespace: str, name: str, uid: str) -> None:
        self.host, self.namespace, self.name, self.uid = host, namespace, name, uid
        self.run = run  # The kubelet's run in which it was seen, or last complained of.
        self.seen: float | None = None
        self.estimated = False  # The log has no ADD line, so `seen` is worked back from the first timeout.
        self.readded = False  # A starting kubelet announces all its pods again, running or not.
        self.may_be_a_mirror = False  # Of a static pod that was announced before the log begins.
        self.first_operation: float | None = None
        self.volumes: dict[bytes, int] = {}
        self.last_lines: dict[int, bytes] = {}  # By step. Their times are read only if they stay the last.
        self.sandbox: float | None = None
        self.started: float | None = None
        self.deleted: float | None = None
        self.over = False
        self.timeouts = 0
        self.timeout: Timeout | None = None
        self.timed_out = self.complained = float("-inf")
        self.cause: str | None = None
        self.message = ""
        self.complaints = 0

    def note_start(self, moment: float) -> None:
        """The first container to start is the sandbox. A restarted kubelet also reports those that it finds running."""
        if self.over or (self.readded and not self.volumes):
            return
        if self.sandbox is None:
            self.sandbox = moment
        else:
            self.started, self.over, self.volumes = moment, True, {}

    def note_timeout(self, moment: float, timeout: Timeout) -> None:
        if self.seen is None and self.first_operation is None:
            self.seen, self.estimated = moment - MOUNT_TIMEOUT_SECONDS, True
        # Up to 1.26 or so, each timeout is logged twice.
        self.timeouts += abs(moment - self.timed_out) > 2
        self.timeout, self.timed_out = timeout, moment

    def note_complaint(self, moment: float, cause: str, message: str) -> None:
        if cause != OWNERSHIP or self.cause in (None, ERROR, symptoms.ATTACH):
            self.cause, self.message = cause, message
        if cause != OWNERSHIP:
            self.complaints, self.complained = self.complaints + 1, moment

    def trade_identity(self, other: Timeline) -> None:
        """For two pods of one name in different namespaces, whose volume lines were matched the wrong way round."""
        for field in ("namespace", "seen", "readded", "run"):
            mine = getattr(self, field)
            setattr(self, field, getattr(other, field))
            setattr(other, field, mine)

    def summary(self, clock: Clock, end: float) -> tuple[Json, float]:
        """The pod's entry in the facts, with its times still as numbers, and when it last waited or moved."""
        marks = self._marks(clock)
        reached = max((index for index, mark in enumerate(marks) if mark is not None), default=0)
        trouble = max(self.timed_out, self.complained)
        waiting = self._waiting(marks, reached, end, trouble)
        until = end if waiting else min(trouble, self.deleted or trouble)
        if reached < len(STAGES) and until > (marks[reached] or float("inf")):
            marks[reached + 1] = until
        stages = {
            stage: round(max(0.0, after - before), 3)
            for stage, before, after in zip(STAGES, marks, marks[1:])
            if before is not None and after is not None
        }
        slow = self.timeouts or max(stages.values(), default=0) >= SLOW_SECONDS
        open_stage = STAGES[reached] if reached < len(STAGES) else None
        entry = {
            "namespace": self.namespace,
            "name": self.name,
            "uid": self.uid,
            "node": self.host,
            "state": "started" if self.started else "deleted" if self.deleted else "waiting" if waiting else "unknown",
            "slow_stage": (max(stages, key=lambda stage: stages[stage]) if stages else open_stage) if slow else None,
            "waiting_in": open_stage if waiting else None,
            "wait_for_volumes_seconds": stages.get(WAIT),
            "stages": stages,
            "timeouts": self.timeouts,
            "seen": self.seen,
            "seen_is_estimated": self.estimated,
            "first_volume_operation": self.first_operation,
            "mounted": marks[4] if reached >= 4 else None,
            "started": self.started,
            "after_restart": self.readded,
            "pending_volumes": [] if reached >= 4 else self._pending_volumes(),
            "cause": self.cause,
            "message": self.message,
            "complaints": self.complaints,
        }
        return entry, max(mark for mark in (*marks, trouble) if mark is not None)

    def _marks(self, clock: Clock) -> list[float | None]:
        """The moments between the stages. One that was not reached, or not logged, is None."""
        last = {step: clock.peek(line) for step, line in self.last_lines.items()}
        least = MOUNTED if self.sandbox else min(self.volumes.values(), default=0)
        verified = last.get(VERIFIED, self.first_operation)
        attached = last.get(MOUNTING, verified) if least >= MOUNTING else None
        mounted = last.get(MOUNTED) if least >= MOUNTED else None
        if not self.sandbox and self.timeout:
            if self.first_operation is None and (self.cause or not self._untouched(self.timeout)):
                # An excerpt without the volume lines, about a pod that did get some of its volumes.
                return [None, None, self.seen, None if self.cause == symptoms.ATTACH else self.seen, None, None, None]
            if mounted and self.timed_out > mounted + 2:
                mounted = None  # It waits for a volume that the log never mentions.
            if self.timeout.unprocessed and self.timeout.lacks_token and self.timed_out > (verified or 0):
                verified = attached = None
        if self.cause not in (None, symptoms.ATTACH) and attached is None and MOUNTING not in last:
            attached = verified  # At -v=0 the start of a mount is not logged, but its failure is.
        return [self.seen, self.first_operation, verified, attached, mounted, self.sandbox, self.started]

    def _untouched(self, timeout: Timeout) -> bool:
        """A pod that was really seen, and has no volume line, was never reached. In an excerpt only the token tells."""
        return timeout.lacks_token or not (timeout.some_are_mounted or self.estimated)

    def _waiting(self, marks: list[float | None], reached: int, end: float, trouble: float) -> bool:
        """Silence does not mean waiting: finished pods, pods without volumes and quiet log levels are silent too."""
        if self.over:
            return False
        if end - trouble <= RETRY_SECONDS and (marks[reached] or trouble) <= trouble:
            return True
        if self.may_be_a_mirror and self.first_operation is None:
            return False
        start = marks[reached]
        return not self.readded and self.seen is not None and end - (start or 0) <= MOUNT_TIMEOUT_SECONDS + 15

    def _pending_volumes(self) -> list[str]:
        pending = [unquoted(name) for name, step in self.volumes.items() if step < MOUNTED]
        return sorted(self.timeout.unmounted if self.timeout else pending)[:_MOST_VOLUMES_NAMED]
