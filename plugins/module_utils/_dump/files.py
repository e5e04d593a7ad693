"""Walking the files of a folder or an archive in one pass, with nothing unpacked to disk."""

from __future__ import annotations

import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO, Any, Callable

from .._host.utf8 import as_utf8
from .._model.errors import NodecareError

MOST_FILES = 2_000_000
# Logs and YAML shrink some 10 to 100 times. Small archives are not held to the ratio.
LARGEST_EXPANSION = 500
ALWAYS_ALLOWED_BYTES = 256 * 2**20

READ_ERRORS = (OSError, EOFError, tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, NotImplementedError)
_INNER_ARCHIVE = re.compile(r"(^|/)((sosreport|must-gather)[^/]*\.(tar(\.[gx]z|\.bz2)?|t[gx]z)|sysinfo\.tgz)$")
_DEEPEST_ARCHIVE = 3


class TooLarge(NodecareError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} holds more than {MOST_FILES:,} files or expands more than {LARGEST_EXPANSION} times, "
            "which no real capture does. If you trust it, unpack it and give the folder."
        )


@dataclass(frozen=True)
class DumpFile:
    """Valid only until the walk moves on."""

    path: str
    size: int
    opener: Callable[[], Any]

    def open(self) -> io.BufferedReader:
        """The content, decompressed if it is gzip, as UTF-8."""
        stream: io.BufferedReader = io.BufferedReader(_Forward(self.opener(), self.path))
        if stream.peek(2)[:2] == b"\x1f\x8b":
            stream = io.BufferedReader(
                _Forward(gzip.GzipFile(fileobj=stream), self.path, _allowance(self.size), stream)
            )
        return as_utf8(stream)


def walk(path: str, on_broken: Callable[[str, object], None]) -> Iterator[DumpFile]:
    if os.path.isdir(path):
        files = _folder(path)
    elif zipfile.is_zipfile(path):
        files = _zip(path)
    elif _is_tar(path):
        files = _tar(_on_disk(os.path.basename(path), path), "")
    else:
        files = iter([_on_disk(os.path.basename(path), path)])
    return _with_inner_archives(os.path.basename(path), files, on_broken, 1)


def _is_tar(path: str) -> bool:
    try:
        with tarfile.open(path) as archive:
            return archive.next() is not None
    except READ_ERRORS:
        return False


def _with_inner_archives(
    name: str, files: Iterator[DumpFile], on_broken: Callable[[str, object], None], depth: int
) -> Iterator[DumpFile]:
    try:
        for file in files:
            if "__MACOSX/" in file.path or os.path.basename(file.path).startswith("._"):
                continue
            if _INNER_ARCHIVE.search(file.path) and depth < _DEEPEST_ARCHIVE:
                yield from _with_inner_archives(file.path, _tar(file, f"{file.path}/"), on_broken, depth + 1)
            else:
                yield file
    except READ_ERRORS as error:
        on_broken(name, f"the archive is damaged or cut short ({error})")


def _on_disk(name: str, path: str) -> DumpFile:
    return DumpFile(name, os.path.getsize(path), partial(open, path, "rb"))


def _folder(top: str) -> Iterator[DumpFile]:
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = sorted(name for name in subfolders if name != ".git")
        for name in sorted(names):
            path = os.path.join(folder, name)
            if os.path.isfile(path):
                yield _on_disk(os.path.relpath(path, top), path)


def _zip(path: str) -> Iterator[DumpFile]:
    with zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if len(members) > MOST_FILES or sum(member.file_size for member in members) > _allowance(os.path.getsize(path)):
            raise TooLarge(path)
        if any(member.flag_bits & 1 for member in members):
            raise NodecareError(f"{path} is protected by a password. Unpack it and give the folder.")
        for member in members:
            yield DumpFile(member.filename.replace("\\", "/"), member.file_size, partial(archive.open, member))


def _tar(file: DumpFile, prefix: str) -> Iterator[DumpFile]:
    expanded = count = 0
    with file.opener() as packed, tarfile.open(fileobj=packed, mode="r|*") as archive:
        while (member := archive.next()) is not None:
            archive.members.clear()  # type: ignore[attr-defined]
            expanded, count = expanded + member.size, count + 1
            if count > MOST_FILES or expanded > _allowance(file.size):
                raise TooLarge(file.path)
            if member.isfile():
                path = prefix + os.path.normpath(member.name).lstrip("/")
                yield DumpFile(path, member.size, partial(archive.extractfile, member))


def _allowance(packed_size: int) -> int:
    return max(ALWAYS_ALLOWED_BYTES, packed_size * LARGEST_EXPANSION)


class _Forward(io.RawIOBase):
    """A stream that only goes forward, as a member of a streamed tar does, and stops at a limit."""

    def __init__(self, stream: Any, name: str, limit: float = float("inf"), beneath: IO[bytes] | None = None) -> None:
        super().__init__()
        self._stream, self._name, self._left, self._beneath = stream, name, limit, beneath

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count: int = self._stream.readinto(buffer)
        self._left -= count
        if self._left < 0:
            raise TooLarge(self._name)
        return count

    def close(self) -> None:
        self._stream.close()
        if self._beneath:
            self._beneath.close()
        super().close()
