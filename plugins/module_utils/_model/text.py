"""Wording that every area shares."""

from __future__ import annotations

import difflib
from collections.abc import Iterable


def listed(names: Iterable[str], limit: int = 8) -> str:
    """'a, b and c', cut short with a count of the rest."""
    items = list(names)
    if len(items) > limit:
        return f"{', '.join(items[:limit])} and {len(items) - limit} more"
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    for unit, size in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{int(seconds // size)} {unit}"
    return f"{seconds:.0f} s"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """' Did you mean x?' for a likely typing mistake, else nothing."""
    close = difflib.get_close_matches(word, list(choices), n=1)
    return f" Did you mean {close[0]}?" if close else ""


def printable(text: str) -> str:
    """All text for a terminal goes through this, so that the cluster's cannot steer it or forge a line."""
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)
