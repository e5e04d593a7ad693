"""Collecting nodes' /proc and /sys files as a must-gather or a sosreport streams past."""

from __future__ import annotations

import re
from typing import BinaryIO, Callable

from .._host.files import CapturedFiles
from .overruled import Overruled

LARGEST_FILE = 256 * 2**20

_HOST_FILE = re.compile(
    r"(?P<root>(?:.*?/)??)(?P<path>"
    r"proc/(?:cmdline|meminfo|buddyinfo|version|swaps|uptime|(?:\d+|self)/(?:mountinfo|comm|cmdline))"
    r"|proc/sys/(?:kernel/(?:osrelease|hostname)|vm/\w+|fs/mount-max)"
    r"|sys/devices/system/node/(?:\w+|node\d+/(?:meminfo|cpulist|distance|hugepages/.+))"
    r"|sys/kernel/mm/(?:hugepages|transparent_hugepage)/.+"
    r"|etc/containerd/config\.toml|proc/modules|proc/sys/net/(?:ipv4/ip_forward|bridge/bridge-nf-call-iptables)"
    r"|etc/(?:hostname|kubernetes/kubelet\.conf)|var/lib/kubelet/config\.yaml"
    r"|var/lib/kubelet/(?:cpu|memory)_manager_state|sys/class/net/[^/]+/device/numa_node"
    r"|sys/devices/system/cpu/(?:online|cpu0/topology/thread_siblings_list)|etc/systemd/system/kubelet\.service"
    r"|sys/fs/cgroup/(?:memory/)?system\.slice/memory\.stat"
    r"|sos_commands/(?:host/hostname|kernel/(?:uname_-a|dmesg)|filesys/df_-ali?(?:_-x_\w+)?)"
    r"|sos_commands/(?:systemd/(?:systemctl_list-units(?:_--all)?|timedatectl)|chrony/chronyc_(?:-n_)?tracking)"
    r")"
)
_GATHERED_COMMAND_LINE = re.compile(r"(?:^|/)nodes/([^/]+)/proc_cmdline$")
_GATHERED_NODE = re.compile(r"(?:^|/)nodes/([^/]+)/(?:sysinfo\.tgz/)?$")
_DATE = re.compile(r"20\d\d-\d\d-\d\d")
_NAME_FILES = ("sos_commands/host/hostname", "proc/sys/kernel/hostname", "etc/hostname")


class HostCaptures:
    def __init__(self) -> None:
        self._roots: dict[str, dict[str, bytes]] = {}

    def wants(self, path: str) -> bool:
        return bool(_HOST_FILE.fullmatch(path) or _GATHERED_COMMAND_LINE.search(path))

    def add(self, path: str, stream: BinaryIO) -> None:
        match = _HOST_FILE.fullmatch(path)
        root, inside = (match["root"], match["path"]) if match else (path[: -len("proc_cmdline")], "proc/cmdline")
        content = stream.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise OSError(f"it is larger than {LARGEST_FILE // 2**20} MiB")
        self._roots.setdefault(root, {})[inside] = content

    def host_of(self, path: str) -> str | None:
        """The host whose capture holds this file."""
        roots = [root for root in self._roots if path.startswith(root)]
        return self._name(max(roots, key=len)) if roots else None

    def roots(self) -> list[str]:
        """The folders that are copies of a node's files."""
        return [
            root
            for root, contents in self._roots.items()
            if contents.keys() & {"proc/cmdline", "proc/meminfo", *_NAME_FILES[:2]}
            or any("mountinfo" in path for path in contents)
        ]

    def settle(self, taken_at: Callable[[str], float]) -> list[Overruled]:
        """Of two captures of one host, the newer one's files count: by its snapshot's time, or the date in its name."""

        def rank(root: str) -> tuple[float, list[str]]:
            return taken_at(root), _DATE.findall(root)[-1:]

        self._roots = {root: self._roots[root] for root in sorted(self._roots, key=rank)}
        overruled, older = [], dict[str, list[str]]()
        for root in self.roots():
            name, contents = self._name(root), self._roots[root]
            for other in older.setdefault(name, []):
                if any(contents.get(path, content) != content for path, content in self._roots[other].items()):
                    overruled.append(Overruled("host", name, root, other, rank(root) != rank(other)))
            older[name].append(root)
        return overruled

    def by_name(self) -> dict[str, CapturedFiles]:
        hosts: dict[str, dict[str, bytes]] = {}
        for root in self.roots():
            hosts.setdefault(self._name(root), {}).update(self._roots[root])
        return {name: CapturedFiles(contents) for name, contents in hosts.items()}

    def _name(self, root: str) -> str:
        if gathered := _GATHERED_NODE.search(root):
            return gathered[1]
        files = CapturedFiles(self._roots[root])
        return next(filter(None, map(files.read, _NAME_FILES)), root.rstrip("/").rpartition("/")[2] or "unnamed-host")
