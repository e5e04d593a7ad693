"""How much memory hugepages may take, and how they are spread over NUMA nodes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...._model.data import Json
from .sizes import GIB, memory_text

TOO_LITTLE_MEMORY = "too-little-memory"


def shortage(memory_kb: int, hugepages_kb: int, needed_kb: int = 0) -> str | None:
    """What is wrong with giving this much to hugepages, or None. `needed_kb` is what is known to be needed besides."""
    # The kernel's own page tables take 1.6% of memory, and a node's services a few GiB.
    least = max(min(4 * GIB, memory_kb // 4), memory_kb // 50, needed_kb)
    if not hugepages_kb or memory_kb - hugepages_kb >= least:
        return None
    return (
        f"hugepages would take {memory_text(hugepages_kb)} of its {memory_text(memory_kb)}, "
        f"and it needs {memory_text(least)} for everything else"
    )


def room_per_node(numa_nodes: Sequence[Json], sizes: Sequence[Json], size_kb: int) -> dict[int, int | None]:
    """For each NUMA node with memory, the most pages that could fit beside those of other sizes, or None if unknown."""
    taken: dict[int, int] = {}
    for size in sizes:
        if size["size_kb"] != size_kb:
            for entry in size.get("per_node") or ():
                taken[entry["node"]] = taken.get(entry["node"], 0) + entry["total"] * size["size_kb"]
    memories = {entry["node"]: entry.get("memory_kb") for entry in numa_nodes}
    return {
        node: None if memory is None else max(0, memory - memory // 50 - taken.get(node, 0)) // size_kb
        for node, memory in memories.items()
        if memory != 0
    }


def spread(
    count: int, room: Mapping[int, int | None], in_use: Mapping[int, int], present: Mapping[int, int]
) -> dict[int, int]:
    """As evenly as room and use allow. Odd pages go where the most are now, so an even spread stays as it is."""
    most = {node: count if fits is None else fits for node, fits in room.items()}
    if sum(most.values()) < count:
        most = dict.fromkeys(room, count)
    least = in_use if sum(in_use.values()) <= count else {}

    def filled(level: int) -> dict[int, int]:
        return {node: max(least.get(node, 0), min(level, most[node])) for node in room}

    level, highest = 0, count
    while level < highest:
        middle = (level + highest) // 2
        level, highest = (middle + 1, highest) if sum(filled(middle).values()) < count else (level, middle)
    shares, lower = filled(level), filled(max(0, level - 1))
    raised = sorted(
        (node for node in room if shares[node] > lower[node]), key=lambda node: (present.get(node, 0), -node)
    )
    for node in raised[: sum(shares.values()) - count]:
        shares[node] -= 1
    return shares
