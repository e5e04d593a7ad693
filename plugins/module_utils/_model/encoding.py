"""The one place where a file that someone saved becomes UTF-8. PowerShell's redirection writes UTF-16."""

from __future__ import annotations

import io
import json
from typing import Any, BinaryIO, TextIO

_LONGEST_CHARACTER = 4


def as_utf8(stream: Any) -> io.BufferedReader:
    """`stream` must be able to peek. The result has no byte order mark."""
    encoding = json.detect_encoding(stream.peek(4)[:4])
    if encoding == "utf-8":
        return stream  # type: ignore[no-any-return]
    return io.BufferedReader(_Encoded(io.TextIOWrapper(stream, encoding, "replace", newline="")))


def as_text(stream: BinaryIO) -> TextIO:
    """For a stream that has passed `as_utf8`."""
    return io.TextIOWrapper(stream, encoding="utf-8", errors="replace")


def without_marks(text: str) -> str:
    """Pasting, and joining files with cat, leave byte order marks anywhere in a text."""
    return text.replace("\ufeff", "")


class _Encoded(io.RawIOBase):
    def __init__(self, text: io.TextIOWrapper) -> None:
        super().__init__()
        self._text, self._ready = text, b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        ready = self._ready or self._text.read(len(buffer) // _LONGEST_CHARACTER + 1).encode()
        count = min(len(buffer), len(ready))
        buffer[:count], self._ready = ready[:count], ready[count:]
        return count

    def close(self) -> None:
        self._text.close()
        super().close()
