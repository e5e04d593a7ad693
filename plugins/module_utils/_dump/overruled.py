"""Saying which of two copies in a dump was used."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._model.findings import Skipped
from .._model.text import counted, listed


class Overruled(NamedTuple):
    kind: str
    name: str
    used: str
    ignored: str
    certain: bool  # Otherwise nothing tells which is newer.


def describe_overruled(entries: Sequence[Overruled]) -> Iterator[Skipped]:
    alike: dict[tuple[str, bool], list[Overruled]] = {}
    for entry in entries:
        alike.setdefault((entry.kind, entry.certain), []).append(entry)
    for (kind, certain), group in alike.items():
        names = list(dict.fromkeys(entry.name for entry in group))
        choice = "The newer was used" if certain else "Nothing tells which is newer, so the last one read was used"
        yield Skipped(
            f"The dump has differing copies of {counted(len(names), kind)} ({listed(names, 3)}). {choice}: for "
            f"{group[0].name}, {group[0].used} and not {group[0].ignored}. What only an older snapshot holds still "
            "counts, so give one snapshot if you can."
        )
