"""What a change of a pool's configs means for its workloads and its CPUs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ...._kube.nodes import Node
from ...._kube.quantities import parse_quantity
from ...._model.data import Json, dig
from ...._model.errors import Objection
from .capacity import kernel_on
from .command_line import Word
from .cpu_arguments import profile_conflicts, unusable_cpu_lists
from .intent import placed_by_units
from .kernels import Kernel
from .layout import layout_of
from .prediction import Line, PoolChange
from .profiles import Profile
from .sizes import Pages
from .sizing import Resized

NumaMemory = Mapping[str, Mapping[int, int]]  # By Node, the kB of each NUMA node.


def page_bounds(configs: Sequence[Json], line: Line, kernel: Kernel, numa_nodes: int = 0) -> tuple[Pages, Pages]:
    """The fewest and the most pages. A unit replaces its NUMA node's share of the pages from the command line."""
    least = dict(layout_of(line.words, kernel).pages)
    most = dict(least)
    for size, counts in placed_by_units(configs).items():
        spread, placed = least.get(size, 0), sum(counts.values())
        others = max(0, numa_nodes - len(counts))
        least[size] = placed + (spread // numa_nodes * others if numa_nodes else 0)
        most[size] = placed + (min(spread, -(-spread // numa_nodes) * others) if numa_nodes else spread)
    return least, most


def resized(change: PoolChange, numa: NumaMemory) -> list[Resized]:
    """Empty where no count changes."""
    known: dict[object, tuple[Pages, Pages]] = {}
    nodes = []
    for node in change.pool.nodes:
        key = kernel_on(node), len(numa.get(node.name, ()))
        if key not in known:
            old = page_bounds(change.configs_before, change.before, *key)[1]
            least, most = page_bounds(change.configs_after, change.after, *key)
            sizes = [size for size in {*old, *most} if old.get(size, 0) != most.get(size, 0)]
            known[key] = {size: least.get(size, 0) for size in sizes}, {size: most.get(size, 0) for size in sizes}
        nodes.append(Resized(node, *known[key]))
    return nodes if any(one.most for one in nodes) else []


def cpu_objections(change: PoolChange, words: Sequence[Word], profile: Profile | None) -> Iterator[Objection]:
    if profile:
        yield from profile_conflicts(words, profile.name, profile.cpus("reserved"), profile.cpus("isolated"))
    counted = [node for node in change.pool.nodes if _online_cpus(node)]
    if counted:
        node = min(counted, key=_online_cpus)
        # The Node counts only the CPUs that are online, and the kernel numbers the others too.
        present = _online_cpus(node) + (len(profile.cpus("offlined")) if profile else 0)
        halved = any(word.key == "nosmt" or "nosmt" in (word.value or "") for word in change.before.words)
        yield from unusable_cpu_lists(words, range(2 * present if halved else present), node.name)


def _online_cpus(node: Node) -> int:
    return int(parse_quantity(dig(node.raw, "status", "capacity", "cpu")) or 0)
