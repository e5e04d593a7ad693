"""The kubelet's memory manager. Under the Static policy, it does not start if any NUMA node's pages have changed."""

from __future__ import annotations

import contextlib
import json
import re
from collections.abc import Mapping

from ..._host.files import HostFiles
from ..._kube.quantities import parse_quantity
from ..._model.data import dig
from ..._model.errors import NodecareError
from .config_text import ConfigText
from .kubelet_process import find_kubelet
from .node_settings import config_paths, content_of

STATIC = "Static"
STATIC_ADVICE = (
    "Drain and reboot the node instead. Outside OpenShift, also remove the kubelet's memory_manager_state once the "
    "node is drained."
)
_NODES = "sys/devices/system/node"


class MemoryManager:
    def __init__(self, files: HostFiles) -> None:
        self._files, self._kubelet = files, find_kubelet(files)
        root = self._kubelet.flags.get("root-dir") if self._kubelet else None
        self._state: object = None
        with contextlib.suppress(ValueError, RecursionError):
            self._state = json.loads(files.read(f"{(root or 'var/lib/kubelet').strip('/')}/memory_manager_state") or "")

    @property
    def policy(self) -> str | None:
        """The state file's own, else the configured one. None where neither can be read."""
        flag = self._kubelet.flags.get("memory-manager-policy") if self._kubelet else None
        if stated := dig(self._state, "policyName") or flag:
            return str(stated)
        try:
            paths = config_paths(self._files, self._kubelet)
            values = [
                ConfigText(path, content_of(self._files, path) or b"").get("memoryManagerPolicy") for path in paths
            ]
        except NodecareError:
            return None
        known = paths or (self._kubelet and not self._kubelet.embedded)
        return str(next(filter(None, reversed(values)), "None")) if known else None

    def expects(self, size_kb: int, counts: Mapping[int, int]) -> bool:
        """Whether the state file has just these counts, by NUMA node."""
        recorded = self._recorded()
        return bool(recorded) and all(recorded.get((node, size_kb), 0) == count for node, count in counts.items())

    def differences(self) -> list[str]:
        """Where the kernel's pages are not the state file's."""
        found = []
        for (node, size_kb), count in sorted(self._recorded().items()):
            present = self._files.read(f"{_NODES}/node{node}/hugepages/hugepages-{size_kb}kB/nr_hugepages")
            if present is not None and present != str(count):
                found.append(f"NUMA node {node} has {present} pages of {size_kb} kB instead of {count}")
        return found

    def _recorded(self) -> dict[tuple[int, int], int]:
        recorded = {}
        with contextlib.suppress(AttributeError, TypeError, ValueError):
            for node, state in dig(self._state, "machineState", default={}).items():
                for resource, table in dig(state, "memoryMap", default={}).items():
                    if (name := re.fullmatch(r"hugepages-(\w+)", resource)) and (size := parse_quantity(name[1])):
                        recorded[int(node), int(size) // 1024] = int(table.get("total")) // int(size)
        return recorded
