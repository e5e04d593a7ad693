"""The part of a node's NUMA facts that comes from its kubelet and its devices."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...._domain.kubelet_config.cpu_lists import parse_cpus
from ...._domain.kubelet_config.cpu_manager import CPU_STATE, CpuManager
from ...._domain.kubelet_config.manager_files import ManagerFiles
from ...._domain.kubelet_config.memory_manager import MEMORY_STATE, MemoryManager
from ...._host.files import HostFiles
from ...._model.data import Json


def with_managers(files: HostFiles, nodes: Sequence[Json]) -> Json:
    kubelet = ManagerFiles(files)
    cpu, memory = CpuManager(kubelet), MemoryManager(files, kubelet)
    differences = {CPU_STATE: cpu.differences(), MEMORY_STATE: memory.differences()}
    siblings = parse_cpus(files.read("sys/devices/system/cpu/cpu0/topology/thread_siblings_list"))
    return {
        "nodes": [{**node, **_bookings(node, cpu.booked, memory)} for node in nodes],
        "threads_per_core": len(siblings) or None,
        "kubelet": {
            "cpu_policy": cpu.policy,
            "cpu_policy_options": cpu.options,
            "reserved_cpus": cpu.reserved,
            "memory_policy": memory.policy,
            "topology_policy": kubelet.setting("topologyManagerPolicy", "topology-manager-policy", "none"),
            "topology_scope": kubelet.setting("topologyManagerScope", "topology-manager-scope", "container"),
        },
        "stale_state": [
            {"file": kubelet.path_of(name), "differences": found} for name, found in differences.items() if found
        ],
        "network_devices": _network_devices(files),
    }


def _bookings(node: Json, booked_cpus: set[int] | None, memory: MemoryManager) -> Json:
    return {
        "booked_cpus": None if booked_cpus is None else sorted(booked_cpus.intersection(node["cpus"])),
        "bookings": [
            {"resource": one.resource, "total_kb": one.total_kb, "booked_kb": one.booked_kb, "free_kb": one.free_kb}
            for one in memory.accounts
            if one.node == node["node"]
        ],
        "booked_with": [other for other in memory.groups.get(node["node"], ()) if other != node["node"]],
    }


def _network_devices(files: HostFiles) -> list[Json]:
    """Only those with hardware behind them. A virtio device has its NUMA node one level up, and -1 means none."""
    devices = []
    for name in files.names_in("sys/class/net"):
        device = f"sys/class/net/{name}/device"
        node = files.read(f"{device}/numa_node") or files.read(f"{device}/../numa_node")
        if node is not None:
            devices.append({"name": name, "node": int(node) if re.fullmatch(r"[0-9]{1,4}", node) else None})
    return devices
