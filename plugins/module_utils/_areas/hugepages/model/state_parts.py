"""The parts of a MachineConfig and of a PerformanceProfile that a desired state can name."""

from __future__ import annotations

from collections.abc import Sequence

from ...._domain.pools.configs import kernel_arguments
from ...._model.data import Json, dig
from .command_line import Word, split, texts
from .kernels import ANY_PROCESSOR, Kernel
from .layout import layout_of
from .profiles import spelled
from .wanted_pages import Page, WantedPages


def config_parts(config: Json) -> Json:
    words = split(kernel_arguments(config))
    parts = {
        "arguments": texts(word for word in words if not word.is_about_hugepages),
        "hugepages": texts(word for word in words if word.is_about_hugepages),
    }
    return {name: value for name, value in parts.items() if value}


def profile_parts(profile: Json) -> Json:
    fields = {"hugepages": "hugepages", "additional_arguments": "additionalKernelArgs"}
    return {name: value for name, field in fields.items() if (value := dig(profile, "spec", field))}


def pages_in(words: Sequence[Word]) -> WantedPages:
    layout = layout_of(words, Kernel(ANY_PROCESSOR))
    pages = []
    for size in layout.set_by:
        placed = [Page(size, count, node) for node, count in layout.per_node.get(size, {}).items()]
        pages += placed or [Page(size, layout.pages.get(size, 0))]
    return WantedPages(None if layout.default_set_by is None else layout.default_size, pages)


def as_option(wanted: WantedPages) -> Json:
    """As the option hugepages takes them."""
    pages = [
        {"size": spelled(page.size), "count": page.count, **({} if page.node is None else {"node": page.node})}
        for page in wanted.pages
    ]
    return {**({"default_size": spelled(wanted.default_size)} if wanted.default_size else {}), "pages": pages}
