"""Checking the shape of the lists that a team writes."""

from __future__ import annotations

from collections.abc import Sequence

from ...._model.data import Json
from ...._model.errors import NodecareError
from ...._model.options import with_known_keys
from ...._model.text import listed


def checked_entry(label: str, entry: Json, required: Sequence[str], optional: Sequence[str] = ()) -> Json:
    with_known_keys(label, entry, [*required, *optional])
    if missing := [key for key in required if not str(entry.get(key) or "").strip()]:
        raise NodecareError(f"{label} has no {listed(missing)}. Add that.")
    return entry
