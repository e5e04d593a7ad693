"""The running kubelet, as /proc shows it."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Sequence

from ..._host.files import HostFiles, RootFiles

_EMBEDDING = ("k3s-agent", "k3s-server", "kubelite")  # These run the kubelet inside themselves.


class Kubelet:
    def __init__(self, pid: str, arguments: Sequence[str], status: Sequence[str]) -> None:
        self.pid = pid
        self.flags = flags_in(arguments[1:])
        self.embedded = os.path.basename(arguments[0]) not in ("kubelet", "hyperkube") if arguments else False
        self.parent = status[1] if len(status) > 1 else ""
        self.start_ticks = status[19] if len(status) > 19 else ""
        self.identity = f"{pid} {self.start_ticks}".strip()  # Pids come again.


def flags_in(arguments: Sequence[str]) -> dict[str, str]:
    """By name without the dashes. Of a repeated flag, the last one counts."""
    flags = {}
    for argument, following in zip(arguments, [*arguments[1:], "-"]):
        if argument.startswith("--"):
            name, sign, value = argument[2:].partition("=")
            flags[name.replace("_", "-")] = value if sign else "true" if following.startswith("-") else following
    return flags


def find_kubelet(files: HostFiles) -> Kubelet | None:
    found = []
    for pid in filter(str.isdecimal, files.names_in("proc")):
        name = files.read(f"proc/{pid}/comm")
        # Reading the command line of a process that hangs in the kernel can hang too, so the name is asked first.
        if name not in ("kubelet", "hyperkube", *_EMBEDDING, None):
            continue
        line = files.read(f"proc/{pid}/cmdline")
        arguments = (line.split("\0") if "\0" in line else line.split()) if line else []
        program = name or os.path.basename("".join(arguments[:1]))
        if program in ("kubelet", *_EMBEDDING) or (program == "hyperkube" and "kubelet" in arguments[:2]):
            status = (files.read(f"proc/{pid}/stat") or "").rpartition(")")[2].split()
            found += [] if status[:1] == ["Z"] else [Kubelet(pid, arguments, status)]
    # A pod may run a kubelet of its own. The node's is the one that systemd started.
    return min(found, key=lambda kubelet: (kubelet.parent != "1", int(kubelet.pid)), default=None)


def edited_since_start(files: HostFiles, kubelet: Kubelet | None, path: str) -> bool:
    """The kubelet reads its config only once."""
    uptime = (files.read("proc/uptime") or "").partition(" ")[0]
    if files.live and kubelet:
        with contextlib.suppress(OSError, ValueError):
            started = time.time() - float(uptime) + int(kubelet.start_ticks) / os.sysconf("SC_CLK_TCK")
            return os.stat(path).st_mtime > started + 2
    return False


def mount_namespace(files: HostFiles, pid: str) -> str | None:
    if isinstance(files, RootFiles):
        with contextlib.suppress(OSError):
            return os.readlink(files.locate(f"proc/{pid}/ns/mnt"))
    return None
