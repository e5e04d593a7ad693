"""The few plain lines with which a run ends."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from typing import Callable, TypeVar, get_args

from ...module_utils._model.data import Json
from ...module_utils._model.diagnosis import Reported
from ...module_utils._model.errors import SkipCause
from ...module_utils._model.findings import SEVERITIES
from ...module_utils._model.report import Report
from ...module_utils._model.text import counted, listed
from .._terminal import Line
from .folding import folded
from .node_lines import capped, node_lines

T = TypeVar("T")
_MOST_IN_FULL = 3
_MOST_CAUSES = 10
_MOST_KINDS = 15
_MOST_ROWS = 10


def grouped(entries: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups: dict[Hashable, list[T]] = {}
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return list(groups.values())


def headline(report: Report) -> str:
    if not report.diagnosed:
        return "FAILED before anything was checked or changed"
    standing = [finding.severity for finding in report.standing]
    counts = {noun: standing.count(severity) for severity, noun in zip(SEVERITIES, ("error", "warning", "note"))}
    # Beside a failure, "0 errors" would read as good news.
    parts = [counted(count, noun) for noun, count in counts.items() if count or not report.failures]
    if report.ignored:
        parts.append(f"{len(report.ignored)} ignored")
    if report.baseline:
        parts += [f"{len(report.new_faults)} new", f"{len(report.resolved)} resolved"]
    if report.purpose.repairs:
        parts.append(f"{len(report.planned)} planned" if report.check_mode else f"{len(report.fixed)} fixed")
    if report.gaps:
        parts.append(f"{counted(len(report.gaps), 'check')} skipped")
    if report.failures:
        return ", ".join([f"FAILED to finish {report.purpose.value}", *parts])
    return f"FAILED on nodecare_fail_on: {', '.join(parts)}" if report.fails else ", ".join(parts)


def summary_lines(report: Report) -> Iterator[Line]:
    size = f" ({counted(report.cluster.nodes, 'node')})" if report.diagnosed else ""
    tone = "FAILED" if report.fails else "WARNING" if report.outcome == "faults" else "SAFE"
    yield Line(None, f"nodecare: {headline(report)}{size}", tone=tone)
    yield from capped([[Line("FAILED", failure, most_rows=_MOST_ROWS)] for failure in report.failures], "failures")
    if report.cluster.name:
        yield Line("CLUSTER", report.cluster.name)
    if report.cluster.states:
        yield Line("NODES", report.cluster.states.describe())
    if report.cluster.dump:
        yield Line("DUMP", describe_dump(report.cluster.dump))
    yield from node_lines(report)
    fixed = grouped(report.fixed, lambda finding: finding.id)
    yield from capped([[Line("FIXED", f"{group[0].id}: {_names(group)}")] for group in fixed], "fixes", _MOST_KINDS)
    resolved = grouped(report.resolved, lambda finding: finding.id)
    yield from capped([[Line("RESOLVED", f"{one[0].id}: {_names(one)}")] for one in resolved], "resolved findings")
    planned = {entry.key for entry in report.planned} if report.check_mode else set()
    kinds = grouped(_not_yet_said(report), lambda finding: (finding.severity, finding.id))
    yield from capped([list(_kind_lines(group, planned)) for group in kinds], "findings", _MOST_KINDS)
    ignored = grouped(report.ignored, lambda finding: (finding.id, finding.ignored))
    yield from capped(
        [[Line("IGNORED", f"{one[0].id}: {_names(one)} ({one[0].ignored})")] for one in ignored], "ignored findings"
    )
    if unused := report.unused_approvals:
        yield Line(
            "NOT DONE",
            f"The approved {listed(unused)}: no such change is pending now. It has changed, or is not needed.",
        )
    if report.gaps:
        yield Line("SKIPPED", describe_gaps(report), most_rows=2)


def describe_gaps(report: Report) -> str:
    reasons = grouped(
        sorted(report.gaps, key=lambda gap: get_args(SkipCause).index(gap.cause or "missing")), lambda gap: gap.reason
    )
    areas = listed(dict.fromkeys(gap.area for gap in reasons[0] if gap.area != "all"))
    more = f" The report has {counted(len(reasons) - 1, 'more reason')}." if len(reasons) > 1 else ""
    return f"{areas}{': ' if areas else ''}{reasons[0][0].reason}{more}"


def _not_yet_said(report: Report) -> list[Reported]:
    """A failed drain names its own blocker, and a refused campaign its forecast."""
    stopped = {node.name for node in report.nodes if node.result == "failed"}

    def is_said(one: Reported) -> bool:
        about_the_work = (
            one.area == "forecast"
            or one.id == "drain-campaign"
            or (one.area == "drain" and one.subject.name in stopped)
        )
        return bool(report.failures) and report.purpose.maintains and about_the_work

    return [finding for finding in report.standing if not is_said(finding)]


def _kind_lines(group: Sequence[Reported], planned: Collection[str]) -> Iterator[Line]:
    is_note = group[0].severity == "info"
    short = folded(group, 1 if is_note else _MOST_IN_FULL, _MOST_IN_FULL if is_note else _MOST_CAUSES)
    for finding, alike in short.shown:
        yield from _finding_lines(finding, finding.key in planned)
        if alike:
            yield Line("", f"The same for {_names(alike)}.")
    if short.rest:
        yield Line("MORE", f"{group[0].id}, for other reasons that the report gives: {_names(short.rest)}.")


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


def _finding_lines(finding: Reported, planned: bool) -> Iterator[Line]:
    marks = [word for word, holds in (("new", finding.new), ("likely", finding.confidence == "likely")) if holds]
    marked = f" ({', '.join(marks)})" if marks else ""
    about = f"{finding.subject.name}: " if finding.area == "site" else ""
    summary = " ".join(finding.summary.split())
    yield Line(finding.severity.upper(), f"{finding.id}{marked}: {about}{summary}", most_rows=_MOST_ROWS)
    if finding.severity == "info" and not finding.remedy.automatic:
        return
    yield Line(
        "", f"{'Would fix, key ' + finding.key if planned else 'Fix'}: {finding.remedy.summary}", most_rows=_MOST_ROWS
    )
    if finding.withheld:
        yield Line("", f"Not done, as {finding.withheld}.")
    if not planned and finding.remedy.command:
        yield Line("", finding.remedy.command, is_command=True)


def _names(findings: Sequence[Reported]) -> str:
    return listed((finding.subject.name for finding in findings), 4)
