"""Our own dataclasses to JSON and back, by their annotations."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cache
from typing import Any, Callable, ClassVar, TypeVar, cast, get_args, get_origin, get_type_hints

from .data import Json

R = TypeVar("R", bound="Record")


class Record:
    """A base for dataclasses. Unknown keys are ignored, and a field that the data lacks has its default."""

    KEEPS_NULLS: ClassVar[bool] = False

    def to_json(self) -> Json:
        values = ((field.name, getattr(self, field.name)) for field in dataclasses.fields(self))  # type: ignore[arg-type]
        return {name: _encoded(value) for name, value in values if value is not None or self.KEEPS_NULLS}

    @classmethod
    def from_json(cls: type[R], data: Json) -> R:
        decoders = _decoders(cast(Any, cls))
        return cls(**{name: decode(data[name]) for name, decode in decoders.items() if name in data})


def _encoded(value: Any) -> Any:
    if isinstance(value, Record):
        return value.to_json()
    if isinstance(value, Enum):
        return value.value
    return [_encoded(item) for item in value] if isinstance(value, (list, tuple)) else value


@cache
def _decoders(record: Any) -> Mapping[str, Callable[[Any], Any]]:
    hints = get_type_hints(record)
    return {field.name: _decoder(hints[field.name]) for field in dataclasses.fields(record)}


def _decoder(hint: Any) -> Callable[[Any], Any]:
    parts = get_args(hint)
    if type(None) in parts:
        decode = _decoder(parts[0])
        return lambda value: None if value is None else decode(value)
    if get_origin(hint) in (tuple, Sequence):
        decode, container = _decoder(parts[0]), tuple if get_origin(hint) is tuple else list
        return lambda value: container(map(decode, value))
    if not parts and isinstance(hint, type) and issubclass(hint, (Record, Enum)):
        return hint.from_json if issubclass(hint, Record) else hint
    return lambda value: value
