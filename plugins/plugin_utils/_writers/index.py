"""The summary and the index of many clusters."""

from __future__ import annotations

import fcntl
import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import jinja2

from ...module_utils._host.atomic_write import write_atomically
from ...module_utils._model.errors import NodecareError
from ...module_utils._model.findings import SEVERITIES
from ...module_utils._model.text import counted, listed
from .._clusters.result import STATES, ClusterResult, duplicates, worst_first
from .._terminal import Line
from . import metrics
from .summary import grouped

PAGE, DATA, _LOCK = "index.html", "index.json", ".index.lock"
SCHEMA_VERSION = 1
_HTML = Path(__file__).parent / "html"
_MOST_CLUSTERS, _MOST_IDS = 20, 3
_WORDS = {"unread": "not read", "error": "with errors", "warning": "with only warnings", "ok": "with no faults"}


@dataclass(frozen=True)
class _Shared:
    severity: str
    id: str
    clusters: Sequence[str]


def folder_of(host: str) -> str:
    """A host may be named after its context, which can hold slashes. No two hosts share a folder."""
    name = quote(host, safe=":@")
    return name.replace(".", "%2E") if name.startswith(".") or name in (PAGE, DATA, metrics.FILE) else name


def totals(results: Sequence[ClusterResult]) -> str:
    counts = Counter(one.state for one in results)
    parts = ", ".join(f"{counts[state]:,} {_WORDS[state]}" for state in STATES if counts[state])
    return counted(len(results), "cluster") + (f": {parts}" if parts else "")


def summary_lines(results: Sequence[ClusterResult]) -> Iterator[Line]:
    troubled = [one for one in worst_first(results) if one.state != "ok" or one.failure]
    fails = any(one.failure for one in results)
    tone = "FAILED" if fails else "WARNING" if troubled else "SAFE"
    yield Line(None, f"nodecare: {'FAILED. ' if fails else ''}{totals(results)}", tone=tone)
    for one in troubled[:_MOST_CLUSTERS]:
        yield from _cluster_lines(one)
    if rest := troubled[_MOST_CLUSTERS:]:
        yield Line("MORE", f"{listed(one.name for one in rest)}: see the index.")
    if healthy := [one.name for one in results if one.state == "ok" and not one.failure]:
        yield Line("OK", listed(healthy), tone="SAFE")
    for names in duplicates(results)[:_MOST_IDS]:
        advice = "Check their kubeconfigs and contexts."
        yield Line("SAME", f"{listed(names)} reached the same cluster. {advice}", tone="WARNING")


def _cluster_lines(one: ClusterResult) -> Iterator[Line]:
    if one.state == "unread":
        yield Line("NOT READ", f"{one.name}: {one.failure}", tone="FAILED")
        return
    yield Line(one.state.upper(), f"{one.name} ({counted(one.nodes, 'node')}): {one.headline}")
    for group in one.groups[:_MOST_IDS]:
        more = f" ({group.count - 1:,} more of this id)" if group.count > 1 else ""
        yield Line("", f"{group.id}: {group.example}{more}")
    if rest := one.groups[_MOST_IDS:]:
        yield Line("", f"Also {listed((group.id for group in rest), 4)}.")
    if one.failure:
        yield Line("", f"Fails the run: {one.failure}", tone="FAILED")


def save_index(results: Sequence[ClusterResult], folder: str) -> None:
    """Keeps the clusters that other runs left here, since each slice of an AWX job knows only its own."""
    try:
        os.makedirs(folder, exist_ok=True)
        with open(os.path.join(folder, _LOCK), "a", encoding="utf-8") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            everyone = worst_first(list({one.name: one for one in (*_indexed(folder), *results)}.values()))
            data = {"schema_version": SCHEMA_VERSION, "clusters": [one.to_json() for one in everyone]}
            counts = metrics.render_metrics([sample for one in everyone for sample in one.metrics])
            files = {DATA: json.dumps(data, indent=1), PAGE: render_index(everyone), metrics.FILE: counts}
            for name, text in files.items():
                write_atomically(os.path.join(folder, name), text.encode(errors="replace"))
    except OSError as error:
        raise NodecareError(f"Cannot write the index into {folder}: {error.strerror}. Give another folder.") from None


def _indexed(folder: str) -> list[ClusterResult]:
    try:
        with open(os.path.join(folder, DATA), "rb") as file:
            results = [ClusterResult.from_json(entry) for entry in json.load(file)["clusters"]]
    except FileNotFoundError:
        return []
    except (ValueError, LookupError, TypeError):
        raise NodecareError(
            f"{os.path.join(folder, DATA)} is not an index that nodecare can read, so it was left as it is. "
            "Remove it, or give another folder. Each cluster's own report was written."
        ) from None
    return [one for one in results if os.path.isdir(os.path.join(folder, folder_of(one.name)))]


def render_index(results: Sequence[ClusterResult]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HTML), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(counted=counted, listed=listed, link=_link)
    return environment.get_template("index.html.j2").render(
        clusters=worst_first(results),
        counts=Counter(one.state for one in results),
        shared=_shared(results),
        duplicates=duplicates(results),
        style=(_HTML / "report.css").read_text(encoding="utf-8"),
    )


def _link(host: str) -> str:
    return f"{quote(folder_of(host), safe='')}/report.html"


def _shared(results: Sequence[ClusterResult]) -> list[_Shared]:
    pairs = ((group, one.name) for one in results for group in one.groups)
    alike = grouped(pairs, lambda pair: (pair[0].severity, pair[0].id))
    shared = [_Shared(same[0][0].severity, same[0][0].id, sorted(name for _group, name in same)) for same in alike]
    shared.sort(key=lambda one: (SEVERITIES.index(one.severity), -len(one.clusters), one.id))
    return [one for one in shared if len(one.clusters) > 1]
