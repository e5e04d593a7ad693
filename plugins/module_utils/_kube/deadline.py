"""A total time limit for a blocking call. A socket's own timeout starts again with every byte that arrives."""

from __future__ import annotations

import threading
import time
from concurrent.futures import Future, wait
from typing import Callable, TypeVar

T = TypeVar("T")

_TICK_SECONDS = 1.0


class Overdue(Exception):
    """The call is still running. It is left to end with the process."""


def in_background(call: Callable[[], T]) -> Future[T]:
    outcome: Future[T] = Future()

    def work() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    # An executor's threads would be joined when Python exits.
    threading.Thread(target=work, daemon=True).start()
    return outcome


def finish_by(deadline: float, call: Callable[[], T], on_tick: Callable[[], None] = lambda: None) -> T:
    """`deadline` is a time.monotonic() value. `on_tick` runs in the caller's thread for each second of waiting."""
    outcome = in_background(call)
    while not wait([outcome], min(_TICK_SECONDS, max(0, deadline - time.monotonic()))).done:
        if time.monotonic() >= deadline:
            raise Overdue
        on_tick()
    return outcome.result()


class Waiting:
    """Says, every few seconds, that something is still being waited for."""

    EVERY_SECONDS = 5.0

    def __init__(self, what: str, progress: Callable[[str], None]) -> None:
        self._what, self._progress = what, progress
        self._reported = 0.0

    def since(self, started: float) -> None:
        now = time.monotonic()
        if now - max(started, self._reported) >= self.EVERY_SECONDS:
            self._reported = now
            self._progress(f"waiting for {self._what} ({now - started:.0f} s)")
