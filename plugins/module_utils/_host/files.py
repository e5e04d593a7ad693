"""A node's files: on the node itself, under a root such as /host, or captured in a dump."""

from __future__ import annotations

import io
import os
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import BinaryIO

from .._model.encoding import as_utf8
from .._model.errors import NodecareError


class HostFiles(ABC):
    """Paths are the node's own, without the leading slash. A capture may lack any file."""

    live = False  # True only for the machine that this code runs on, where commands can be asked too.

    @abstractmethod
    def open(self, path: str) -> BinaryIO:
        """Raises OSError like the built-in."""

    @abstractmethod
    def names_in(self, folder: str) -> list[str]:
        """Sorted, and empty where there is no such folder."""

    def open_text(self, path: str) -> BinaryIO:
        """As UTF-8, where `open` gives the very bytes."""
        return self.open(path)

    def read(self, path: str) -> str | None:
        """The file's text without surrounding space, or None where it cannot be read."""
        try:
            with self.open_text(path) as stream:
                content = stream.read()
        except OSError:
            return None
        return content.decode(errors="replace").replace("\r\n", "\n").strip("\0 \t\n")


class RootFiles(HostFiles):
    def __init__(self, root: str = "/") -> None:
        if not os.path.isdir(root):
            raise NodecareError(
                f"The root {root} is not a folder. Give /, or the folder that holds the node's proc and sys."
            )
        self.root = root
        self.live = os.path.realpath(root) == "/"

    def locate(self, path: str) -> str:
        return os.path.join(self.root, path.lstrip("/"))

    def open(self, path: str) -> BinaryIO:
        return open(self.locate(path), "rb")

    def open_text(self, path: str) -> BinaryIO:
        # Any other root may be an unpacked dump.
        return self.open(path) if self.live else as_utf8(self.open(path))

    def names_in(self, folder: str) -> list[str]:
        try:
            return sorted(os.listdir(self.locate(folder)))
        except OSError:
            return []


class CapturedFiles(HostFiles):
    def __init__(self, contents: Mapping[str, bytes]) -> None:
        self._contents = contents

    def open(self, path: str) -> BinaryIO:
        if path.lstrip("/") not in self._contents:
            raise FileNotFoundError(path)
        return io.BytesIO(self._contents[path.lstrip("/")])

    def names_in(self, folder: str) -> list[str]:
        prefix = folder.strip("/") + "/"
        return sorted({path[len(prefix) :].split("/")[0] for path in self._contents if path.startswith(prefix)})
