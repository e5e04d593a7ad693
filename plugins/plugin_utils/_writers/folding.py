"""Shortening a long list of findings of one id, without putting one under another's cause or fix."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...module_utils._model.diagnosis import Reported

_LASTING = re.compile(r" for \d+ \w+ \(since [^)]*\)| since \d{4}-[\w:-]+")


@dataclass(frozen=True)
class Folded:
    shown: Sequence[tuple[Reported, Sequence[Reported]]]  # Each with the others that have its cause and its fix.
    rest: Sequence[Reported]  # They have other causes.


def folded(findings: Sequence[Reported], few: int, most_causes: int) -> Folded:
    """Up to `few` findings are all shown."""
    if len(findings) <= few:
        return Folded([(finding, ()) for finding in findings], ())
    alike: dict[tuple[str, ...], list[Reported]] = {}
    for finding in findings:
        alike.setdefault(_cause_and_fix(finding), []).append(finding)
    groups = list(alike.values())
    return Folded(
        [(first, others) for first, *others in groups[:most_causes]],
        [finding for group in groups[most_causes:] for finding in group],
    )


def _cause_and_fix(finding: Reported) -> tuple[str, ...]:
    """What it says, less its own name and its age."""
    own_name = re.compile(rf"(?<![\w.-]){re.escape(finding.subject.name)}(?![\w-])")
    texts = (finding.summary, finding.remedy.summary, finding.withheld or "", finding.confidence, str(finding.new))
    return tuple(_LASTING.sub("", own_name.sub("", text)) for text in texts)
