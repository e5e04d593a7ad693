"""Any YAML, built from PyYAML's events: its loader would hold a whole List, and deep nesting would crash it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from .._model.data import Json
from .._model.errors import require_packages
from .fast_yaml import PLACEHOLDER, FastYaml, NeededPart
from .limits import DEEPEST_NESTING, MOST_VALUES, BrokenDocument, check_depth, too_deep, too_many_values
from .text import Text
from .yaml_scalars import AS_IN_JSON, scalar_value

with contextlib.suppress(ImportError):
    import yaml

# Their values are text to Kubernetes, so `gpu: no` and `release: 4.10` stay as they were typed.
_MAPS_OF_TEXT = ("labels", "annotations", "matchLabels", "nodeSelector")


class YamlReader:
    def __init__(self, source: Text, needed_part: NeededPart) -> None:
        require_packages("yaml")
        self._source, self._fast = source, FastYaml(source, needed_part)
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._values = 0

    def entries(self) -> Iterator[tuple[Json, Json | None]]:
        try:
            self._next = getattr(yaml, "CSafeLoader", yaml.SafeLoader)(self._fast).get_event
            while not isinstance(event := self._next(), yaml.StreamEndEvent):
                header: Json = {}
                self._values = 0
                if isinstance(event, yaml.MappingStartEvent):
                    yield from self._document(header, event.anchor)
                    yield header, None
                elif isinstance(event, yaml.SequenceStartEvent):
                    yield from self._items(header)
                    yield header, None
                elif isinstance(event, yaml.ScalarEvent) and isinstance(whole := self._build(event, 0), dict):
                    yield whole, None
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            raise BrokenDocument("it is not valid YAML" + (f" at line {mark.line + 1}" if mark else "")) from None
        self._fast.finish()

    def _document(self, header: Json, anchor: str | None) -> Iterator[tuple[Json, Json | None]]:
        own: set[str] = set()
        while not isinstance(key := self._next(), yaml.MappingEndEvent):
            name = self._key(key, 1)
            if name in ("apiVersion", "kind") and {"apiVersion", "kind"} <= own:
                # The output of a second command was appended with no "---" between.
                yield dict(header), None
                header.clear()
                own, self._values = set(), 0
            own.add(name)
            event = self._next()
            if name == "items" and isinstance(event, yaml.SequenceStartEvent):
                header[name] = []
                yield from self._items(header)
            else:
                self._add(header, key, name, self._build(event, 2, name))
        if anchor:
            self._anchors[anchor] = (header, self._values)

    def _items(self, header: Json) -> Iterator[tuple[Json, Json | None]]:
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            self._source.start_object()
            self._values = 0
            item = self._build(event, 1)
            if isinstance(item, dict):
                yield header, item

    def _build(self, event: Any, depth: int, under: str = "") -> Any:
        event_type, before = type(event), self._values
        self._values += 1
        if depth > DEEPEST_NESTING or before > MOST_VALUES:
            raise too_deep() if depth > DEEPEST_NESTING else too_many_values()
        value: Any
        if event_type is yaml.ScalarEvent:
            value = self._scalar(event)
        elif event_type is yaml.MappingStartEvent:
            value = self._mapping(depth + 1, under in _MAPS_OF_TEXT)
        elif event_type is yaml.SequenceStartEvent:
            value = []
            while not isinstance(item := self._next(), yaml.SequenceEndEvent):
                value.append(self._build(item, depth + 1))
        else:
            return self._alias(event.anchor, depth)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._values - before)
        return value

    def _scalar(self, event: Any) -> Any:
        if event.tag == PLACEHOLDER:
            return self._fast.take(event.value)
        return scalar_value(event.value, event.tag) if event.implicit[0] or event.tag else event.value

    def _mapping(self, depth: int, of_text: bool) -> Json:
        mapping: Json = {}
        while not isinstance(key := self._next(), yaml.MappingEndEvent):
            name = self._key(key, depth)
            value = self._build(event := self._next(), depth, name)
            if of_text and isinstance(value, (int, float)) and not AS_IN_JSON.fullmatch(getattr(event, "value", "0")):
                value = event.value
            self._add(mapping, key, name, value)
        return mapping

    def _key(self, event: Any, depth: int) -> str:
        if not isinstance(event, yaml.ScalarEvent):
            return str(self._build(event, depth))
        if event.anchor:
            self._anchors[event.anchor] = (event.value, 1)
        return event.value

    def _add(self, mapping: Json, key: Any, name: str, value: Any) -> None:
        if name != "<<" or not isinstance(key, yaml.ScalarEvent) or not key.implicit[0]:
            mapping[name] = value
            return
        line = key.start_mark.line + 1  # type: ignore[union-attr]
        for merged in value if isinstance(value, list) else [value]:
            if not isinstance(merged, dict):
                raise BrokenDocument(f"the << at line {line} is not followed by a mapping")
            mapping.update({name: value for name, value in merged.items() if name not in mapping})

    def _alias(self, anchor: str, depth: int) -> Any:
        if anchor not in self._anchors:
            raise BrokenDocument("it uses a YAML alias that it does not define")
        value, size = self._anchors[anchor]
        self._values += size
        if self._values > MOST_VALUES:
            raise BrokenDocument(f"its YAML aliases expand to more than {MOST_VALUES:,} values")
        check_depth(value, depth)
        return value
