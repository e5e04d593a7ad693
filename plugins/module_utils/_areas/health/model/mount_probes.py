"""Which of the pods' network and FUSE mounts do not answer."""

from __future__ import annotations

import errno
import os
import threading
import time

from ...._domain.kubelet_config.kubelet_process import find_kubelet
from ...._host.files import HostFiles
from ...._host.mountinfo import POD_PATH, Mount, is_network, parse_mounts, read_table, shown, unescaped
from ...._model.data import Json

_PATIENCE_SECONDS = 5
_MOST_PROBES = 500
_MOST_NAMED = 20
_LOST = (errno.ESTALE, errno.ENOTCONN, errno.EIO, errno.EHOSTDOWN, errno.ETIMEDOUT, errno.ECONNABORTED)


def read_hung_mounts(files: HostFiles) -> list[Json]:
    """Call it in a process of its own: a probe that hangs ends only with that process."""
    if not files.live:
        return []
    kubelet = find_kubelet(files)
    pid = kubelet.pid if kubelet else "1"
    by_filesystem: dict[bytes, list[Mount]] = {}
    for mount in parse_mounts(read_table(files, pid, time.monotonic() + _PATIENCE_SECONDS)[0]):
        if is_network(mount.type) and POD_PATH.search(mount.path):
            by_filesystem.setdefault(mount.device, []).append(mount)
    groups = list(by_filesystem.values())[:_MOST_PROBES]
    faults = _probe([f"/proc/{pid}/root".encode() + unescaped(mounts[0].path) for mounts in groups])
    return [_described(mounts, fault) for mounts, fault in zip(groups, faults) if fault][:_MOST_NAMED]


def _probe(paths: list[bytes]) -> list[str]:
    """All at once. Unlike stat, statfs is never answered from a cache."""
    faults = ["does not answer"] * len(paths)

    def ask(number: int) -> None:
        try:
            os.statvfs(paths[number])
            faults[number] = ""
        except OSError as error:
            faults[number] = f"fails with '{error.strerror}'" if error.errno in _LOST else ""

    probes = [threading.Thread(target=ask, args=(number,), daemon=True) for number in range(len(paths))]
    for probe in probes:
        probe.start()
    deadline = time.monotonic() + _PATIENCE_SECONDS
    for probe in probes:
        probe.join(max(0, deadline - time.monotonic()))
    return list(faults)


def _described(mounts: list[Mount], fault: str) -> Json:
    uids = dict.fromkeys(found[1].decode() for mount in mounts if (found := POD_PATH.search(mount.path)))
    path, source, kind = (shown(field) for field in (mounts[0].path, mounts[0].source, mounts[0].type))
    return {"path": path, "source": source, "type": kind, "fault": fault, "pod_uids": list(uids)[:_MOST_NAMED]}
