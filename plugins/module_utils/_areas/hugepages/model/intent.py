"""The pages that a configuration or a command line asks for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...._domain.pools.configs import kernel_arguments
from ...._model.data import Json, dig
from .command_line import Word, masked_words
from .kernels import Kernel
from .layout import Layout, layout_of
from .sizes import Pages

Placed = dict[int, dict[int, int]]  # Counts by size, then by NUMA node.


@dataclass(frozen=True, eq=False)
class Intent:
    words: Sequence[Word]
    kernel: Kernel
    by_units: Placed = field(default_factory=dict)  # What a PerformanceProfile's units write after the boot.
    numa_nodes: Sequence[int] | None = None

    @classmethod
    def of(cls, configs: Sequence[Json], kernel: Kernel) -> Intent:
        entries = [entry for config in configs for entry in kernel_arguments(config)]
        return cls(masked_words(entries), kernel, placed_by_units(configs))

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.words, self.kernel, self.numa_nodes)

    @cached_property
    def names_hugepages(self) -> bool:
        return any(word.is_about_hugepages for word in self.words)

    @cached_property
    def promised(self) -> Pages:
        """The fewest pages that a healthy node has."""
        return self._with_units(self.layout.pages)

    @cached_property
    def meant(self) -> Pages:
        """The same, with the pages that only the old parser's faults deny it."""
        if not self.kernel.old_parser or not self.layout.faults:
            return self.promised
        today = layout_of(self.words, replace(self.kernel, old_parser=False), self.numa_nodes)
        return self._with_units({**today.pages, **self.layout.pages})

    @property
    def placed(self) -> Placed:
        return {**self.layout.per_node, **self.by_units}

    def _with_units(self, at_boot: Pages) -> Pages:
        """A unit sets its NUMA node's count and does not add to it, so only its own pages are certain."""
        pages = {**at_boot, **{size: sum(counts.values()) for size, counts in self.by_units.items()}}
        return {size: count for size, count in pages.items() if count}


def placed_by_units(configs: Iterable[Json]) -> Placed:
    placed: Placed = {}
    for config in configs:
        for unit in dig(config, "spec", "allocations", default=[]):
            if unit["size_kb"]:
                placed.setdefault(unit["size_kb"], {})[unit["node"]] = unit["count"]
    return placed
