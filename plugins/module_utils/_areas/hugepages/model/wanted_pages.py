"""The hugepages option, which the modules for a pool, a PerformanceProfile and a single node share."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from ...._model.data import Json
from ...._model.errors import NodecareError
from ...._model.options import with_known_keys
from .arguments import as_entries, require_usable
from .command_line import COUNT, DEFAULT_SIZE, SIZE, Word, split
from .sizes import require_count, require_size, size_text

_PAGE = {"size": {"type": "str", "required": True}, "count": {"type": "int", "required": True}, "node": {"type": "int"}}
HUGEPAGES_OPTION: Json = {
    "type": "dict",
    "options": {"default_size": {"type": "str"}, "pages": {"type": "list", "elements": "dict", "options": _PAGE}},
}


@dataclass(frozen=True)
class Page:
    size: int
    count: int
    node: int | None = None  # Without one, the kernel spreads the pages.


@dataclass(frozen=True)
class WantedPages:
    default_size: int | None
    pages: Sequence[Page]

    @property
    def spread(self) -> dict[int, int]:
        return {page.size: page.count for page in self.pages if page.node is None}

    @property
    def placed(self) -> dict[int, dict[int, int]]:
        placed: dict[int, dict[int, int]] = {}
        for page in self.pages:
            if page.node is not None:
                placed.setdefault(page.size, {})[page.node] = page.count
        return placed

    def groups(self) -> list[list[str]]:
        """The one order that every kernel reads alike: the default size, then each size directly before its count."""
        spread, placed = self.spread, self.placed
        if both := spread.keys() & placed.keys():
            raise NodecareError(
                f"hugepages.pages has {size_text(min(both))} with and without a node, and a kernel takes one count for "
                "a size. Give a node for each of its entries, or for none."
            )
        per_node = {size: ",".join(f"{n}:{count}" for n, count in sorted(one.items())) for size, one in placed.items()}
        counts: dict[int, object] = {**spread, **per_node}
        default = [[f"{DEFAULT_SIZE}={size_text(self.default_size)}"]] if self.default_size else []
        return default + [pair(size, counts[size]) for size in dict.fromkeys(page.size for page in self.pages)]


def pair(size: int, count: object) -> list[str]:
    return [f"{SIZE}={size_text(size)}", f"{COUNT}={count}"]


def read_pages(option: Any, sizes: Collection[int]) -> WantedPages:
    given = with_known_keys("hugepages", option or {}, ("default_size", "pages"))
    if not isinstance(given.get("pages") or [], list):
        raise NodecareError("hugepages.pages must be a list, like [{size: 1G, count: 40}].")
    pages: dict[object, Page] = {}
    for entry in given.get("pages") or []:
        page = with_known_keys("An entry of hugepages.pages", entry, tuple(_PAGE))
        size, node = require_size("size", page.get("size"), sizes), _numa_node(page.get("node"))
        if (size, node) in pages:
            where = "" if node is None else f" for NUMA node {node}"
            raise NodecareError(f"hugepages.pages has {size_text(size)} twice{where}. Give each size once.")
        pages[size, node] = Page(size, require_count("count", page.get("count")), node)
    default = given.get("default_size")
    return WantedPages(None if default is None else require_size("default_size", default, sizes), list(pages.values()))


def require_one_source(option: str, entries: Sequence[str], hugepages: Any) -> None:
    if hugepages is not None and any(word.is_about_hugepages for word in split(entries)):
        raise NodecareError(f"Both {option} and hugepages set hugepages. Give them in one of the two.")


def wanted_words(arguments: Any, hugepages: Any, sizes: Collection[int]) -> list[Word]:
    """For one node's boot entry."""
    if arguments is None and hugepages is None:
        raise NodecareError("Neither arguments nor hugepages is given. Give at least one of the two.")
    entries = as_entries("arguments", [] if arguments is None else arguments)
    require_usable(entries, sizes)
    require_one_source("arguments", entries, hugepages)
    groups = read_pages(hugepages, sizes).groups()
    if hugepages is not None and not groups:
        raise NodecareError("hugepages names no pages. To free a size, give it the count 0.")
    return split([*entries, *(word for group in groups for word in group)])


def _numa_node(value: object) -> int | None:
    if value is not None and not re.fullmatch(r"[0-9]{1,4}", str(value).strip()):
        raise NodecareError(f"node is {value!r}. Give the number of a NUMA node, from 0 up.")
    return None if value is None else int(str(value))
