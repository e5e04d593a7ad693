"""One cause gives one finding: those that only follow from another become its evidence."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from .._model.findings import ANY_KIND, SEVERITIES, Finding, Link, Subject

_MOST_IN_FULL = 3
_MOST_NAMED = 10
_LINES_OF_EACH = 4


def correlated(findings: Sequence[Finding], ignored: Collection[int] = ()) -> dict[int, Finding]:
    """Those that remain, by their place in `findings`. An ignored one explains nothing, and stays as it is."""
    cause_of: dict[int, int] = {}
    with_a_fix: set[int] = set()  # A fix is never dropped, so such an effect stays, as a note.

    def root(place: int) -> int:
        while place in cause_of:
            place = cause_of[place]
        return place

    for effect, cause in _links(findings):
        if effect in ignored or cause in ignored:
            continue
        if effect in cause_of or root(cause) == effect or not _can_explain(findings[cause], findings[effect]):
            continue
        if not findings[effect].remedy.changes:
            cause_of[effect] = cause
        elif cause not in with_a_fix:
            with_a_fix.add(effect)
    findings = [replace(one, severity="info") if place in with_a_fix else one for place, one in enumerate(findings)]
    effects: dict[int, list[Finding]] = {}
    for place in sorted(cause_of):
        effects.setdefault(root(place), []).append(findings[place])
    return {
        place: _with_effects(finding, effects[place]) if place in effects else finding
        for place, finding in enumerate(findings)
        if place not in cause_of
    }


def _links(findings: Sequence[Finding]) -> Iterator[tuple[int, int]]:
    """The places of an effect and of a cause of it."""
    places: dict[Link, list[int]] = {}
    for place, finding in enumerate(findings):
        subjects = (finding.subject, *finding.links.also_about)
        for subject in (None, *subjects, *(Subject(ANY_KIND, one.name) for one in subjects)):
            places.setdefault((finding.id, subject), []).append(place)
    for place, finding in enumerate(findings):
        yield from ((other, place) for effect in finding.links.explains for other in places.get(effect, ()))
    for place, finding in enumerate(findings):
        yield from ((place, other) for cause in finding.links.follows_from for other in places.get(cause, ()))


def _can_explain(cause: Finding, effect: Finding) -> bool:
    """A note explains no fault."""
    return cause.severity != "info" or effect.severity == "info"


def _with_effects(cause: Finding, effects: Sequence[Finding]) -> Finding:
    evidence = list(cause.evidence)
    for count, effect in enumerate(effects[:_MOST_NAMED]):
        evidence.append(f"This also explains: {effect.summary}")
        evidence += effect.evidence[:_LINES_OF_EACH] if count < _MOST_IN_FULL else ()
    if len(effects) > _MOST_NAMED:
        evidence.append(f"It explains {len(effects) - _MOST_NAMED} more like these.")
    severity = min((one.severity for one in (cause, *effects)), key=SEVERITIES.index)
    return replace(cause, evidence=tuple(dict.fromkeys(evidence)), severity=severity)
