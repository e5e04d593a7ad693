"""The one way to wait."""

from __future__ import annotations

import time
from collections.abc import Iterator, Set
from typing import Callable


class Waiter:
    """A loop over it runs at once, again after each pause, and a last time when the time is up.

    `pause` is given the longest that it may take. That of a watch ends as soon as anything has changed.
    """

    def __init__(self, seconds: float, pause: Callable[[float], object] = time.sleep, every: float = 0.25) -> None:
        self._seconds, self._pause, self._every = seconds, pause, every
        self._deadline = time.monotonic() + seconds
        self._seen: set[object] = set()
        self._last_news = ""

    def __iter__(self) -> Iterator[None]:
        yield
        while (left := self._deadline - time.monotonic()) > 0:
            self._pause(min(left, self._every))
            yield

    def until(self, done: Callable[[], object]) -> bool:
        """Whether it came true in time."""
        return any(done() for _look in self)

    def start_again_if_new(self, states: Set[object]) -> None:
        """Something that flaps between two states makes no progress, so only a state never seen before counts."""
        if states - self._seen:
            self._seen |= states
            self._deadline = time.monotonic() + self._seconds

    def is_news(self, message: str) -> bool:
        is_news, self._last_news = message != self._last_news, message
        return is_news
