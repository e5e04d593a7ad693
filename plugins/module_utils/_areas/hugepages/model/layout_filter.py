"""The hugepages_layout filter: checking what a template passes to it."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from ...._model.data import Json
from ...._model.encoding import without_marks
from ...._model.errors import NodecareError
from .arguments import as_entries
from .command_line import split
from .kernels import EVERY_SIZE, is_release, kernel_of
from .layout import layout_of
from .sizes import require_size


def predict(cmdline: Any, release: Any, numa_nodes: Any, page_sizes: Any) -> Json:
    entries = as_entries("The command line", cmdline)
    # A number is not a release: YAML reads 5.10 as 5.1.
    if release and not (isinstance(release, str) and is_release(release.strip())):
        raise NodecareError(f"kernel is {release!r}. Give a release in quotes, such as '5.14.0-427.el9.x86_64'.")
    if numa_nodes is not None and not re.fullmatch(r"[1-9][0-9]{0,3}", str(numa_nodes)):
        raise NodecareError(f"numa_nodes is {numa_nodes!r}. Give the number of NUMA nodes, from 1 up.")
    kernel = kernel_of(release.strip() if release else None)
    if page_sizes:
        given = page_sizes if isinstance(page_sizes, (list, tuple)) else [page_sizes]
        sizes = {require_size("An entry of page_sizes", size, EVERY_SIZE) for size in given}
        kernel = replace(kernel, processor=replace(kernel.processor, sizes=frozenset(sizes)))
    words = split(without_marks(entry).rstrip("\0") for entry in entries)
    return layout_of(words, kernel, None if numa_nodes is None else range(int(numa_nodes))).to_json()
