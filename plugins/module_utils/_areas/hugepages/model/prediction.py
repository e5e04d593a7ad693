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
from .command_line import Word, split, texts, without_effect
from .intent import Intent
from .kernels import EVERY_SIZE, Kernel
from .layout import layout_of
from .state_parts import pages_in
from .wanted_arguments import Request
from .wanted_pages import WantedPages, pair, read_pages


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
        self._others = [config for config in configs if name_of(config) not in (request.name, *request.replaces)]
        labels = {ROLE_LABEL: request.role} if request.present else {}
        self._base = merged(current or {}, {"metadata": {"name": request.name, "labels": labels}})
        self.selecting = [pool for pool in pools.values() if selects_config(pool, self._base)]
        self._pools = [pool for pool in pools.values() if pool in self.selecting or self._is_in(pool)]
        self.stored = kernel_arguments(current)
        self.moves = current is not None and labels_of(current) != labels_of(self._base)
        self.wanted: list[str] = []
        self.holds_already = False  # Other configs give the pools all that is asked.
        if request.present:
            asked = self._asked()
            plain, groups = self._less_what_others_give(*asked)
            self.holds_already = current is None and any(asked) and not (plain or groups)
            if current is not None and self._means_the_same(self._entries(plain, groups)):
                self.wanted = self.stored
            else:
                zeroes = self._zeroes_for_hidden_sizes(plain + _flat(groups)) if groups else []
                self.wanted = self._entries(plain, groups + zeroes)
        self.changes = self._changes(self.wanted)

    @property
    def write_is_due(self) -> bool:
        return self.moves or self.wanted != self.stored or self._is_missing

    @property
    def _is_missing(self) -> bool:
        return self.request.present and self.current is None and not self.holds_already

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
        request, stored = self.request, split(self.stored)
        plain = request.arguments
        if plain is None:
            plain = texts(word for word in stored if not word.is_about_hugepages)
        if not request.names_hugepages:
            return self._around_the_stored_pages(plain), []
        asked, kept = read_pages(request.hugepages, sizes), pages_in(stored)
        if request.hugepages and request.hugepages.get("pages") is None and asked.default_size:
            asked = WantedPages(asked.default_size, kept.pages)
        elif asked.pages and not asked.default_size:
            asked = WantedPages(kept.default_size, asked.pages)
        return plain, asked.groups()

    def _around_the_stored_pages(self, plain: list[str]) -> list[str]:
        """Entries that hold only pages stay whole, as some releases drop a repeated one."""
        pages = [
            " ".join(own) for entry in self.stored if (own := texts(w for w in split(entry) if w.is_about_hugepages))
        ]
        return [*pages, *plain] if self._has_its_pages_first else [*plain, *pages]

    @property
    def _has_its_pages_first(self) -> bool:
        return any(word.is_about_hugepages for word in split(self.stored)[:1])

    def _less_what_others_give(self, plain: list[str], groups: list[list[str]]) -> tuple[list[str], list[list[str]]]:
        """To write it again would only reboot the pools. What this config holds itself stays in it."""
        lines = [(change.after.words, kernel) for change in self._changes([]) for kernel in change.kernels]
        stored, pages = split(self.stored), [word for word in split(plain + _flat(groups)) if word.is_about_hugepages]
        if not lines:
            return plain, groups

        def is_given(entry: str) -> bool:
            words = split(entry)
            if any(word.is_about_hugepages for word in words):
                return has_the_pages and all(word.is_about_hugepages for word in words)
            keys = {word.key for word in words}
            is_ours = any(word.key in keys for word in stored) or sum(word.key in keys for word in split(plain)) > 1
            return not is_ours and not any(without_effect(words, line) for line, _kernel in lines)

        has_the_pages = not any(word.is_about_hugepages for word in stored) and all(
            _gives(line, pages, kernel) for line, kernel in lines
        )
        return [entry for entry in plain if not is_given(entry)], [] if has_the_pages else groups

    def _entries(self, plain: list[str], groups: list[list[str]]) -> list[str]:
        taken = [entry for change in self._changes([]) for c in change.configs_after for entry in kernel_arguments(c)]
        if drops_repeats(self._release) and any((taken + _flat(groups)).count(word) > 1 for word in _flat(groups)):
            # Whole entries are compared, so a count that shares one with its size is not dropped.
            pages = [" ".join(group) for group in groups]
        else:
            pages = _flat(groups)
        has_others = not all(word.is_about_hugepages for word in split(self.stored))
        return pages + plain if self._has_its_pages_first and has_others else plain + pages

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


def _gives(line: Sequence[Word], wanted: Sequence[Word], kernel: Kernel) -> bool:
    """Whether the line has the pages that these words name, whatever other sizes it has."""
    has, asked = layout_of(line, kernel), layout_of(wanted, kernel)
    if asked.faults or (asked.default_set_by is not None and asked.default_size != has.default_size):
        return False
    return all(
        size in has.set_by
        and (has.pages.get(size), has.per_node.get(size)) == (asked.pages.get(size), asked.per_node.get(size))
        for size in asked.set_by
    )


def _flat(groups: Sequence[Sequence[str]]) -> list[str]:
    return [word for group in groups for word in group]


def _other_settings(words: Sequence[Word]) -> list[object]:
    return [word.setting for word in words if not word.is_about_hugepages]
