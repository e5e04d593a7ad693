"""One node's hugepages from four sides: its configuration, its command line, its kernel and its Node object."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ...._domain.pools.phase import annotation
from ...._domain.pools.pools import Pool
from ...._kube.nodes import Node
from ...._model.data import Json, dig
from .capacity import advertised, allows_one_size_only
from .command_line import Word, masked_words, without_effect
from .intent import Intent
from .kernels import Kernel
from .memory import room_per_node, spread
from .sizes import Pages


@dataclass(frozen=True)
class Configuration:
    source: str  # Where it was read, to begin a sentence.
    intent: Intent
    rendered: Json | None = None  # Without the node's own rendered config, the intent is only inferred.


@dataclass(frozen=True, eq=False)
class Survey:
    node: Node
    kernel: Kernel
    pool: Pool | None
    configuration: Configuration | None
    facts: Json  # Empty where the node was not looked into.
    numa: list[Json]

    @cached_property
    def booted(self) -> Intent | None:
        line = self.facts.get("cmdline")
        numbers = [entry["node"] for entry in self.numa] or None
        return None if line is None else Intent(masked_words(line), self.kernel, numa_nodes=numbers)

    @cached_property
    def next_boot(self) -> Intent | None:
        line = self.facts.get("next_cmdline")
        return None if line is None else Intent(masked_words(line), self.kernel)

    @property
    def has_operator(self) -> bool:
        return bool(self.pool or annotation(self.node, "currentConfig"))

    @cached_property
    def configured(self) -> Intent | None:
        """Per-node counts are the one thing that depends on the machine."""
        intent = self.configuration.intent if self.configuration else None
        if intent and intent.layout.per_node and self.booted:
            return Intent(intent.words, self.kernel, intent.by_units, self.booted.numa_nodes)
        return intent

    @cached_property
    def intent(self) -> Intent:
        """Where no config speaks of hugepages, the command line does."""
        configured = self.configured
        if configured and (configured.names_hugepages or configured.by_units):
            return configured
        return self.booted or Intent([], self.kernel)

    @cached_property
    def sizes(self) -> dict[int, Json]:
        return {entry["size_kb"]: entry for entry in self.facts.get("sizes") or ()}

    @cached_property
    def advertised(self) -> Pages:
        return advertised(self.node)

    @property
    def memory_manager_policy(self) -> str | None:
        """As the node's files say, else as its rendered config does."""
        rendered = self.configuration.rendered if self.configuration else None
        policy: str | None = self.facts.get("memory_manager_policy") or dig(
            rendered, "spec", "kubelet", "memoryManagerPolicy"
        )
        return policy

    @property
    def has_capacity(self) -> bool:
        return bool(dig(self.node.raw, "status", "capacity"))

    def in_kernel(self, size: int) -> int | None:
        """None where the facts do not show it."""
        if size in self.sizes:
            return int(self.sizes[size]["total"])
        return 0 if self.sizes and self.facts.get("complete", True) else None

    def present(self, size: int) -> int:
        count = self.in_kernel(size)
        return self.advertised.get(size, 0) if count is None else count

    def per_node(self, size: int, counter: str = "total") -> dict[int, int]:
        return {entry["node"]: entry.get(counter, 0) for entry in dig(self.sizes.get(size), "per_node", default=[])}

    def wanted_per_node(self, size: int) -> dict[int, int]:
        """Empty where the NUMA nodes are not known."""
        if size in self.intent.placed:
            return self.intent.placed[size]
        present = self.per_node(size)
        known = {entry["node"]: entry for entry in self.numa}
        room = room_per_node([known.get(node, {"node": node}) for node in present], list(self.sizes.values()), size)
        return spread(self.intent.meant.get(size, 0), room, {}, present) if room else {}

    @cached_property
    def missing(self) -> Pages:
        """The wanted counts of the sizes that fall short."""
        judged = (size for size in self.intent.meant if self.has_capacity or self.in_kernel(size) is not None)
        return {size: self.intent.meant[size] for size in judged if self.present(size) < self.intent.meant[size]}

    @cached_property
    def stale(self) -> Pages:
        return {size: count for size, count in self.advertised.items() if self._is_stale(size)}

    @cached_property
    def unseen(self) -> Pages:
        """The kernel's counts that the Node does not show, and that no other fault accounts for."""
        others = self.sizes.keys() - self.missing.keys() - self.stale.keys() if self.has_capacity else set()
        return {size: self.present(size) for size in sorted(others) if not self._is_seen(size)}

    @cached_property
    def mixed(self) -> Pages:
        pages = {size: entry["total"] for size, entry in self.sizes.items() if entry["total"]}
        return pages if len(pages) > 1 and allows_one_size_only(self.node) else {}

    @cached_property
    def pages_drifted(self) -> bool:
        booted, configured = self.booted, self.configured
        if not booted or not configured or not configured.names_hugepages:
            return False
        return not booted.layout.serves_as(configured.layout)

    @cached_property
    def lost_words(self) -> list[Word]:
        return without_effect(self.configured.words, self.booted.words) if self.booted and self.configured else []

    @property
    def drifted(self) -> bool:
        return self.pages_drifted or bool(self.lost_words)

    def chart_rows(self, size: int) -> Iterator[tuple[str, int, int]]:
        present = self.per_node(size)
        wanted = self.wanted_per_node(size) if present else {}
        if not wanted:
            yield "all NUMA nodes", self.intent.meant.get(size, 0), self.present(size)
            return
        for node in sorted({*wanted, *present}):
            yield f"NUMA node {node}", wanted.get(node, 0), present.get(node, 0)

    def _is_seen(self, size: int) -> bool:
        """Surplus pages come and go with their users."""
        return (
            self.present(size) - self.sizes[size].get("surplus", 0)
            <= self.advertised.get(size, 0)
            <= self.present(size)
        )

    def _is_stale(self, size: int) -> bool:
        if size in self.intent.meant:
            return False
        if self.in_kernel(size) is not None:
            return self.in_kernel(size) == 0
        # From the API alone: the kernel should not even offer the size, or the kubelet is locked out as it would be.
        hidden = self.kernel.old_parser and size not in self.intent.layout.sizes
        return hidden or bool(self.intent.meant and allows_one_size_only(self.node) and not self.node.ready)
