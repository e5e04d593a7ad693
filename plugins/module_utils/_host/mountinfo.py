"""Reading and parsing a mountinfo table. Nothing here touches a mount point, so a dead server cannot hang it."""

from __future__ import annotations

import re
import threading
import time
from typing import NamedTuple

from .._model.errors import Unavailable
from .files import HostFiles

POD_PATH = re.compile(rb"/pods/([\w-]{1,64})/(volumes|volume-subpaths|volumeDevices)/(?:kubernetes\.io~([\w-]+)/)?")
_OCTAL = re.compile(rb"\\([0-3][0-7][0-7])")
_NETWORK_TYPES = (b"nfs", b"cifs", b"smb", b"ceph", b"glusterfs", b"lustre", b"9p", b"fuse.", b"beegfs", b"gpfs")
_STATIC_POD_UID = re.compile(r"[0-9a-f]{32}")


class Mount(NamedTuple):
    """Paths are as the kernel wrote them, with its escapes."""

    id: bytes
    parent: bytes
    device: bytes
    root: bytes
    path: bytes
    tags: bytes  # The options, then the propagation: shared:N, master:N.
    type: bytes
    source: bytes


def unescaped(field: bytes) -> bytes:
    return _OCTAL.sub(lambda digits: bytes([int(digits[1], 8)]), field)


def shown(field: bytes) -> str:
    """As text that survives JSON. A byte that is not UTF-8 is written like \\xff."""
    return unescaped(field).decode(errors="backslashreplace")


def is_network(filesystem: bytes) -> bool:
    """Or FUSE: what they share is a server that can stop answering."""
    return filesystem == b"fuse" or (filesystem.startswith(_NETWORK_TYPES) and filesystem != b"nfsd")


def is_static(uid: str) -> bool:
    """A static pod's UID is a hash, which differs from that of its mirror in the API."""
    return bool(_STATIC_POD_UID.fullmatch(uid))


def parse_mounts(table: bytes) -> list[Mount]:
    """Only a newline ends a line, and only one space a field: a path may hold any other byte, and a source be empty."""
    if b"\n" not in table:
        table = table.replace(b"\r", b"\n")
    mounts, new = [], tuple.__new__
    for line in table.split(b"\n"):
        head, _dash, tail = line.partition(b" - ")
        fields, last = head.lstrip().split(b" ", 5), tail.split(b" ", 2)
        if len(fields) == 6 and len(last) >= 2 and fields[0].isdigit():
            mounts.append(new(Mount, fields + last[:2]))
    return mounts


def read_table(files: HostFiles, pid: str, deadline: float) -> tuple[bytes, bool]:
    """The table, and whether that is all of it. The kernel takes quadratic time to list a stack of mounts."""
    parts: list[bytes] = []
    errors: list[OSError] = []
    late = threading.Event()

    def read() -> None:
        try:
            with files.open_text(f"proc/{pid}/mountinfo") as stream:
                while not late.is_set() and (part := getattr(stream, "read1", stream.read)(2**16)):
                    parts.append(part)
        except OSError as error:
            errors.append(error)

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    reader.join(max(0.0, deadline - time.monotonic()))
    complete = not reader.is_alive()
    late.set()
    if errors:
        raise Unavailable(f"Cannot read proc/{pid}/mountinfo: {errors[0].strerror or 'it was not captured'}.")
    table = b"".join(parts[:])
    return (table, True) if complete else (table[: table.rfind(b"\n") + 1], False)
