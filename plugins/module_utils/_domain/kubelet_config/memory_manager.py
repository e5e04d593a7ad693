"""The kubelet's memory manager. Under the Static policy, it does not start if any NUMA node's pages have changed."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator, Mapping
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
RESET_RULE = "etc/tmpfiles.d/nodecare-memory-manager.conf"
_NODES = "sys/devices/system/node"


@dataclass(frozen=True)
class Account:
    """What the state file says of one resource on one NUMA node, in kB."""

    node: int
    resource: str
    total_kb: int
    booked_kb: int
    free_kb: int
    reserved_kb: int  # By reservedMemory.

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
                    amounts = (
                        int(table.get(part, 0)) // 1024 for part in ("total", "reserved", "free", "systemReserved")
                    )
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
        return [*filter(None, map(self._difference, self.accounts)), *self._changed_reservations()]

    @property
    def may_not_survive_a_boot(self) -> bool:
        """Each boot leaves slightly different amounts of memory on each NUMA node."""
        return self._state.get("policyName") == STATIC and not self._kubelet.is_removed_at_boot(MEMORY_STATE)

    def _changed_reservations(self) -> Iterator[str]:
        configured = self._kubelet.setting("reservedMemory", "reserved-memory")
        wanted = _reservations(str(configured)) if configured else {}
        if wanted:
            for account in self.accounts:
                amount = wanted.get((account.node, account.resource), 0)
                if amount != account.reserved_kb:
                    yield (
                        f"reservedMemory has {amount} kB of {account.resource} on NUMA node {account.node} "
                        f"instead of {account.reserved_kb}"
                    )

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


def _reservations(text: str) -> dict[tuple[int, str], int]:
    """In kB, by NUMA node and resource. The text is that of the flag, or of the field in YAML or JSON."""
    if "numaNode" in text:
        entries = list(zip(re.findall(r"numaNode\W+(\d+)", text), text.split("limits")[1:]))
    else:
        entries = re.findall(r"(\d+):([^;]*)", text)
    return {
        (int(node), resource): int(parse_quantity(amount) or 0) // 1024
        for node, limits in entries
        for resource, amount in re.findall(r"(memory|hugepages-\w+)\W+([\w.]+)", limits)
    }
