"""The members of a tar stream. tarfile alone stops in silence at a damaged header, or at a second archive."""

from __future__ import annotations

import tarfile
from collections.abc import Iterator
from functools import partial
from typing import IO, Any, Callable

_LARGEST_HEADER = 2**20  # With its extensions, which tarfile reads into memory whatever their size.
_MOST_PADDING_BLOCKS = 2**15
_MOST_GLOBAL_FIELDS = 64


def tar_members(stream: IO[bytes]) -> Iterator[tuple[tarfile.TarInfo, Callable[[], Any]]]:
    """Each member, and what opens it. Archives that were joined with cat are read one after another."""
    reading = _Reading(stream)

    class Header(tarfile.TarInfo):
        @classmethod
        def fromtarfile(cls, archive: tarfile.TarFile) -> Any:  # pylint: disable=arguments-renamed
            return reading.header(partial(super().fromtarfile, archive))

    source: Any = reading
    with tarfile.open(fileobj=source, mode="r|", tarinfo=Header, ignore_zeros=True) as archive:
        while (member := archive.next()) is not None:
            if len(archive.pax_headers) > _MOST_GLOBAL_FIELDS:
                raise tarfile.ReadError("its global header has too many fields")
            archive.members.clear()  # type: ignore[attr-defined]
            yield member, partial(archive.extractfile, member)


class _Reading:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._left_for_header: int | None = None  # None outside a header.
        self._padding_blocks = 0  # Since the last member. An archive ends with some.

    def read(self, size: int) -> bytes:
        data = self._stream.read(size)
        if self._left_for_header is not None:
            self._left_for_header -= len(data)
            if self._left_for_header < 0:
                raise tarfile.ReadError(f"a header is larger than {_LARGEST_HEADER // 2**20} MiB")
        return data

    def header(self, parse: Callable[[], tarfile.TarInfo]) -> tarfile.TarInfo:
        if self._left_for_header is not None:
            return parse()  # It follows an extended header, and counts with it.
        self._left_for_header = _LARGEST_HEADER
        try:
            member = parse()
        except RecursionError:
            raise tarfile.ReadError("a header has too many extensions") from None
        except tarfile.HeaderError as error:
            self._require_a_proper_end(error)
            raise
        finally:
            self._left_for_header = None
        self._padding_blocks = 0
        return member

    def _require_a_proper_end(self, error: tarfile.HeaderError) -> None:
        kind = type(error).__name__  # tarfile does not export these classes.
        if kind == "EOFHeaderError":
            self._padding_blocks += 1
            if self._padding_blocks > _MOST_PADDING_BLOCKS:
                raise tarfile.ReadError("it goes on with nothing but zeros")
        elif kind != "EmptyHeaderError" or not self._padding_blocks:
            raise tarfile.ReadError(str(error)) from None
