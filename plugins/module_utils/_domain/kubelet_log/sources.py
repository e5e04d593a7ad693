"""Finding a node's kubelet log, in the journal or a file."""

from __future__ import annotations

import glob
import gzip
import io
import os
import shutil
import subprocess
import threading
import time
import zlib
from typing import BinaryIO, cast

from ..._host.files import HostFiles, RootFiles
from ..._model.data import Json
from ..._model.encoding import as_utf8
from ..._model.errors import NodecareError, Unavailable
from .reader import LogReader

STARTUP_FACT = "nodecare_startup"
DEFAULT_TIMEOUT = 120
_JOURNAL_SECONDS = 6 * 3600
# By unit, because the identifier varies: kubelet, kubenswrapper, hyperkube, k3s.
_UNITS = ("kubelet", "k3s", "k3s-agent", "k0sworker", "snap.microk8s.daemon-kubelite")
_LOG_FILES = (
    "sos_commands/*/journalctl_--no-pager_--unit_kubelet*",
    "var/log/kubelet.log",
    "var/lib/rancher/rke2/agent/logs/kubelet.log",
    "sos_commands/logs/journalctl_--no-pager*",
)
_OTHER_PACKING = (b"\xfd7zXZ", b"BZh9", b"PK\x03\x04", b"\x28\xb5\x2f\xfd", b"LPKSHHRH")


def read_startup(files: HostFiles) -> Json:
    """A dump's logs are too large to keep, so they are read as it streams past, and there is nothing to add here."""
    return from_node(files, None, time.monotonic() + DEFAULT_TIMEOUT) if isinstance(files, RootFiles) else {}


def read_stream(stream: BinaryIO, since: float | None = None, deadline: float = float("inf")) -> Json:
    reader = LogReader(since)
    try:
        reader.read(cast(BinaryIO, _UpToTheDamage(stream, reader)), deadline)
    except (gzip.BadGzipFile, zlib.error):
        if not reader.size:
            raise
        reader.complete = False
    return reader.facts()


class _UpToTheDamage:
    """A gzip file that is cut short still gives all that it holds."""

    def __init__(self, stream: BinaryIO, reader: LogReader) -> None:
        self._read, self._reader = getattr(stream, "read1", stream.read), reader

    def read(self, size: int) -> bytes:
        parts, length = [], 0
        try:
            while length < size and (part := self._read(size - length)):
                parts.append(part)
                length += len(part)
        except EOFError:
            self._reader.complete = False
        return b"".join(parts)


def from_node(files: RootFiles, since: float | None, deadline: float) -> Json:
    facts, why = _from_journal(files, since, deadline)
    if facts:
        return facts
    for pattern in _LOG_FILES:
        for path in sorted(glob.glob(os.path.join(glob.escape(files.root), pattern))):
            if os.path.isfile(path) and os.path.getsize(path):
                return from_file(path, since, deadline)
    raise Unavailable(f"No kubelet log was found: {why}. Use become, or give the log's path to pod_startup_facts.")


def from_file(path: str, since: float | None, deadline: float) -> Json:
    try:
        with open(path, "rb") as stream:
            head = stream.peek(8)
            if head.startswith(_OTHER_PACKING):
                raise NodecareError(f"{path} is neither text nor gzip. Unpack it, or export it with journalctl.")
            unpacked = gzip.GzipFile(fileobj=stream) if head.startswith(b"\x1f\x8b") else stream
            return {**read_stream(as_utf8(unpacked), since, deadline), "source": path}
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise NodecareError(f"Cannot read the log {path}: {reason}. Give a kubelet log, as text or gzip.") from None


def _from_journal(files: RootFiles, since: float | None, deadline: float) -> tuple[Json | None, str]:
    """The facts, or why there are none."""
    folders = [files.locate(folder) for folder in ("var/log/journal", "run/log/journal")]
    place = [] if files.live else [f"--directory={folder}" for folder in folders if os.path.isdir(folder)][:1]
    program = shutil.which("journalctl")
    if not program or not (files.live or place):
        return None, "there is no journal to read"
    now = time.time()
    start = since if since is not None else now - _JOURNAL_SECONDS
    units = [f"--unit={unit}" for unit in _UNITS]
    command = [
        program,
        *place,
        *units,
        f"--since=@{int(start)}",
        "--output=short-unix",
        "--no-pager",
        "--quiet",
        "--all",
    ]
    reader = LogReader(since)
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as child:
        timer = threading.Timer(deadline - time.monotonic(), child.kill)
        timer.start()
        try:
            reader.read(cast(io.BufferedReader, child.stdout))
            status = child.wait()
        finally:
            timer.cancel()
            child.kill()
    if reader.size <= 1:
        return None, f"journalctl ended with status {status}" if status else "the journal shows no kubelet entries"
    reader.complete = not status
    return {**reader.facts(now if files.live and not status else None), "source": "the journal"}, ""
