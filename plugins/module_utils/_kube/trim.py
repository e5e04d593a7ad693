"""Cutting objects down to the fields that are used, so that a large cluster fits in memory.

A shape is True (keep the value), a dict of shapes (keep these keys; applied to each item of a list), or a function.
Trimmed objects share equal parts, so they are read-only.
"""

from __future__ import annotations

import marshal
from collections.abc import Sequence
from typing import Any, Callable

Trim = Callable[[Any], Any]

_MOST_SHARED_VALUES = 20_000


def trimmer(shape: Any) -> Trim:
    if shape is True:
        return lambda value: value
    if callable(shape):
        return shape  # type: ignore[no-any-return]
    steps = [(key, None if part is True else trimmer(part)) for key, part in shape.items()]

    def trim(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: step(value[key]) if step else value[key] for key, step in steps if key in value}
        return [trim(item) for item in value] if isinstance(value, list) else value

    return trim


def shared(shape: Any = True) -> Trim:
    """Like the shape, but equal values are stored once: the pods of one workload are nearly alike."""
    trim = trimmer(shape)
    seen: dict[bytes, Any] = {}

    def share(value: Any) -> Any:
        if len(seen) > _MOST_SHARED_VALUES:
            seen.clear()
        value = trim(value)
        # Version 2 writes no back-references, so equal values give equal bytes.
        return seen.setdefault(marshal.dumps(value, 2), value)

    vars(share)["shape"] = shape
    return share


def with_field(kept: Any, whole: Any, path: Sequence[str]) -> Any:
    """A copy of what was kept that also has this field of the whole object, in each item of a list on the way."""
    if not path:
        return whole
    if isinstance(whole, list):
        items = kept if isinstance(kept, list) and len(kept) == len(whole) else [None] * len(whole)
        return [with_field(item, original, path) for item, original in zip(items, whole)]
    kept = kept or {}
    if not isinstance(whole, dict) or path[0] not in whole:
        return kept
    return {**kept, path[0]: with_field(kept.get(path[0]), whole[path[0]], path[1:])}


def without_applied_copy(annotations: Any) -> Any:
    """kubectl apply keeps a copy of the whole object, secrets included, in one annotation."""
    if not isinstance(annotations, dict):
        return annotations
    return {key: value for key, value in annotations.items() if not key.endswith("/last-applied-configuration")}


def metadata(**more: Any) -> dict[str, Any]:
    """The usual shape of an object's metadata, with additions or replacements."""
    return {
        "name": True,
        "namespace": shared(),
        "uid": True,
        "resourceVersion": True,
        "generation": True,
        "creationTimestamp": True,
        "deletionTimestamp": True,
        "labels": shared(),
        "annotations": shared(without_applied_copy),
        "ownerReferences": shared(),
        **more,
    }
