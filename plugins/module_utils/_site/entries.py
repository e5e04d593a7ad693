"""Checking the shape of the lists that a team writes."""

from __future__ import annotations

from collections.abc import Sequence

from .._data import Json
from .._errors import NodecareError
from .._text import listed, suggestion


def checked_entry(label: str, entry: Json, required: Sequence[str], optional: Sequence[str] = ()) -> Json:
    known = [*required, *optional]
    for key in entry:
        if key not in known:
            raise NodecareError(
                f"{label} has the key {key!r}, but takes only {listed(known, 12)}.{suggestion(key, known)}"
            )
    if missing := [key for key in required if not str(entry.get(key) or "").strip()]:
        raise NodecareError(f"{label} has no {listed(missing)}. Add that.")
    return entry
