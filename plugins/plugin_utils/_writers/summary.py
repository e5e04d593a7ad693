"""The few plain lines with which a run ends."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Callable, TypeVar

from ...module_utils._model.data import Json
from ...module_utils._model.diagnosis import Reported
from ...module_utils._model.findings import SEVERITIES
from ...module_utils._model.report import Report
from ...module_utils._model.text import counted, listed
from .node_lines import node_lines

T = TypeVar("T")
_MOST_IN_FULL = 3
_MOST_SKIPPED = 5


def grouped(entries: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups: dict[Hashable, list[T]] = {}
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return list(groups.values())


def headline(report: Report) -> str:
    if not report.diagnosed:
        return "the run failed before anything was checked or changed"
    standing = [finding.severity for finding in report.standing]
    nouns = dict(zip(SEVERITIES, ("error", "warning", "note")))
    parts = [counted(standing.count(severity), noun) for severity, noun in nouns.items()]
    if report.ignored:
        parts.append(f"{len(report.ignored)} ignored")
    if report.purpose.repairs:
        parts.append(f"{len(report.planned)} planned" if report.check_mode else f"{len(report.fixed)} fixed")
    return ", ".join([*parts, f"{counted(len(report.skipped_checks), 'check')} skipped"])


def summary_lines(report: Report) -> Iterator[str]:
    size = f" ({counted(report.cluster.nodes, 'node')})" if report.diagnosed else ""
    yield f"nodecare: {headline(report)}{size}"
    if report.cluster.states:
        yield f"NODES    {report.cluster.states.describe()}"
    if report.cluster.dump:
        yield f"DUMP     {describe_dump(report.cluster.dump)}"
    yield from node_lines(report)
    for group in grouped(report.fixed, lambda finding: finding.id):
        yield f"FIXED    {group[0].id}: {_names(group)}"
    planned = {entry.key for entry in report.planned} if report.check_mode else set()
    for group in grouped(report.standing, lambda finding: (finding.severity, finding.id)):
        shown = group[: 1 if group[0].severity == "info" else _MOST_IN_FULL]
        for finding in shown:
            yield from _finding_lines(finding, finding.key in planned)
        if len(group) > len(shown):
            yield f"         The same for {_names(group[len(shown) :])}."
    for group in grouped(report.ignored, lambda finding: (finding.id, finding.ignored)):
        yield f"IGNORED  {group[0].id}: {_names(group)} ({group[0].ignored})"
    reasons = grouped(report.skipped_checks, lambda gap: gap.reason)
    for gaps in reasons[:_MOST_SKIPPED]:
        yield f"SKIPPED  {listed(dict.fromkeys(gap.area for gap in gaps))}: {gaps[0].reason}"
    if len(reasons) > _MOST_SKIPPED:
        yield f"SKIPPED  for {len(reasons) - _MOST_SKIPPED} more reasons, which the report lists."
    if unused := report.unused_approvals:
        yield f"NOT DONE The approved {listed(unused)}: no such change is due now. It has changed, or is not needed."
    for failure in report.failures:
        yield f"FAILED   {failure}"


def describe_dump(contents: Json) -> str:
    nodes, pods = (contents["objects"].get(kind, 0) for kind in ("Node", "Pod"))
    counts = {"Node": nodes, "Pod": pods, "other object": sum(contents["objects"].values()) - nodes - pods}
    held = [counted(count, noun) for noun, count in counts.items() if count]
    if contents["hosts"]:
        held.append(f"data from {counted(len(contents['hosts']), 'host')}")
    sentences = [f"Read as {listed(contents['formats'])}" + (f": {listed(held)}." if held else ".")]
    if contents.get("namespaces") is not None:
        sentences.append(f"It covers only {counted(len(contents['namespaces']), 'namespace')}.")
    if unused := contents.get("unused_files"):
        sentences.append(
            f"No check reads {counted(unused, 'file')} in it, such as {contents['first_unused_files'][0]}."
        )
    return " ".join(sentences)


def _finding_lines(finding: Reported, planned: bool) -> Iterator[str]:
    doubt = " (likely)" if finding.confidence == "likely" else ""
    about = f"{finding.subject.name}: " if finding.area == "site" else ""
    yield f"{finding.severity.upper():8} {finding.id}{doubt}: {about}{' '.join(finding.summary.split())}"
    if finding.severity == "info" and not finding.remedy.automatic:
        return
    yield f"         {'Would fix, key ' + finding.key if planned else 'Fix'}: {finding.remedy.summary}"
    if finding.withheld:
        yield f"         Not done, as {finding.withheld}."
    if not planned and finding.remedy.command:
        yield f"         $ {finding.remedy.command}"


def _names(findings: Sequence[Reported]) -> str:
    return listed((finding.subject.name for finding in findings), 4)
