"""The kubelet's memory manager. Under the Static policy, it does not start if any NUMA node's pages have changed."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Mapping
from dataclasses import dataclass

from ..._host.files import HostFiles
from ..._kube.quantities import parse_quantity
from ..._model.data import dig
from .manager_files import ManagerFiles

STATIC = "Static"
MEMORY_STATE = "memory_manager_state"
_POLICY = "memoryManagerPolicy", "memory-manager-policy", "None"  # Its field, its flag and its default.
STATIC_ADVICE = (
    "Drain and reboot the node instead. Outside OpenShift, also remove the kubelet's memory_manager_state once the "
    "node is drained."
)
_NODES = "sys/devices/system/node"


@dataclass(frozen=True)
class Account:
    """What the state file says of one resource on one NUMA node, in kB."""

    node: int
    resource: str
    total_kb: int
    booked_kb: int
    free_kb: int

    @property
    def page_kb(self) -> int:
        """0 for ordinary memory."""
        return int(parse_quantity(self.resource.removeprefix("hugepages-")) or 0) // 1024


class MemoryManager:
    def __init__(self, files: HostFiles, kubelet: ManagerFiles | None = None) -> None:
        self._files, self._kubelet = files, kubelet or ManagerFiles(files)
        self._state = self._kubelet.state(MEMORY_STATE)
        self._configured = self._kubelet.setting(*_POLICY)
        self.path = self._kubelet.path_of(MEMORY_STATE)
        self.accounts: list[Account] = []
        self.groups: dict[int, list[int]] = {}  # By NUMA node that has bookings, the nodes that they span.
        with contextlib.suppress(AttributeError, TypeError, ValueError, OverflowError):
            for node, state in dig(self._state, "machineState", default={}).items():
                for resource, table in dig(state, "memoryMap", default={}).items():
                    amounts = (int(table.get(part, 0)) // 1024 for part in ("total", "reserved", "free"))
                    self.accounts.append(Account(int(node), resource, *amounts))
                if state.get("numberOfAssignments"):
                    self.groups[int(node)] = [int(cell) for cell in state.get("cells") or ()]

    @property
    def policy(self) -> str | None:
        """The state file's own, else the configured one. None where neither can be read."""
        policy = self._state.get("policyName") or self._configured
        return str(policy) if policy else None

    def expects(self, size_kb: int, counts: Mapping[int, int]) -> bool:
        """Whether the state file has just these counts, by NUMA node."""
        recorded = {(one.node, one.page_kb): one.total_kb // one.page_kb for one in self.accounts if one.page_kb}
        return bool(recorded) and all(recorded.get((node, size_kb), 0) == count for node, count in counts.items())

    def differences(self) -> list[str]:
        """Why the kubelet would not accept its state file."""
        stated = self._state.get("policyName")
        if not stated or self._kubelet.is_removed_at_start(MEMORY_STATE):
            return []
        if other := self._kubelet.other_policy(stated, *_POLICY):
            return [f"the memory manager's policy is set to {other} instead of {stated}"]
        return list(filter(None, map(self._difference, self.accounts)))

    def _difference(self, account: Account) -> str | None:
        folder, size = f"{_NODES}/node{account.node}", account.page_kb
        if size:
            present = self._files.read(f"{folder}/hugepages/hugepages-{size}kB/nr_hugepages")
            recorded, what = account.total_kb // size, f"pages of {size} kB"
        else:
            total = re.search(r"MemTotal: *(\d{1,18})", self._files.read(f"{folder}/meminfo") or "")
            present, recorded, what = total[1] if total else None, account.total_kb, "kB of memory"
        if present in (None, str(recorded)):
            return None
        return f"NUMA node {account.node} has {present} {what} instead of {recorded}"
