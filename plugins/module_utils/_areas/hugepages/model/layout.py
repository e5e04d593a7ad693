"""What a kernel does with a command line: a model of its hugepage parser, before and since Linux 5.8."""

from __future__ import annotations

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...._model.data import Json
from .command_line import COUNT, DEFAULT_SIZE, HUGEPAGE_KEYS, SIZE, SYSCTL_COUNT, Word, for_the_kernel
from .kernels import Kernel
from .sizes import size_choices, size_text
from .values import Count, read_count, read_size, read_sysctl

_OTHER_REAL_KEYS = re.compile(r"transparent_hugepage(_shmem|_tmpfs)?|hugetlb_\w+|hugepage_alloc_threads|nohuge\w+")


@dataclass(frozen=True)
class Note:
    index: int
    argument: str
    reason: str
    harmless: bool = False  # It only repeats what the line achieves anyway.


@dataclass(frozen=True)
class Layout:
    default_size: int
    pages: dict[int, int]  # Without the sizes that get none.
    per_node: dict[int, dict[int, int]]  # By size, where the line names NUMA nodes.
    sizes: frozenset[int]  # Those that will exist in sysfs.
    set_by: dict[int, int]  # By size, the index of the word that decided its count.
    default_set_by: int | None
    ignored: list[Note]
    misread: list[Note]  # Accepted, but not as it was meant.

    def serves_as(self, other: Layout) -> bool:
        """Whether it gives the same pages, and offers every size that the other does."""
        same = (self.default_size, self.pages, self.per_node) == (other.default_size, other.pages, other.per_node)
        return same and self.sizes >= other.sizes

    @property
    def faults(self) -> list[Note]:
        return sorted((note for note in self.ignored + self.misread if not note.harmless), key=lambda note: note.index)

    def to_json(self) -> Json:
        return {
            "default_size_kb": self.default_size,
            "pages": [{"size_kb": size, "count": count} for size, count in sorted(self.pages.items())],
            "per_node": [
                {"size_kb": size, "node": node, "count": count}
                for size, counts in sorted(self.per_node.items())
                for node, count in sorted(counts.items())
            ],
            "ignored": [{"argument": note.argument, "reason": note.reason} for note in self.ignored],
            "misread": [{"argument": note.argument, "reason": note.reason} for note in self.misread],
        }


def layout_of(words: Sequence[Word], kernel: Kernel, numa_nodes: Sequence[int] | None = None) -> Layout:
    """It assumes enough memory. Without `numa_nodes`, every node that the line names is taken to exist."""
    return (_OldParser if kernel.old_parser else _Parser)(words, kernel, numa_nodes).parse()


@dataclass
class _Slot:
    """The request for one size or, with no size, a count that came before any."""

    size: int | None
    count: Count = field(default_factory=Count)
    set_by: int | None = None
    taken: int = 0  # Gigantic pages are taken as soon as they are asked for, so two requests add up.


class _Parser:
    def __init__(self, words: Sequence[Word], kernel: Kernel, numa_nodes: Sequence[int] | None) -> None:
        self.words, self.kernel, self.numa_nodes = words, kernel, numa_nodes
        self.slots: dict[int, _Slot] = {}
        self.early = self.current = _Slot(None)
        self.last_counted: _Slot | None = None
        self.rejected: Word | None = None  # A rejected size takes the next count with it.
        self.default: int | None = None
        self.default_set_by: int | None = None
        self.named_size: int | None = None  # The size that a reader would take the next count to be for.
        self.meant_for: dict[int, int | None] = {}
        self.sysctl: tuple[int, int] | None = None
        self.ignored: dict[int, str] = {}
        self.misread: dict[int, str] = {}

    def parse(self) -> Layout:
        own = len(for_the_kernel(self.words))
        steps = {DEFAULT_SIZE: self.on_default, SIZE: self.on_size, COUNT: self.on_count, SYSCTL_COUNT: self.on_sysctl}
        for index, word in enumerate(self.words):
            if not word.is_about_hugepages:
                self.note_misspelling(index, word)
            elif index >= own:
                self.ignored[index] = "it comes after --, so it goes to init and not to the kernel"
            elif word.value is None:
                self.ignored[index] = "it has no value"
            else:
                steps[word.key](index, word.value)
        default = self.default or self.kernel.processor.default_size
        self.settle_early_count(self.slots.setdefault(default, _Slot(default)))
        return self.result(default)

    def on_default(self, index: int, value: str) -> None:
        size = self.supported_size(index, value)
        if size is None:
            self.rejected = self.words[index]
        elif self.default:
            self.reject(index, f"the default size is already {size_text(self.default)}, and the first one wins")
        else:
            self.default, self.default_set_by, self.rejected = size, index, None
            if size not in self.slots:
                self.current = self.slots[size] = _Slot(size)
            if self.early.count.total:
                self.hand_over_early_count(self.slots[size])
                self.take(self.slots[size])

    def on_size(self, index: int, value: str) -> None:
        size = self.supported_size(index, value)
        if size is None:
            self.rejected = self.words[index]
        elif size in self.slots and (size != self.default or self.slots[size].count.total):
            self.reject(index, f"{size_text(size)} was named before, and the first mention wins")
        else:
            self.current, self.rejected = self.slots.setdefault(size, _Slot(size)), None

    def on_count(self, index: int, value: str) -> None:
        slot, self.meant_for[index] = self.current, self.named_size
        if self.rejected:
            self.ignored[index], self.rejected = f"it follows {self.rejected.text}, which was rejected", None
            return
        if slot is self.last_counted:
            self.ignored[index] = "a count for that size came before it, and the first one wins"
            return
        count, trouble = read_count(value, self.kernel.reads_per_node, self.numa_nodes)
        if count is None:
            self.ignored[index], slot.count = trouble, Count()
            # Kernels that know no per-node form take it for 0, which uses up the size's one count.
            self.last_counted = self.last_counted if self.kernel.reads_per_node else slot
            return
        if slot.size and self.named_size not in (None, slot.size):
            trouble = f"it counts {size_text(slot.size)} pages, as the size just before it was not a new one"
        if trouble:
            self.misread[index] = trouble
        slot.count, slot.set_by, self.last_counted = count, index, slot
        self.take(slot)

    def on_sysctl(self, index: int, value: str) -> None:
        count = read_sysctl(value)
        if count is None:
            self.ignored[index] = "its value is not a number"
            return
        if self.sysctl:
            self.ignored[self.sysctl[0]] = f"{self.words[index].text} comes later, and overrides it"
        self.sysctl = index, count

    def settle_early_count(self, default: _Slot) -> None:
        if self.early.count.total:
            self.hand_over_early_count(default)

    def hand_over_early_count(self, slot: _Slot) -> None:
        early = self.early.set_by or 0
        name = size_text(slot.size or 0)
        if slot.taken and self.kernel.allocates_while_parsing:
            self.misread[early] = f"it comes before any size, and is added to the later count of {name} pages"
        elif slot.set_by is not None:
            self.ignored[slot.set_by] = f"{self.words[early].text} comes before any size, and wins for {name}"
        elif any(other.set_by is None and other is not slot for other in self.slots.values()):
            self.misread[early] = f"it comes before any size, so it counts pages of the default size, {name}"
        slot.count, slot.set_by, self.early.count = self.early.count, early, Count()

    def take(self, slot: _Slot) -> None:
        if slot.size and self.is_gigantic(slot.size):
            slot.taken += slot.count.total

    def is_gigantic(self, size: int) -> bool:
        return self.kernel.allocates_while_parsing and size >= self.kernel.processor.gigantic_from

    def reject(self, index: int, reason: str) -> None:
        self.ignored[index], self.rejected = reason, self.words[index]

    def supported_size(self, index: int, value: str) -> int | None:
        size, trouble = read_size(value)
        self.named_size = size
        if size not in self.kernel.processor.sizes:
            fault = "a size without a unit is in bytes" if value.isdecimal() else "that size is not supported"
            self.ignored[index] = f"{fault}; the choices are {size_choices(self.kernel.processor.sizes)}"
            return None
        if trouble:
            self.misread[index] = trouble
        return size

    def note_misspelling(self, index: int, word: Word) -> None:
        key = word.key.lower()
        if "huge" in key and len(key) < 40 and not _OTHER_REAL_KEYS.fullmatch(key):
            close = difflib.get_close_matches(key, [*HUGEPAGE_KEYS, "transparent_hugepage"], n=1, cutoff=0.75)
            if close:
                self.ignored[index] = f"the kernel has no such argument; {close[0]} may have been meant"

    def registered_sizes(self) -> frozenset[int]:
        return self.kernel.processor.sizes

    def result(self, default: int) -> Layout:
        pages = {size: slot.taken if self.is_gigantic(size) else slot.count.total for size, slot in self.slots.items()}
        per_node = {size: slot.count.per_node for size, slot in self.slots.items() if slot.count.per_node}
        set_by = {size: slot.set_by for size, slot in self.slots.items() if slot.set_by is not None}
        if self.sysctl and self.sysctl[1] != pages[default]:
            if default in set_by:
                self.ignored[set_by[default]] = f"{self.words[self.sysctl[0]].text} is applied later, and overrides it"
            set_by[default], pages[default] = self.sysctl
            per_node.pop(default, None)
        return Layout(
            default,
            {size: count for size, count in pages.items() if count},
            per_node,
            self.registered_sizes(),
            set_by,
            self.default_set_by,
            [
                Note(index, self.words[index].text, reason, self.only_repeats(index, default, pages))
                for index, reason in sorted(self.ignored.items())
            ],
            [
                Note(index, self.words[index].text, reason)
                for index, reason in sorted(self.misread.items())
                if index not in self.ignored
            ],
        )

    def only_repeats(self, index: int, default: int, pages: dict[int, int]) -> bool:
        key, value = self.words[index].key, self.words[index].value or ""
        if key == DEFAULT_SIZE:
            return read_size(value)[0] == default
        if key == SIZE:
            return read_size(value)[0] in self.slots
        count = read_count(value, True, self.numa_nodes)[0] if key in (COUNT, SYSCTL_COUNT) else None
        size = self.meant_for.get(index)
        return count is not None and count.total == pages.get(default if size is None else size, 0)


class _OldParser(_Parser):
    """default_hugepagesz only records a number, and a repeated size is skipped without losing its count."""

    def on_default(self, index: int, value: str) -> None:
        if self.default_set_by is not None:
            self.ignored.setdefault(self.default_set_by, f"on this kernel the last one wins: {self.words[index].text}")
        self.default, self.default_set_by = self.supported_size(index, value), index

    def on_size(self, index: int, value: str) -> None:
        size = self.supported_size(index, value)
        if size is None:
            self.rejected = self.words[index]
        elif size in self.slots:
            self.ignored[index] = f"{size_text(size)} was named before, and the first mention wins"
        else:
            self.current = self.slots[size] = _Slot(size)

    def on_sysctl(self, index: int, value: str) -> None:
        self.ignored[index] = "this kernel does not take sysctl settings from its command line"

    def settle_early_count(self, default: _Slot) -> None:
        early, name = self.early.set_by, size_text(default.size or 0)
        if early is None or not self.early.count.total:
            return
        if default.count.total:
            self.ignored[early] = f"it follows no hugepagesz, and on this kernel the count that follows {name} wins"
        elif self.is_gigantic(default.size or 0):
            self.ignored[early] = f"this kernel allocates {name} pages only for a count that follows hugepagesz={name}"
        else:
            self.hand_over_early_count(default)

    def registered_sizes(self) -> frozenset[int]:
        """The usual size exists only if it is named, or is the default."""
        return self.kernel.processor.sizes - {self.kernel.processor.default_size} | frozenset(self.slots)
