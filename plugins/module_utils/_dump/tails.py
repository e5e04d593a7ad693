"""Keeping the end of a file while something else reads it, since a member of a streamed tar opens only once."""

from __future__ import annotations

import io
from collections import deque
from typing import Any, BinaryIO

_CHUNK = 2**20


class TailKeeper(io.RawIOBase):
    def __init__(self, stream: BinaryIO, size: int) -> None:
        super().__init__()
        self._stream, self._size = stream, size
        self._parts: deque[bytes] = deque()
        self._kept = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        part = self._next(len(buffer))
        buffer[: len(part)] = part
        return len(part)

    def tail(self) -> BinaryIO:
        """Reads on to the end. The result begins with a whole line."""
        while self._next(_CHUNK):
            pass
        kept = b"".join(self._parts)
        return io.BytesIO(kept[-self._size :].partition(b"\n")[2] if len(kept) > self._size else kept)

    def _next(self, count: int) -> bytes:
        part = self._stream.read(count)
        self._parts.append(part)
        self._kept += len(part)
        while self._kept - len(self._parts[0]) > self._size:
            self._kept -= len(self._parts.popleft())
        return part
