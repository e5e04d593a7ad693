"""Small helpers for plain JSON data."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

Json = dict[str, Any]


def dig(data: Any, *path: str, default: Any = None) -> Any:
    """The value at a path of keys, or the default where any step is missing or null."""
    for key in path:
        if not isinstance(data, dict):
            return default
        data = data.get(key)
    return default if data is None else data


def without_none(data: Mapping[str, Any]) -> Json:
    return {key: value for key, value in data.items() if value is not None}


def merged(current: Any, patch: Any) -> Any:
    """What a JSON merge patch (RFC 7386) makes of a value."""
    if not isinstance(patch, dict):
        return patch
    result = dict(current) if isinstance(current, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = merged(result.get(key), value)
    return result


def replacing_patch(current: Any, wanted: Any) -> Any:
    """A merge patch that leaves exactly `wanted`: keys that it lacks are nulled."""
    if not isinstance(current, dict) or not isinstance(wanted, dict):
        return wanted
    patch: Json = {key: None for key in current if key not in wanted}
    patch.update({key: replacing_patch(current.get(key), value) for key, value in wanted.items()})
    return patch


def touched_by(data: Any, patch: Any) -> Any:
    """Only the parts of `data` that a merge patch names."""
    if not isinstance(data, dict) or not isinstance(patch, dict):
        return data
    return {key: touched_by(data[key], value) for key, value in patch.items() if key in data}
