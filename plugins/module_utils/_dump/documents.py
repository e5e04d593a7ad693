"""Streaming Kubernetes objects out of YAML or JSON text, one List item at a time."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from .._model.data import Json
from .._model.errors import NodecareError

try:
    import yaml

    HAS_YAML = True
except ImportError:
    HAS_YAML = False

LARGEST_OBJECT = 32 * 2**20  # Characters. etcd stores at most 1.5 MiB.
DEEPEST_NESTING = 200
MOST_ALIASED_VALUES = 2_000_000

_CHUNK = 2**20
_SPACE = re.compile(r"[\s\ufeff]*")
_CONSTANTS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,18})(\.\d+(?:[eE][-+]?\d+)?)?")


class BrokenDocument(NodecareError):
    """Its text says where the fault is and never quotes the file, which may hold secrets."""


def read_objects(text: TextIO) -> Iterator[Json]:
    """Every object, and after a List's items the List itself with none, so that an empty one is seen too."""
    source = _Text(text)
    reader = _JsonReader(source) if source.head.lstrip().startswith(("{", "[")) else _YamlReader(source)
    waiting: list[Json] = []
    for header, item in reader.entries():
        source.start_object()
        if item is None:
            yield from (_typed(entry, header) for entry in waiting)
            waiting = []
            yield header
        elif "kind" in item or "kind" in header:
            yield _typed(item, header)
        else:
            waiting.append(item)


def _typed(item: Json, header: Json) -> Json:
    """The API's own lists name the kind once, at the top."""
    if "kind" in item:
        return item
    return {**item, "kind": str(header.get("kind", "")).removesuffix("List"), "apiVersion": header.get("apiVersion")}


def _too_deep() -> BrokenDocument:
    return BrokenDocument(f"it is nested more than {DEEPEST_NESTING} levels deep")


class _Text:
    """Text that refuses to feed one object without end."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self.head = text.read(4096)
        self._unread = self.head
        self._spent = 0

    def start_object(self) -> None:
        self._spent = 0

    def read(self, size: int = _CHUNK, /) -> str:
        if self._spent > LARGEST_OBJECT:
            raise BrokenDocument(f"one object in it is larger than {LARGEST_OBJECT // 2**20} MiB")
        chunk, self._unread = self._unread or self._text.read(size), ""
        self._spent += len(chunk)
        # Joining files with cat leaves byte order marks in the middle.
        return chunk.replace("\ufeff", "")


class _JsonReader:
    def __init__(self, source: _Text) -> None:
        self._source = source
        self._decode = json.JSONDecoder().raw_decode
        self._buffer = ""
        self._position = 0

    def entries(self) -> Iterator[tuple[Json, Json | None]]:
        while opening := self._next_character():
            header: Json = {}
            if opening == "[":
                yield from self._items(header)
            else:
                for _member in self._members("{", "}"):
                    key = str(self._value())
                    self._expect(":")
                    if key == "items" and self._next_character() == "[":
                        header[key] = []
                        yield from self._items(header)
                    else:
                        header[key] = self._value()
            yield header, None

    def _items(self, header: Json) -> Iterator[tuple[Json, Json | None]]:
        for _member in self._members("[", "]"):
            item = self._value()
            if isinstance(item, dict):
                yield header, item

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        while self._next_character() != closing:
            yield
            if self._next_character() != closing:
                self._expect(",")
        self._position += 1

    def _expect(self, character: str) -> None:
        found = self._next_character()
        if found != character:
            raise BrokenDocument(f"it is not valid JSON: {character!r} is missing" if found else "it is cut short")
        self._position += 1

    def _next_character(self) -> str:
        while True:
            self._position = _SPACE.match(self._buffer, self._position).end()  # type: ignore[union-attr]
            if self._position < len(self._buffer) or not self._fill():
                return self._buffer[self._position : self._position + 1]

    def _value(self) -> Any:
        self._next_character()
        while True:
            try:
                value, end = self._decode(self._buffer, self._position)
            except RecursionError:
                raise _too_deep() from None
            except ValueError as error:
                if not self._fill():
                    raise BrokenDocument(f"it is cut short or not valid JSON: {getattr(error, 'msg', '')}") from None
            else:
                # A number that ends with the buffer may go on in the next chunk.
                if end < len(self._buffer) or not self._fill():
                    self._position = end
                    return value

    def _fill(self) -> bool:
        chunk = self._source.read(max(_CHUNK, len(self._buffer) - self._position))
        if chunk:
            self._buffer, self._position = self._buffer[self._position :] + chunk, 0
        return bool(chunk)


class _YamlReader:
    """Builds values straight from the parser's events: PyYAML's loader would hold the whole List."""

    def __init__(self, source: _Text) -> None:
        if not HAS_YAML:
            raise NodecareError("Reading a dump needs a Python package. Run: pip install PyYAML")
        self._source = source
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._values = self._aliased = 0

    def entries(self) -> Iterator[tuple[Json, Json | None]]:
        try:
            self._next = getattr(yaml, "CSafeLoader", yaml.SafeLoader)(self._source).get_event
            while not isinstance(event := self._next(), yaml.StreamEndEvent):
                header: Json = {}
                if isinstance(event, yaml.MappingStartEvent):
                    yield from self._document(header)
                    yield header, None
                elif isinstance(event, yaml.SequenceStartEvent):
                    yield from self._items(header)
                    yield header, None
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            raise BrokenDocument("it is not valid YAML" + (f" at line {mark.line + 1}" if mark else "")) from None

    def _document(self, header: Json) -> Iterator[tuple[Json, Json | None]]:
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            key = str(self._build(event, 1))
            if key == "apiVersion" and key in header and "kind" in header:
                # The output of a second command was appended with no "---" between.
                yield dict(header), None
                header.clear()
            event = self._next()
            if key == "items" and isinstance(event, yaml.SequenceStartEvent):
                header[key] = []
                yield from self._items(header)
            else:
                header[key] = self._build(event, 1)

    def _items(self, header: Json) -> Iterator[tuple[Json, Json | None]]:
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            self._aliased = 0
            item = self._build(event, 2)
            if isinstance(item, dict):
                yield header, item

    def _build(self, event: Any, depth: int) -> Any:
        if depth > DEEPEST_NESTING:
            raise _too_deep()
        event_type, before = type(event), self._values
        self._values += 1
        value: Any
        if event_type is yaml.ScalarEvent:
            value = _plain_scalar(event.value) if event.implicit[0] else event.value
        elif event_type is yaml.MappingStartEvent:
            value = {}
            while not isinstance(key := self._next(), yaml.MappingEndEvent):
                name = key.value if isinstance(key, yaml.ScalarEvent) else str(self._build(key, depth + 1))
                value[name] = self._build(self._next(), depth + 1)
        elif event_type is yaml.SequenceStartEvent:
            value = []
            while not isinstance(item := self._next(), yaml.SequenceEndEvent):
                value.append(self._build(item, depth + 1))
        else:
            return self._alias(event.anchor)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._values - before)
        return value

    def _alias(self, anchor: str) -> Any:
        if anchor not in self._anchors:
            raise BrokenDocument("it uses a YAML alias that it does not define")
        value, size = self._anchors[anchor]
        self._values += size
        self._aliased += size
        if self._aliased > MOST_ALIASED_VALUES:
            raise BrokenDocument(f"its YAML aliases expand to more than {MOST_ALIASED_VALUES:,} values")
        return value


def _plain_scalar(text: str) -> Any:
    """Typed as in JSON: times stay text, as the API gives them."""
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    number = _NUMBER.fullmatch(text)
    if not number:
        return text
    return float(text) if number[1] else int(text)
