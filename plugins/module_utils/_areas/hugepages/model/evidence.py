"""The sentences and the chart that several findings about a node share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...._model.charts import wanted_and_present
from ...._model.data import Json
from ...._model.text import listed
from .command_line import hugepage_text
from .sizes import pages_text, size_text
from .survey import Survey


def asked_for(survey: Survey) -> Iterator[str]:
    intent = survey.intent
    source = survey.configuration.source if survey.configuration and intent is survey.configured else "/proc/cmdline"
    if intent.names_hugepages:
        yield f"{source} has {hugepage_text(intent.words)}."
    for size, counts in sorted(intent.by_units.items()):
        yield f"{source} has units that allocate {size_text(size)} pages: {by_numa_node(counts)}."


def observed(survey: Survey, sizes: Iterable[int]) -> Iterator[str]:
    for size in sorted(sizes):
        if size in survey.sizes:
            spread = f": {by_numa_node(survey.per_node(size))}" if survey.per_node(size) else ""
            yield f"The kernel counts {survey.present(size)} pages of {size_text(size)}{spread}."
        elif survey.in_kernel(size) is not None:
            yield f"The kernel offers no {size_text(size)} pages: sysfs has no folder for that size."
    if survey.has_capacity:
        yield f"The Node's status.capacity has {pages_text(survey.advertised)}."


def by_numa_node(counts: dict[int, int]) -> str:
    return listed((f"{count} on NUMA node {node}" for node, count in sorted(counts.items())), 16)


def chart(survey: Survey, sizes: Iterable[int]) -> Json | None:
    rows = [
        (f"{size_text(size)} on {place}", wanted, present)
        for size in sorted(sizes)
        for place, wanted, present in survey.chart_rows(size)
    ]
    return wanted_and_present(f"Hugepages on {survey.node.name}", rows) if rows else None
