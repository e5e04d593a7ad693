"""The few plain lines with which a run ends."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...module_utils._model.data import Json
from ...module_utils._model.findings import SEVERITIES
from ...module_utils._model.text import counted, listed
from .._settings import REPAIRS

_MOST_IN_FULL = 3
_MOST_SKIPPED = 5


def grouped(entries: Iterable[Json], *keys: str) -> list[list[Json]]:
    groups: dict[tuple[object, ...], list[Json]] = {}
    for entry in entries:
        groups.setdefault(tuple(entry.get(key) for key in keys), []).append(entry)
    return list(groups.values())


def headline(report: Json) -> str:
    standing = [finding["severity"] for finding in report["findings"] if not finding.get("ignored")]
    nouns = dict(zip(SEVERITIES, ("error", "warning", "note")))
    parts = [counted(standing.count(severity), noun) for severity, noun in nouns.items()]
    if ignored := len(report["findings"]) - len(standing):
        parts.append(f"{ignored} ignored")
    if report["purpose"] in REPAIRS:
        parts.append(f"{len(report['planned'])} planned" if report["check_mode"] else f"{len(report['fixed'])} fixed")
    return ", ".join([*parts, f"{counted(len(report['skipped_checks']), 'check')} skipped"])


def summary_lines(report: Json) -> Iterator[str]:
    yield f"nodecare: {headline(report)} ({counted(report['cluster']['nodes'], 'node')})"
    yield from maintenance_lines(report)
    for group in grouped(report["fixed"], "id"):
        yield f"FIXED    {group[0]['id']}: {_names(group)}"
    planned = {entry["key"] for entry in report["planned"]} if report["check_mode"] else set()
    for group in grouped((finding for finding in report["findings"] if not finding.get("ignored")), "severity", "id"):
        shown = group[: 1 if group[0]["severity"] == "info" else _MOST_IN_FULL]
        for finding in shown:
            yield from _finding_lines(finding, finding["key"] in planned)
        if len(group) > len(shown):
            yield f"         The same for {_names(group[len(shown) :])}."
    for group in grouped((finding for finding in report["findings"] if finding.get("ignored")), "id", "ignored"):
        yield f"IGNORED  {group[0]['id']}: {_names(group)} ({group[0]['ignored']})"
    reasons = grouped(report["skipped_checks"], "reason")
    for group in reasons[:_MOST_SKIPPED]:
        yield f"SKIPPED  {listed(dict.fromkeys(gap['area'] for gap in group))}: {group[0]['reason']}"
    if len(reasons) > _MOST_SKIPPED:
        yield f"SKIPPED  for {len(reasons) - _MOST_SKIPPED} more reasons, which the report lists."
    if unused := report.get("unused_approvals"):
        yield f"NOT DONE The approved {listed(unused)}: no such change is due now. It has changed, or is not needed."
    for failure in report["failures"]:
        yield f"FAILED   {failure}"


def maintenance_lines(report: Json) -> Iterator[str]:
    work = report.get("maintenance", {})
    would = "would be " if report["check_mode"] else ""
    if work.get("nodes") and report["purpose"] == "drain_nodes":
        fights = f", the cordon put back {counted(work['recordon_count'], 'time')}" if work["recordon_count"] else ""
        word = "PLANNED " if would else "DRAINED "
        yield f"{word} {listed(work['nodes'])}: {counted(work['pods_evicted'], 'pod')} {would}evicted{fights}."
    elif work.get("nodes"):
        yield f"{'PLANNED ' if would else 'RELEASED'} {listed(work['nodes'])} {would or 'now '}open to pods."
    if work.get("left_cordoned"):
        yield f"LEFT     {listed(work['left_cordoned'])}: that cordon is not ours to lift."


def _finding_lines(finding: Json, planned: bool) -> Iterator[str]:
    doubt = " (likely)" if finding["confidence"] == "likely" else ""
    about = f"{finding['subject']['name']}: " if finding["area"] == "site" else ""
    yield f"{finding['severity'].upper():8} {finding['id']}{doubt}: {about}{' '.join(finding['summary'].split())}"
    if finding["severity"] == "info" and not finding["remedy"]["automatic"]:
        return
    yield f"         {'Would fix, key ' + finding['key'] if planned else 'Fix'}: {finding['remedy']['summary']}"
    if finding.get("withheld"):
        yield f"         Not done, as {finding['withheld']}."
    if not planned and finding["remedy"]["command"]:
        yield f"         $ {finding['remedy']['command']}"


def _names(findings: list[Json]) -> str:
    return listed((finding["subject"]["name"] for finding in findings), 4)
