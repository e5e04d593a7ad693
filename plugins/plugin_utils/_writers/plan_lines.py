"""Each change of a plan, from what to what, and the nodes that it reboots."""

from __future__ import annotations

from collections.abc import Iterator

from ...module_utils._model.diagnosis import Reported
from ...module_utils._model.report import Report
from ...module_utils._model.text import counted, listed
from .._terminal import Line

_MOST_NODES = 50


def plan_lines(report: Report) -> Iterator[Line]:
    """None is folded or left out: a reviewer approves what is shown."""
    planned = {entry.key for entry in report.planned} if report.check_mode else set()
    for finding in report.fixed:
        yield from _lines("CHANGED", finding, "It rebooted")
    for finding in report.standing:
        if finding.key in planned:
            yield from _lines("PLANNED", finding, f"Key {finding.key}. It reboots")
        elif finding.drift:
            yield from _lines("DRIFT", finding, "To correct it reboots")


def _lines(label: str, finding: Reported, reboots: str) -> Iterator[Line]:
    subject, remedy = finding.subject, finding.remedy
    for edit in remedy.edits:
        yield Line(label, f"{subject.kind} {subject.name}, {edit.what}: from {edit.before} to {edit.after}.")
    if remedy.edits:
        names = f"{counted(len(remedy.reboots), 'node')}: {listed(remedy.reboots, _MOST_NODES)}"
        yield Line("", f"{reboots} {names if remedy.reboots else 'no node'}.")
