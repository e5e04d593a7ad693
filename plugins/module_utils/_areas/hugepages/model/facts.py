"""The facts that the hugepages area gathers on a node. Any file may be missing from a capture."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ...._domain.kubelet_config.cpu_lists import parse_cpus
from ...._domain.kubelet_config.memory_manager import MemoryManager
from ...._host.facts import Readers
from ...._host.files import HostFiles
from ...._model.data import Json
from ...._model.errors import Unavailable
from .boot.entries import boot_tool, next_boot_line
from .manager_facts import with_managers

HUGEPAGES_FACT = "nodecare_hugepages"
NUMA_FACT = "nodecare_numa"
NODES = "sys/devices/system/node"
POOLS = "sys/kernel/mm/hugepages"

_TRANSPARENT = "sys/kernel/mm/transparent_hugepage"
_MEMINFO_LINE = re.compile(r"^(?:Node \d+ +)?(\w+): *(\d{1,18})\b", re.MULTILINE | re.ASCII)
_BUDDY_LINE = re.compile(r"^Node (\d{1,4}), zone +\w+((?: +\d{1,18}){1,32})", re.MULTILINE | re.ASCII)
_HUGE_ORDER = 9  # 512 base pages: 2M on x86.
_RELEASE_SOURCES = (
    ("proc/sys/kernel/osrelease", r"^(\d\S*)"),
    ("proc/version", r"^Linux version (\d\S*)"),
    ("sos_commands/kernel/uname_-a", r"^Linux \S+ (\d\S*)"),
    ("proc/cmdline", r"vmlinuz-(\d\S*)"),
)


def read_hugepages(files: HostFiles) -> Json:
    memory, cmdline = read_meminfo(files), files.read("proc/cmdline")
    sizes = read_sizes(files)
    if not sizes and not memory and cmdline is None:
        raise Unavailable(
            "There is no proc/cmdline, proc/meminfo or hugepages folder under the root. "
            "Set root to the folder that holds the node's proc and sys."
        )
    complete = bool(sizes)
    default = memory.get("Hugepagesize") or None
    if not sizes and default:
        # meminfo counts the default size only.
        names = {"total": "Total", "free": "Free", "reserved": "Rsvd", "surplus": "Surp"}
        counts = {key: memory.get(f"HugePages_{name}", 0) for key, name in names.items()}
        sizes = [{"size_kb": default, **counts, "per_node": []}]
    return {
        "cmdline": cmdline,
        "next_cmdline": next_boot_line(files),
        "boot_tool": boot_tool(files),
        "kernel": read_release(files),
        "default_size_kb": default,
        "sizes": sizes,
        "complete": complete,
        "memory_kb": memory.get("MemTotal"),
        "available_kb": memory.get("MemAvailable"),
        "memory_manager_policy": MemoryManager(files).policy,
        "transparent": {
            "enabled": _chosen(files.read(f"{_TRANSPARENT}/enabled")),
            "defrag": _chosen(files.read(f"{_TRANSPARENT}/defrag")),
            "used_kb": memory.get("AnonHugePages"),
        },
    }


def read_numa(files: HostFiles) -> Json:
    return with_managers(files, read_numa_nodes(files))


def read_numa_nodes(files: HostFiles) -> list[Json]:
    blocks = _free_blocks(files)
    nodes = [
        _numa_node(number, read_meminfo(files, f"{NODES}/node{number}"), files, blocks.get(number))
        for number in numa_node_numbers(files)
    ]
    if not nodes and files.live:
        # A kernel built without NUMA has one node, and no folder for it.
        nodes = [_numa_node(0, read_meminfo(files), files, blocks.get(0))]
    if not nodes:
        raise Unavailable(f"The capture has no {NODES}. Gather one that includes it, or run on the node.")
    return nodes


def read_meminfo(files: HostFiles, folder: str = "proc") -> dict[str, int]:
    return {name: int(value) for name, value in _MEMINFO_LINE.findall(files.read(f"{folder}/meminfo") or "")}


def read_release(files: HostFiles) -> str | None:
    found = (re.search(pattern, files.read(path) or "") for path, pattern in _RELEASE_SOURCES)
    return next((match[1] for match in found if match), None)


def read_sizes(files: HostFiles) -> list[Json]:
    nodes = numa_node_numbers(files)
    folders = [POOLS, *(f"{NODES}/node{node}/hugepages" for node in nodes)]
    names = (re.fullmatch(r"hugepages-([1-9][0-9]{0,11})kB", name) for at in folders for name in files.names_in(at))
    sizes = (_size(files, size, nodes) for size in sorted({int(name[1]) for name in names if name}))
    return [size for size in sizes if size]


def pool_folder(size_kb: int, node: int | None = None) -> str:
    return f"{POOLS if node is None else f'{NODES}/node{node}/hugepages'}/hugepages-{size_kb}kB"


def _size(files: HostFiles, size: int, nodes: list[int]) -> Json | None:
    per_node = [{"node": node, **counts} for node in nodes if (counts := _counts(files, pool_folder(size, node)))]
    overall = _counts(files, pool_folder(size))
    # A capture may hold the counters of only some NUMA nodes, and then their sum is too low.
    if per_node and (len(per_node) == len(nodes) or not overall):
        overall = {key: sum(entry[key] for entry in per_node) for key in ("total", "free", "surplus")}
    reserved = _number(files, f"{pool_folder(size)}/resv_hugepages") or 0
    return overall and {"size_kb": size, **overall, "reserved": reserved, "per_node": per_node}


def _counts(files: HostFiles, folder: str) -> dict[str, int] | None:
    total, free, surplus = (_number(files, f"{folder}/{name}_hugepages") for name in ("nr", "free", "surplus"))
    return None if total is None else {"total": total, "free": total if free is None else free, "surplus": surplus or 0}


def _number(files: HostFiles, path: str) -> int | None:
    text = files.read(path) or ""
    return int(text) if re.fullmatch(r"[0-9]{1,18}", text) else None


def numa_node_numbers(files: HostFiles) -> list[int]:
    names = (re.fullmatch(r"node([0-9]{1,4})", name) for name in files.names_in(NODES))
    return sorted(int(name[1]) for name in names if name)


def _numa_node(number: int, memory: Mapping[str, int], files: HostFiles, blocks: list[int] | None) -> Json:
    folder = f"{NODES}/node{number}"
    free = [count << order for order, count in enumerate(blocks or ())]
    return {
        "node": number,
        "cpus": parse_cpus(files.read(f"{folder}/cpulist")),
        "memory_kb": memory.get("MemTotal"),
        "free_kb": memory.get("MemFree"),
        "distances": [int(text) for text in re.findall(r"[0-9]{1,4}", files.read(f"{folder}/distance") or "")],
        "free_blocks": blocks,
        "fragmentation": round(sum(free[:_HUGE_ORDER]) / sum(free), 3) if any(free) else None,
    }


def _free_blocks(files: HostFiles) -> dict[int, list[int]]:
    """By NUMA node, the number of free blocks of each order, over all its zones."""
    blocks: dict[int, list[int]] = {}
    for node, counts in _BUDDY_LINE.findall(files.read("proc/buddyinfo") or ""):
        zone = [int(count) for count in counts.split()]
        blocks[int(node)] = [sum(pair) for pair in zip(zone, blocks.get(int(node), [0] * len(zone)))]
    return blocks


def _chosen(choices: str | None) -> str | None:
    found = re.search(r"\[([\w+]{1,32})\]", choices or "")
    return found[1] if found else None


READERS: Readers = {HUGEPAGES_FACT: read_hugepages, NUMA_FACT: read_numa}
