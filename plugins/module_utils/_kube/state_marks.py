"""What a named desired state has made of an object: a label if it created it, and the values that it replaced."""

from __future__ import annotations

import json
from typing import Callable

from .._model.data import Json, merged
from .objects import labels_of
from .records import read_record

STATE_LABEL = "nodecare.core/state"
_RECORD = "state.nodecare.core/"
Parts = Callable[[Json], Json]  # What of an object a desired state can name, by name. What is not set is left out.


def was_created_by(state: str, obj: Json) -> bool:
    return labels_of(obj).get(STATE_LABEL) == state


def set_by(state: str, obj: Json, parts: Parts) -> Json:
    """The parts that are still as this state set them, each with the value that it had before."""
    now = parts(obj)
    return {part: entry.get("was") for part, entry in _record(state, obj).items() if entry.get("set") == now.get(part)}


def with_marks(state: str, current: Json | None, patch: Json, parts: Parts) -> Json:
    """The patch, or the new object, with the marks that belong in the same write."""
    before, after = parts(current or {}), parts(merged(current, patch))
    originals, record = set_by(state, current or {}, parts), {}
    for part in {**before, **after, **originals}:
        original = originals.get(part, before.get(part))
        if original != after.get(part):
            record[part] = {"was": original, "set": after.get(part)}
    metadata = dict(patch.get("metadata") or {})
    if record or _record(state, current or {}):
        text = json.dumps(record, sort_keys=True) if record else None
        metadata["annotations"] = {**metadata.get("annotations", {}), _RECORD + state: text}
    if current is None:
        metadata["labels"] = {**metadata.get("labels", {}), STATE_LABEL: state}
    return {**patch, "metadata": metadata} if metadata else patch


def _record(state: str, obj: Json) -> Json:
    entries = read_record(obj, _RECORD + state, {}) or {}
    return {part: entry for part, entry in entries.items() if isinstance(entry, dict)}
