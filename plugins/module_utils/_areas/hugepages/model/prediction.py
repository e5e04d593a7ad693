"""What a request would make of a MachineConfig, and of the command line of every pool that selects it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...._domain.pools.configs import (
    MACHINE_CONFIG,
    ROLE_LABEL,
    drops_repeats,
    in_merge_order,
    kernel_arguments,
    merged_arguments,
    selects_config,
    sources,
)
from ...._domain.pools.pools import Pool
from ...._domain.pools.preflight import rebooted_by
from ...._kube.objects import labels_of, name_of
from ...._model.data import Json, merged
from .capacity import advertised, kernel_on
from .command_line import Word, split, texts
from .intent import Intent
from .kernels import EVERY_SIZE, Kernel
from .layout import layout_of
from .wanted_arguments import Request
from .wanted_pages import pair


@dataclass(frozen=True)
class Line:
    """A pool's merged arguments, and the config that each word came from."""

    words: Sequence[Word]
    sources: Sequence[str]

    @classmethod
    def of(cls, entries: Sequence[tuple[str, str]]) -> Line:
        traced = [(word, source) for entry, source in entries for word in split(entry)]
        return cls([word for word, _source in traced], [source for _word, source in traced])


@dataclass(frozen=True)
class PoolChange:
    pool: Pool
    configs_before: Sequence[Json]
    configs_after: Sequence[Json]
    release: tuple[int, int] | None

    @cached_property
    def before(self) -> Line:
        return Line.of(merged_arguments(self.configs_before, self.release))

    @cached_property
    def after(self) -> Line:
        new = merged_arguments(self.configs_after, self.release)
        if self.release is None or self.release > (4, 5):
            return Line.of(new)
        # Up to 4.5, a node leaves an entry that it already has where it is, and appends the others.
        old, origins = dict(merged_arguments(self.configs_before, self.release)), dict(new)
        kept = [
            (entry, origins[entry]) for entry, _name in merged_arguments(self.configs_before, None) if entry in origins
        ]
        return Line.of(kept + [(entry, source) for entry, source in new if entry not in old])

    @property
    def reboots(self) -> bool:
        old, new = (merged_arguments(configs, self.release) for configs in (self.configs_before, self.configs_after))
        return [entry for entry, _source in old] != [entry for entry, _source in new]

    @cached_property
    def kernels(self) -> list[Kernel]:
        return list(dict.fromkeys(map(kernel_on, self.pool.nodes))) or [Kernel()]


class Prediction:
    """`current` is the config as it is stored, if it is. `wanted` is the list that it is to hold."""

    def __init__(
        self,
        request: Request,
        pools: Mapping[str, Pool],
        configs: Sequence[Json],
        current: Json | None,
        release: tuple[int, int] | None,
    ) -> None:
        self.request, self.current, self._release = request, current, release
        self._others = [config for config in configs if name_of(config) != request.name]
        labels = {ROLE_LABEL: request.role} if request.present else {}
        self._base = merged(current or {}, {"metadata": {"name": request.name, "labels": labels}})
        self.selecting = [pool for pool in pools.values() if selects_config(pool, self._base)]
        self._pools = [pool for pool in pools.values() if pool in self.selecting or self._is_in(pool)]
        self.stored = kernel_arguments(current)
        self.moves = current is not None and labels_of(current) != labels_of(self._base)
        self.wanted: list[str] = []
        if request.present:
            plain, groups = self._asked()
            if current is not None and self._means_the_same(self._entries(plain, groups)):
                self.wanted = self.stored
            else:
                zeroes = self._zeroes_for_hidden_sizes(plain + _flat(groups)) if groups else []
                self.wanted = self._entries(plain, groups + zeroes)
        self.changes = self._changes(self.wanted)

    @property
    def write_is_due(self) -> bool:
        return self.moves or self.wanted != self.stored or (self.request.present and self.current is None)

    @property
    def reboots(self) -> list[str]:
        rolling = {change.pool: change for change in self.changes if change.reboots or self.moves}
        configs = {name_of(config): config for config in self._others}

        def has_it(pool: Pool, current: str) -> bool:
            wanted = [entry for entry, _source in merged_arguments(rolling[pool].configs_after, self._release)]
            return not self.moves and current in configs and kernel_arguments(configs[current]) == wanted

        return rebooted_by(rolling, has_it)

    def manifest(self) -> Json:
        """Only the fields that are ours: a stored config may also hold files, and those may be secret."""
        role = labels_of(self._base).get(ROLE_LABEL)
        return {
            "apiVersion": MACHINE_CONFIG.api_version(),
            "kind": MACHINE_CONFIG.kind,
            "metadata": {"name": self.request.name, "labels": {ROLE_LABEL: role} if role else {}},
            "spec": {"kernelArguments": self.wanted},
        }

    def _is_in(self, pool: Pool) -> bool:
        """A config that an earlier run removed is known only by the pools that still list it."""
        listed = sources(pool) + sources(pool, "status")
        return selects_config(pool, self.current or {}) or self.request.name in listed

    def _changes(self, entries: list[str]) -> list[PoolChange]:
        before = [*self._others, *filter(None, [self.current])]
        after = [*self._others, merged(self._base, {"spec": {"kernelArguments": entries}})]
        release = self._release
        return [
            PoolChange(pool, in_merge_order(pool, before, release), in_merge_order(pool, after, release), release)
            for pool in self._pools
        ]

    def _asked(self) -> tuple[list[str], list[list[str]]]:
        """The plain entries, and the groups of hugepage arguments."""
        nodes = [node for pool in self.selecting for node in pool.nodes]
        sizes = EVERY_SIZE.intersection(*{kernel_on(node).processor.sizes for node in nodes})
        self.request.validate(sizes)
        plain = self.request.arguments
        if plain is None:
            plain = texts(word for word in split(self.stored) if not word.is_about_hugepages)
        return plain, self.request.hugepage_groups(sizes)

    def _entries(self, plain: list[str], groups: list[list[str]]) -> list[str]:
        taken = [entry for change in self._changes([]) for c in change.configs_after for entry in kernel_arguments(c)]
        if drops_repeats(self._release) and any((taken + _flat(groups)).count(word) > 1 for word in _flat(groups)):
            # Whole entries are compared, so a count that shares one with its size is not dropped.
            return plain + [" ".join(group) for group in groups]
        return plain + _flat(groups)

    def _zeroes_for_hidden_sizes(self, entries: list[str]) -> list[list[str]]:
        """An old kernel would lose a size altogether, and its kubelet then never clears what the Node has of it."""
        hidden = {
            size
            for change in self._changes(entries)
            for node in change.pool.nodes
            if kernel_on(node).old_parser
            for size in advertised(node).keys() - layout_of(change.after.words, kernel_on(node)).sizes
        }
        return [pair(size, 0) for size in sorted(hidden & EVERY_SIZE)]

    def _means_the_same(self, entries: list[str]) -> bool:
        changes = self._changes(entries)
        stored, wanted = split(self.stored), split(entries)
        comparisons = [(stored, wanted, kernel) for change in changes for kernel in change.kernels]
        comparisons += [(list(c.before.words), list(c.after.words), kernel) for c in changes for kernel in c.kernels]
        return _other_settings(stored) == _other_settings(wanted) and all(
            _serves(Intent(old, kernel), Intent(new, kernel))
            for old, new, kernel in comparisons or [(stored, wanted, Kernel())]
        )


def _serves(stored: Intent, wanted: Intent) -> bool:
    """Two lines that an old kernel both ignores are not the same for that."""
    return stored.layout.serves_as(wanted.layout) and stored.meant == wanted.meant


def _flat(groups: Sequence[Sequence[str]]) -> list[str]:
    return [word for group in groups for word in group]


def _other_settings(words: Sequence[Word]) -> list[object]:
    return [word.setting for word in words if not word.is_about_hugepages]
