"""report.md: short enough for a pull request's comment."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from ...module_utils._model.diagnosis import Reported
from ...module_utils._model.report import Report
from ...module_utils._model.text import counted, listed, printable
from ...module_utils._model.untrusted import shortened
from .folding import folded
from .node_lines import node_lines
from .summary import describe_gaps, grouped, headline

MOST_BYTES = 60_000  # GitHub takes 65,536 characters.
_MOST_CHARACTERS_A_TEXT = 1500
_MOST_OF_A_KIND = _MOST_EVIDENCE = 5
_MOST_CAUSES = 20
_CUT = "\n\nThe rest is in report.html and report.json.\n"


def render_markdown(report: Report) -> str:
    text: list[str] = []
    size = len(_CUT)
    for block in _blocks(report):
        size += len(block.encode()) + 2
        if size > MOST_BYTES:
            return "\n\n".join(text) + _CUT
        text.append(block)
    return "\n\n".join(text) + "\n"


def _blocks(report: Report) -> Iterator[str]:
    yield f"## nodecare: {_text(headline(report))}"
    if states := report.cluster.states:
        name = f"{_text(report.cluster.name)}, " if report.cluster.name else ""
        yield f"{name}{counted(report.cluster.nodes, 'node')} at {report.cluster.observed_at}: {states.describe()}."
    yield from (f"**Failed:** {_text(failure)}" for failure in report.failures)
    for line in node_lines(report):
        yield (
            _code(line.text)
            if line.is_command
            else f"**{(line.label or '').capitalize()}** {_text(line.text)}".removeprefix("**** ")
        )
    if report.gaps:
        yield f"**Not checked:** {_text(describe_gaps(report))}"
    for word, findings in (("Fixed", report.fixed), ("Resolved", report.resolved), ("Ignored", report.ignored)):
        for group in grouped(findings, lambda finding: finding.id):
            yield f"**{word}:** {_text(group[0].id)} on {_names(group)}"
    planned = {entry.key for entry in report.planned} if report.check_mode else set()
    for group in grouped(report.standing, lambda finding: (finding.severity, finding.id)):
        yield f"### {group[0].severity.replace('info', 'note').capitalize()}: {_text(group[0].id)}"
        short = folded(group, _MOST_OF_A_KIND, _MOST_CAUSES)
        for finding, alike in short.shown:
            yield _finding(finding, planned)
            if alike:
                yield f"The same for {_names(alike)}."
        if short.rest:
            yield f"For other reasons, which report.html gives: {_names(short.rest)}."


def _names(findings: Sequence[Reported]) -> str:
    return _text(listed(finding.subject.name for finding in findings))


def _finding(finding: Reported, planned: Collection[str]) -> str:
    fix = f"Would fix, key {finding.key}" if finding.key in planned else "Fix"
    age = " (new)" if finding.new else ""
    parts = [
        f"**{_text(finding.subject.kind)} {_text(finding.subject.name)}{age}:** {_text(finding.summary)}",
        "\n".join(f"- {_text(line)}" for line in finding.evidence[:_MOST_EVIDENCE]),
        f"**{fix}:** {_text(finding.remedy.summary)}",
        _code(finding.remedy.command) if finding.remedy.command else "",
    ]
    return "\n\n".join(filter(None, parts))


def _text(text: str) -> str:
    """It makes no markup, link or image, and its word joiner keeps an @ from notifying anyone."""
    text = shortened(printable(text), _MOST_CHARACTERS_A_TEXT)
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("@", "@&#8288;")
    return re.sub(
        r"[\\`*\[\]|~$]|(?<!&)#|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+=/]|(?<=^\d)[.)]", r"\\\g<0>", text
    )


def _code(command: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`*", command))))
    return f"{fence}sh\n{printable(command)}\n{fence}"
