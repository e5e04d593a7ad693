"""JSON values one after another, with a List's items one at a time."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from .._model.data import Json
from .limits import DEEPEST_NESTING, LARGEST_OBJECT, BrokenDocument, check_depth, too_deep
from .text import Text

_SPACE = re.compile(r"\s*")


class JsonReader:
    def __init__(self, source: Text) -> None:
        self._source = source
        self._decode = json.JSONDecoder().raw_decode
        self._buffer = ""
        self._position = self._lines_passed = 0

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
            self._source.start_object()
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
            problem = f"it is not valid JSON: {character!r} is missing at line {self._line_at(self._position)}"
            raise BrokenDocument(problem if found else "it is cut short")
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
                raise too_deep() from None
            except ValueError as error:
                # More text helps only if the fault is in the last line at hand: no JSON token spans lines.
                if self._buffer.find("\n", getattr(error, "pos", len(self._buffer))) >= 0 or not self._fill():
                    line = self._line_at(getattr(error, "pos", self._position))
                    raise BrokenDocument(f"it is cut short or not valid JSON at line {line}") from None
            else:
                # A number that ends with the buffer may go on in the next chunk.
                if end < len(self._buffer) or not self._fill():
                    start, self._position = self._position, end
                    if self._buffer.count("{", start, end) + self._buffer.count("[", start, end) >= DEEPEST_NESTING:
                        check_depth(value)
                    return value

    def _line_at(self, position: int) -> int:
        return self._lines_passed + self._buffer.count("\n", 0, position) + 1

    def _fill(self) -> bool:
        """Doubles what is at hand, since a value that does not fit is parsed again from its start."""
        parts = [self._buffer[self._position :]]
        wanted = len(parts[0])
        while wanted >= 0 and (chunk := self._source.read()):
            parts.append(chunk)
            wanted = min(wanted - len(chunk), LARGEST_OBJECT - sum(map(len, parts)))
        if len(parts) > 1:
            self._lines_passed = self._line_at(self._position) - 1
            self._buffer, self._position = "".join(parts), 0
        return len(parts) > 1
