"""Findings that a team has accepted."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from ...._model.data import Json
from ...._model.errors import NodecareError
from ...._model.findings import Finding, Subject
from ...._model.options import checked_entry
from ...._model.text import suggestion


@dataclass(frozen=True)
class Acceptance:
    id: str
    subject: dict[str, str]  # A pattern for each part that is given.
    reason: str

    def covers(self, finding: Finding, subject: Subject) -> bool:
        return self.id in (finding.id, finding.cause and finding.cause.id) and all(
            fnmatchcase(getattr(subject, part) or "", pattern) for part, pattern in self.subject.items()
        )


def read_acceptances(entries: Sequence[Json], known_ids: Collection[str]) -> list[Acceptance]:
    accepted = []
    for number, entry in enumerate(entries, 1):
        label = f"Entry {number} of the findings to ignore"
        checked_entry(label, entry, ("id", "reason"), ("subject",))
        finding_id = str(entry["id"]).strip()
        if finding_id not in known_ids:
            raise NodecareError(
                f"{label} has the id {finding_id!r}, which no check, rule or cause has."
                f"{suggestion(finding_id, known_ids)} docs/findings.md and docs/causes.md list them."
            )
        accepted.append(Acceptance(finding_id, _subject(label, entry.get("subject")), str(entry["reason"]).strip()))
    return accepted


def why_accepted(finding: Finding, accepted: Sequence[Acceptance]) -> str | None:
    """A finding about several objects is accepted only if each is, so that a new fault cannot hide behind an old."""
    subjects = [finding.subject, *(one for one in finding.links.also_about if one.kind == finding.subject.kind)]
    reasons = [next((one.reason for one in accepted if one.covers(finding, subject)), None) for subject in subjects]
    return reasons[0] if all(reasons) else None


def _subject(label: str, given: object) -> dict[str, str]:
    if isinstance(given, dict):
        checked_entry(f"The subject of {label.lower()}", given, (), ("kind", "name", "namespace"))
        return {part: str(pattern) for part, pattern in given.items() if pattern is not None}
    if isinstance(given, list):
        raise NodecareError(f"{label} has a list as its subject. Write one entry for each, or a pattern such as gpu-*.")
    steps = [] if given is None else str(given).strip().split("/")
    if len(steps) == 2 and steps[0][:1].isupper():
        return {"kind": steps[0], "name": steps[1]}
    return dict(zip(("name", "namespace", "kind"), reversed(steps)))
