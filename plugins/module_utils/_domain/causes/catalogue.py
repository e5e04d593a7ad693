"""The catalogue of causes. Conditions, Events, logs and pasted text all go through it."""

from __future__ import annotations

import contextlib
import signal
from collections.abc import Iterator, Sequence
from functools import cached_property

from ..._model.cause import Cause, Topic
from ..._model.errors import NodecareError
from .compiled import ENTRIES
from .keywords import keywords_of
from .quoting import plain

_SECONDS_FOR_A_SEARCH = 0.5


def _depth(cause: Cause) -> tuple[bool, bool]:
    """A cause comes before its symptoms. The scheduler gives one reason for each node, so none follows from another."""
    return cause.vague, cause.is_a_symptom and cause.topic is not Topic.SCHEDULER


class Ranking:
    """Causes, the most telling first."""

    def __init__(self, causes: Sequence[Cause]) -> None:
        self.causes = sorted(causes, key=_depth)
        for cause in causes:
            lower = (
                [place for place, other in enumerate(self.causes) if other.id in cause.outranks]
                if cause.outranks
                else []
            )
            if lower and lower[0] < self.causes.index(cause):
                self.causes.remove(cause)
                self.causes.insert(lower[0], cause)
        self.by_id = {cause.id: cause for cause in self.causes}

    @cached_property
    def _keywords(self) -> list[tuple[str, int]]:
        return [
            (word.lower(), place)
            for place, cause in enumerate(self.causes)
            if cause.pattern
            for word in cause.keywords or keywords_of(cause.pattern)
        ]

    def candidates(self, lowered: str) -> list[Cause]:
        places = {place for word, place in self._keywords if word in lowered}
        return [self.causes[place] for place in sorted(places)]


class Catalogue:
    """Our own entries, and before them those of the team whose diagnosis is under way."""

    def __init__(self, causes: Sequence[Cause]) -> None:
        self.built_in, self.site = Ranking(causes), Ranking([])

    def __iter__(self) -> Iterator[Cause]:
        return iter((*self.site.causes, *self.built_in.causes))

    def __getitem__(self, cause_id: str) -> Cause:
        return self.site.by_id.get(cause_id) or self.built_in.by_id[cause_id]

    def get(self, cause_id: str | None) -> Cause | None:
        return self.site.by_id.get(cause_id or "") or self.built_in.by_id.get(cause_id or "")

    @contextlib.contextmanager
    def extended(self, causes: Sequence[Cause]) -> Iterator[None]:
        before, self.site = self.site, Ranking(causes)
        try:
            yield
        finally:
            self.site = before


CAUSES = Catalogue([Cause.of(entry) for entry in ENTRIES])


def matches(text: object, *topics: Topic) -> Iterator[Cause]:
    """Every cause that a text shows, the most telling first. With no topic, of all that name a fault."""
    words = plain(text)
    lowered = words.lower()
    if topics != (Topic.SLOW_START,):
        yield from (cause for cause in CAUSES.site.candidates(lowered) if is_found_in_time(cause, words))
    for cause in CAUSES.built_in.candidates(lowered):
        is_wanted = cause.topic in topics if topics else cause.topic is not Topic.SLOW_START
        if is_wanted and cause.regex.search(words):
            yield cause


def recognise(text: object, *topics: Topic) -> Cause | None:
    return next(matches(text, *topics), None)


def recognise_in_a_pod(text: object) -> Cause | None:
    """For what a pod's own program says."""
    return next((cause for cause in matches(text) if not cause.of_the_kubelet), None)


def recognise_again(cause_id: str | None, line: str) -> Cause | None:
    """For a line that was matched on its node, which has none of the team's own entries."""
    return recognise(line, Topic.SITE) or CAUSES.get(cause_id)


def is_found_in_time(cause: Cause, text: str) -> bool:
    """Python has no limit for a search, but it does let a signal end one."""

    def give_up(_signal: int, _frame: object) -> None:
        raise NodecareError(
            f"The cause {cause.id} has a pattern that runs away: one search took over {_SECONDS_FOR_A_SEARCH} s. "
            "Take out repeats inside repeats, as in (a+)+, and bound the others, as in .{0,200}."
        )

    handler = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS_FOR_A_SEARCH)
    try:
        return bool(cause.regex.search(text))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)
