"""How full the kubelet's and the runtime's filesystems are, and what fills them."""

from __future__ import annotations

import contextlib
import os
import re
import time
from functools import partial

from ...._host.deadline import TimedOut, within
from ...._host.files import HostFiles, RootFiles
from ...._model.data import Json
from ...._model.errors import Unavailable
from .commands import saved_output

_KUBELET = "/var/lib/kubelet"
_RUNTIMES = ("/var/lib/containers", "/var/lib/containerd", "/var/lib/docker", "/var/lib/rancher")
# What is in each of these is measured by itself.
_SUSPECTS = ("/var/log/pods", f"{_KUBELET}/pods", "/var/log", "/var/lib", "/var", "/home", "/opt", "/")
_WORTH_A_WALK_PERCENT = 80
_MOST_CONSUMERS = 5
_DF_ROW = re.compile(r"(\d+) +(\d+) +(\d+) +\d+% +(/.*)$", re.MULTILINE)


def read_filesystems(files: HostFiles, timeout: float) -> list[Json]:
    if saved := saved_output(files, "filesys", "df_-al"):
        return _from_df(saved, saved_output(files, "filesys", "df_-ali") or "")
    # A copy of a node's files lies on some other machine's disk.
    if not isinstance(files, RootFiles) or not os.path.ismount(files.root):
        return []
    found: dict[object, Json] = {}
    for path in (_KUBELET, *_RUNTIMES):
        try:
            device, use = within(timeout, partial(_use, files.locate(path)))
        except TimedOut:
            found[path] = {"paths": [path], "hangs": True}
            break  # The others are likely on the same mount, and each would take as long.
        except Unavailable:
            if path == _KUBELET:
                break
            continue
        found.setdefault(device, {"paths": [], **use})["paths"].append(path)
    for device, entry in found.items():
        if max(entry.get("used_percent", 0), entry.get("inodes_used_percent", 0)) >= _WORTH_A_WALK_PERCENT:
            by_inodes = entry["inodes_used_percent"] > entry["used_percent"]
            with contextlib.suppress(Unavailable):
                entry["consumers"] = within(timeout, partial(_consumers, files, device, by_inodes, timeout / 2))
    return list(found.values())


def _use(path: str) -> tuple[int, Json]:
    stats = os.statvfs(path)
    return os.stat(path).st_dev, {
        "size_bytes": stats.f_blocks * stats.f_frsize,
        "used_percent": _percent(stats.f_blocks, stats.f_bavail),
        "inodes_used_percent": _percent(stats.f_files, stats.f_ffree),
        "read_only": bool(stats.f_flag & os.ST_RDONLY),
    }


def _percent(total: int, available: int) -> float:
    """As the kubelet counts: what only root may use is not available."""
    return round(100 * (total - available) / total, 1) if total else 0


def _from_df(blocks: str, inodes: str) -> list[Json]:
    sizes, counts = (
        {mount.strip(): (int(total), int(free)) for total, _used, free, mount in _DF_ROW.findall(text)}
        for text in (blocks, inodes)
    )
    found: dict[str, Json] = {}
    for path in (_KUBELET, *_RUNTIMES):
        above = [mount for mount in sizes if f"{path}/".startswith(f"{mount.rstrip('/')}/")]
        # df does not show which runtime is in use, so a directory counts only where it is a mount of its own.
        if above and (path == _KUBELET or path in sizes):
            mount = max(above, key=len)
            found[mount] = {
                "paths": [path],
                "size_bytes": sizes[mount][0] * 1024,
                "used_percent": _percent(*sizes[mount]),
                "inodes_used_percent": _percent(*counts.get(mount, (0, 0))),
            }
    return list(found.values())


def _consumers(files: RootFiles, device: object, by_inodes: bool, seconds: float) -> list[Json]:
    """Every place gets turns until the time is up, so the sizes are at least what is said."""
    mounts = {files.locate(line.split()[4]) for line in (files.read("proc/self/mountinfo") or "").splitlines()}
    avoided = mounts | {files.locate(path) for path in _SUSPECTS}
    waiting: dict[str, list[str]] = {}
    for folder in _SUSPECTS:
        with contextlib.suppress(OSError):
            if os.stat(files.locate(folder)).st_dev == device:
                for name in files.names_in(folder):
                    path = f"{folder.rstrip('/')}/{name}"
                    if files.locate(path) not in avoided:
                        waiting[path] = [files.locate(path)]
    totals: dict[str, Json] = {path: {"path": path, "bytes": 0, "files": 0} for path in waiting}
    deadline = time.monotonic() + seconds
    while waiting and time.monotonic() < deadline:
        for path in list(waiting):
            _measure_some(waiting[path], totals[path], device, avoided)
            if not waiting[path]:
                del waiting[path]
    ranked = sorted(totals.values(), key=lambda total: total["files" if by_inodes else "bytes"], reverse=True)
    return [{**total, "complete": total["path"] not in waiting} for total in ranked[:_MOST_CONSUMERS]]


def _measure_some(stack: list[str], total: Json, device: object, avoided: set[str]) -> None:
    """Mount points are told by name, since even a stat of a dead one hangs."""
    for _turn in range(200):
        if not stack:
            return
        path = stack.pop()
        with contextlib.suppress(OSError):
            status = os.lstat(path)
            if status.st_dev == device:
                total["bytes"] += status.st_blocks * 512
                total["files"] += 1
                if os.path.isdir(path) and not os.path.islink(path):
                    stack += [inner for name in os.listdir(path) if (inner := f"{path}/{name}") not in avoided]
