"""Summing up the kubelet's mount table."""

from __future__ import annotations

import contextlib
import time
from collections import Counter
from collections.abc import Sequence

from ...._domain.kubelet_config.kubelet_process import Kubelet, find_kubelet, mount_namespace
from ...._host.files import HostFiles, RootFiles
from ...._host.mountinfo import POD_PATH, Mount, is_network, parse_mounts, read_table, shown
from ...._model.data import Json
from ...._model.errors import Unavailable

MOUNTS_FACT = "nodecare_mounts"
DEFAULT_TIMEOUT = 20
DEFAULT_ROOT = "/var/lib/kubelet"
_MOST_ROWS = 20
_MOST_POD_UIDS = 700
_MOST_NETWORK_UIDS = 250
_LONGEST_TEXT = 400


def read_mounts(files: HostFiles, timeout: float = DEFAULT_TIMEOUT) -> Json:
    deadline = time.monotonic() + timeout
    kubelet = find_kubelet(files)
    pid, table, complete = first_table(files, kubelet, deadline)
    mounts = parse_mounts(table)
    if complete and not mounts:
        raise Unavailable(f"proc/{pid}/mountinfo holds no mount in the kernel's format. Capture it again with cat.")
    limit = files.read("proc/sys/fs/mount-max") or ""
    facts = summarise(mounts, kubelet, int(limit) if limit.isdecimal() and len(limit) < 12 else None)
    facts["unreadable_lines"] = unreadable_lines(table, mounts)
    namespace = mount_namespace(files, pid)
    shares = pid == "1" or (namespace is not None and namespace == mount_namespace(files, "1"))
    return {
        **facts,
        "complete": complete,
        "source": f"proc/{pid}/mountinfo",
        "of_kubelet": kubelet is not None and pid == kubelet.pid,
        "systemd_total": len(mounts) if shares else _count_of_systemd(files, deadline),
    }


def summarise_saved(table: bytes) -> Json:
    mounts = parse_mounts(table)
    return {**summarise(mounts), "unreadable_lines": unreadable_lines(table, mounts)}


def unreadable_lines(table: bytes, mounts: Sequence[Mount]) -> int:
    """Only a table that was copied by hand has any."""
    return max(0, sum(len(line) > 8 for line in table.split(b"\n")) - len(mounts))


def first_table(files: HostFiles, kubelet: Kubelet | None, deadline: float) -> tuple[str, bytes, bool]:
    """The kubelet's, since under kubens process 1 sees no pod's mounts. A sosreport may have only its own."""
    for pid in [*([kubelet.pid] if kubelet else []), "1", *([] if files.live else ["self"])]:
        with contextlib.suppress(Unavailable):
            return (pid, *read_table(files, pid, deadline))
    if not isinstance(files, RootFiles):
        raise Unavailable("it has no mount table. To check for leaked mounts, add a sosreport, or diagnose the hosts.")
    raise Unavailable("Neither the kubelet's nor process 1's mountinfo can be read. Check root, and use become.")


def _count_of_systemd(files: HostFiles, deadline: float) -> int | None:
    with contextlib.suppress(Unavailable):
        table, complete = read_table(files, "1", deadline)
        return table.count(b"\n") if complete else None
    return None


def kubelet_root(prefixes: Counter[bytes], kubelet: Kubelet | None) -> str:
    """The table knows best: the flag may name a link."""
    given = (kubelet.flags.get("root-dir") if kubelet else None) or DEFAULT_ROOT
    seen = [shown(prefix) for prefix, _count in prefixes.most_common()]
    return given.rstrip("/") if not seen or given.rstrip("/") in seen else seen[0]


def summarise(mounts: Sequence[Mount], kubelet: Kubelet | None = None, limit: int | None = None) -> Json:
    types = Counter([mount.type for mount in mounts])
    remote = {filesystem for filesystem in types if is_network(filesystem)}
    of_pods = [(found, mount) for mount in mounts if (found := POD_PATH.search(mount.path))]
    pods = Counter([found[1] for found, _mount in of_pods])
    plugins = Counter([found[3] or found[2] for found, _mount in of_pods])
    prefixes = Counter([mount.path[: found.start()] for found, mount in of_pods])
    network_pods = dict.fromkeys(found[1] for found, mount in of_pods if mount.type in remote)
    servers = Counter([mount.source.partition(b":/")[0] for mount in mounts if mount.type in (b"nfs", b"nfs4")])
    paths = Counter([mount.path for mount in mounts])
    return {
        "total": len(mounts),
        "complete": True,
        "stacked": [{"path": path, "count": count} for path, count in _top(paths).items() if count > 1],
        "duplicates": len(mounts) - len(paths),
        "by_type": _top(types),
        "by_plugin": _top(plugins),
        "by_pod": _top(pods),
        "subpaths": plugins[b"volume-subpaths"],
        "nfs_servers": _top(servers),
        "pod_count": len(pods),
        "pod_uids": [uid.decode() for uid, _count in pods.most_common(_MOST_POD_UIDS)],
        "network_pod_uids": [uid.decode() for uid in network_pods][:_MOST_NETWORK_UIDS],
        "kubelet_root": kubelet_root(prefixes, kubelet)[:_LONGEST_TEXT],
        "mount_max": limit,
        "headroom": None if limit is None else limit - len(mounts),
    }


def _top(counts: Counter[bytes]) -> dict[str, int]:
    return {shown(name)[:_LONGEST_TEXT]: count for name, count in counts.most_common(_MOST_ROWS)}
