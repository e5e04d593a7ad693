"""Walking the files of a folder or an archive in one pass, with nothing unpacked to disk."""

from __future__ import annotations

import bz2
import contextlib
import gzip
import io
import lzma
import os
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import IO, Any, Callable

from .._model.encoding import as_utf8
from .folders import files_under
from .tar_reader import tar_members

MOST_FILES = 2_000_000
# Logs and YAML shrink some 10 to 100 times. Small archives are not held to the ratio.
LARGEST_EXPANSION = 500
ALWAYS_ALLOWED_BYTES = 256 * 2**20
ALWAYS_PASSED_BYTES = 16 * 2**30  # What is left out of a tar must still be decompressed to reach the next file.

READ_ERRORS = (OSError, EOFError, tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, NotImplementedError)
ARCHIVE = re.compile(r"\.(?:zip|tar(?:\.[gx]z|\.bz2)?|t[gx]z|tbz2?)(?=/|$)", re.IGNORECASE)
_OTHER_ARCHIVE = re.compile(
    r"\.(?:7z|rar|zst|tzst|lz4|(?:tar\.[gx]z|tgz|zip)\.(?:gpg|part\w*|\d+|a[a-z]))$", re.IGNORECASE
)
_OTHER_ARCHIVE_SIGNS = (b"7z\xbc\xaf", b"Rar!\x1a", b"\x28\xb5\x2f\xfd", b"\x04\x22\x4d\x18")
# Most files of a dump. A file of objects that is really an archive is reported when it fails to parse.
_NO_ARCHIVE = re.compile(r"\.(?:ya?ml|json)$|/logs/[\w.]+\.log$|(?:^|/)(?:proc/(?:\d+|sys)|sys/\w+)/")
_DEEPEST_ARCHIVE = 3
_SMALL_FILE = 2**20
_BUFFER = 2**16  # A peek then shows the whole of a file with one object.
_EXPANDS = f"it expands more than {LARGEST_EXPANSION} times. If you trust it, unpack it and give the folder"
_OTHER_FORM = "it is packed in a form that is not read. Unpack it, or pack it as .tar.gz"
_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ": lzma.open, b"BZh": bz2.open}

OnBroken = Callable[[str, object], None]


class Unfinished(str):
    """Why a file was read only in part."""


@dataclass(frozen=True)
class DumpFile:
    """Valid only until the walk moves on."""

    path: str
    size: int
    opener: Callable[[], Any]

    def open(self) -> io.BufferedReader:
        """The content, decompressed, as UTF-8."""
        return as_utf8(_decompressed(self.opener(), _allowance(self.size)))


def walk(
    path: str, on_broken: OnBroken, stays_closed: Callable[[str], bool] = lambda path: False
) -> Iterator[DumpFile]:
    """Whatever cannot be reached is given to `on_broken`, with the reason.

    An archive for whose path `stays_closed` holds is handed on like any other file.
    """
    if os.path.isdir(path):
        for name, place in files_under(path, on_broken):
            yield from _Unpacker(on_broken, stays_closed).files_of(_on_disk(name, place))
        return
    file = _on_disk(os.path.basename(path), path)
    head = b""
    with contextlib.suppress(*READ_ERRORS), _decompressed(file.opener()) as stream:
        head = stream.read(tarfile.BLOCKSIZE)
    if _starts_an_archive(head):
        yield from _Unpacker(on_broken, stays_closed).members(file, "", 1)
    elif _OTHER_ARCHIVE.search(path) or head.startswith(_OTHER_ARCHIVE_SIGNS):
        on_broken(file.path, _OTHER_FORM)
    else:
        yield file


def _on_disk(name: str, path: str) -> DumpFile:
    return DumpFile(name, os.path.getsize(path), partial(open, path, "rb"))


def _starts_an_archive(head: bytes) -> bool:
    with contextlib.suppress(tarfile.HeaderError):
        return head.startswith(b"PK\x03\x04") or bool(tarfile.TarInfo.frombuf(head, "utf-8", "replace"))
    return False


class _Unpacker:
    """An archive and those within it, which share its limits."""

    def __init__(self, on_broken: OnBroken, stays_closed: Callable[[str], bool]) -> None:
        self._on_broken, self._stays_closed = on_broken, stays_closed
        self._allowed = self._count = self._read = self._passed = 0

    def files_of(self, file: DumpFile, depth: int = 1) -> Iterator[DumpFile]:
        name = os.path.basename(file.path)
        if "__MACOSX/" in file.path or name.startswith("._"):
            return
        if self._stays_closed(file.path):
            yield file
        elif _OTHER_ARCHIVE.search(name):
            self._on_broken(file.path, _OTHER_FORM)
        elif ARCHIVE.search(name):
            yield from self._inner(file, depth)
        elif _NO_ARCHIVE.search(file.path):
            yield file
        else:
            yield from self._by_content(file, depth)

    def _by_content(self, file: DumpFile, depth: int) -> Iterator[DumpFile]:
        """Browsers and ticket systems rename archives."""
        with contextlib.ExitStack() as stack:
            try:
                packed = stack.enter_context(file.opener())
                stream = stack.enter_context(_decompressed(packed, _allowance(file.size)))
                head = stream.peek(tarfile.BLOCKSIZE)[: tarfile.BLOCKSIZE]
            except READ_ERRORS as error:
                self._on_broken(file.path, error)
                return
            opened = replace(file, opener=lambda: stream)  # A member of a tar can be opened only once.
            if head.startswith(_OTHER_ARCHIVE_SIGNS):
                self._on_broken(file.path, _OTHER_FORM)
            elif _starts_an_archive(head):
                yield from self._inner(opened, depth)
            else:
                yield opened

    def _inner(self, archive: DumpFile, depth: int) -> Iterator[DumpFile]:
        if depth > _DEEPEST_ARCHIVE:
            self._on_broken(archive.path, f"it lies within {_DEEPEST_ARCHIVE} other archives. Unpack the outer ones")
        else:
            yield from self.members(archive, f"{archive.path}/", depth)

    def members(self, archive: DumpFile, prefix: str, depth: int) -> Iterator[DumpFile]:
        self._allowed = self._allowed or _allowance(archive.size)
        try:
            for member in self._listed(archive, prefix):
                self._count, self._passed = self._count + 1, self._passed + member.size
                if self._count > MOST_FILES or self._passed > max(self._allowed, ALWAYS_PASSED_BYTES):
                    why = f"it holds more than {MOST_FILES:,} files" if self._count > MOST_FILES else _EXPANDS
                    self._on_broken(archive.path, Unfinished(why))
                    return
                if member.size > _SMALL_FILE and self._read + member.size > self._allowed:
                    self._on_broken(member.path, _EXPANDS)
                    continue
                self._read += member.size
                yield from self.files_of(member, depth + 1)
        except (*READ_ERRORS, ValueError, MemoryError) as error:
            self._on_broken(archive.path, Unfinished(f"the archive is damaged or cut short ({error})"))

    def _listed(self, archive: DumpFile, prefix: str) -> Iterator[DumpFile]:
        with archive.opener() as packed, _decompressed(packed) as stream:
            if not stream.peek(2).startswith(b"PK") or stream.peek(262)[257:262] == b"ustar":
                yield from self._tar(stream, prefix)
            elif isinstance(getattr(packed, "raw", None), io.FileIO):
                yield from self._zip(packed, prefix, archive.path)
            else:
                # A zip's table of contents is at its end, and a stream cannot go back.
                with tempfile.SpooledTemporaryFile(32 * 2**20) as copy:
                    shutil.copyfileobj(stream, copy)
                    yield from self._zip(copy._file, prefix, archive.path)

    def _zip(self, packed: IO[bytes], prefix: str, own_path: str) -> Iterator[DumpFile]:
        with zipfile.ZipFile(packed) as archive:
            if min((member.header_offset for member in archive.infolist()), default=0) > 0:
                self._on_broken(own_path, Unfinished("it is several zips joined. Put them in a folder instead"))
            for member in archive.infolist():
                path = prefix + member.filename.replace("\\", "/")
                if member.flag_bits & 1:
                    self._on_broken(path, "it is protected by a password. Unpack the archive and give the folder")
                elif not path.endswith("/"):
                    yield DumpFile(path, member.file_size, partial(archive.open, member))

    def _tar(self, stream: IO[bytes], prefix: str) -> Iterator[DumpFile]:
        for member, opener in tar_members(stream):
            name = os.path.normpath(member.name).lstrip("/")
            if member.isfile():
                yield DumpFile(prefix + name, member.size, opener)
            elif member.issym() and _leaves_the_archive(name, member.linkname):
                self._on_broken(prefix + name, "it is a link to something outside the archive. Pack with: tar -h")


def _leaves_the_archive(name: str, target: str) -> bool:
    """A node's own links are not reported: a sosreport has thousands."""
    place = os.path.normpath(os.path.join(os.path.dirname(name), target))
    return place.startswith(("/", "../")) and not re.search(r"(^|/)(proc|sys|dev|etc|usr|lib|run|var|boot)/", name)


def _allowance(packed_size: int) -> int:
    return max(ALWAYS_ALLOWED_BYTES, packed_size * LARGEST_EXPANSION)


def _decompressed(packed: Any, limit: float = float("inf")) -> io.BufferedReader:
    stream: io.BufferedReader = io.BufferedReader(_Forward(packed), _BUFFER)
    for magic, decompressor in _DECOMPRESSORS.items():
        if stream.peek(len(magic)).startswith(magic):
            return io.BufferedReader(_Forward(decompressor(stream), limit, stream), _BUFFER)
    return stream


class _Forward(io.RawIOBase):
    """A stream that only goes forward, as a member of a streamed tar does, and stops at a limit."""

    def __init__(self, stream: Any, limit: float = float("inf"), beneath: IO[bytes] | None = None) -> None:
        super().__init__()
        self._stream, self._left, self._beneath = stream, limit, beneath

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        # One read at most, so that what precedes a cut in compressed data is still handed on.
        is_unpacked = self._beneath or isinstance(getattr(self._stream, "raw", None), _Forward)
        data = self._stream.read1(len(buffer)) if is_unpacked else self._stream.read(len(buffer))
        self._left -= len(data)
        if self._left < 0:
            raise OSError(_EXPANDS)
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._stream.close()
        if self._beneath:
            self._beneath.close()
        super().close()
