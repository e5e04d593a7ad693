"""What a diagnosis says: findings, their remedies, and the checks that could not run."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Optional

from .actions import CONSENTS, Change, Consent
from .cause import Cause
from .codec import Record
from .data import Json
from .errors import SkipCause, Unavailable

SEVERITIES = ("error", "warning", "info")
ANY_KIND = "*"  # For a cause of which only the name is known, as from an operator's message.


@dataclass(frozen=True)
class Subject(Record):
    kind: str
    name: str
    namespace: str | None = None


Link = tuple[str, Optional[Subject]]  # A finding's id and its subject. With no subject, any such finding.


@dataclass(frozen=True)
class Links:
    """How a finding relates to others, also of other areas. The engine keeps only the cause."""

    also_about: tuple[Subject, ...] = ()
    follows_from: tuple[Link, ...] = ()
    explains: tuple[Link, ...] = ()


@dataclass(frozen=True)
class Reach(Record):
    """The nodes that a change of no single node affects, and whose consent it needs. With none named, all do."""

    pools: tuple[str, ...] = ()
    nodes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Edit(Record):
    """One thing that a remedy changes, in words for whoever approves it."""

    what: str
    before: str
    after: str


@dataclass(frozen=True)
class Remedy(Record):
    summary: str
    changes: tuple[Change, ...] = ()
    command: str | None = None  # For a person to run. Build it with shlex.join: names come from the cluster.
    reach: Reach = Reach()
    edits: tuple[Edit, ...] = ()
    reboots: tuple[str, ...] = ()

    @property
    def automatic(self) -> bool:
        return any(change.cures for change in self.changes)

    @property
    def needs(self) -> list[Consent]:
        needed = {consent for change in self.changes if change.cures for consent in change.needs}
        return [consent for consent in CONSENTS if consent in needed]

    def to_json(self) -> Json:
        reach = {part: list(names) for part, names in vars(self.reach).items() if names}
        return {
            "summary": self.summary,
            "automatic": self.automatic,
            "needs": self.needs,
            "changes": [change.to_json() for change in self.changes],
            "command": self.command,
            **({"reach": reach} if reach else {}),
            **({"edits": [edit.to_json() for edit in self.edits], "reboots": list(self.reboots)} if self.edits else {}),
        }

    def editing(self, *edits: Edit, reboots: Iterable[str] = ()) -> Remedy:
        return replace(self, edits=tuple(edit for edit in edits if edit.before != edit.after), reboots=tuple(reboots))

    def pruning(self) -> Remedy:
        return replace(self, changes=tuple(change.pruning() for change in self.changes))


def approval_key(cluster_id: str, finding_id: str, subject: Subject, remedy: Remedy) -> str:
    """It covers the state before the change too, so that an approval goes stale when someone else changes that."""
    identity = [cluster_id, finding_id, subject.to_json(), [change.to_json() for change in remedy.changes]]
    if remedy.changes:
        identity += [edit.to_json() for edit in remedy.edits]
    return hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()[:8]


@dataclass(frozen=True)
class FindingType:
    """One kind of finding. `meaning` and `advice` become its section in docs/findings.md."""

    id: str
    severity: str
    meaning: str
    advice: str
    drift: bool = False  # A departure from the inventory's desired state: `apply` acts on it, `remediate` does not.
    node_is_down: bool = False  # It comes first in a report.

    def about(
        self,
        subject: Subject,
        summary: str,
        *,
        evidence: Iterable[str],
        remedy: Remedy,
        severity: str | None = None,
        confidence: str = "confirmed",
        chart: Json | None = None,
        cause: Cause | None = None,
    ) -> Finding:
        severity = severity or self.severity
        # That a kubelet is silent is seen. Any other broad pattern or fallback is a guess at the cause.
        if cause and cause.vague and cause.id != "silent":
            confidence = "likely"
        return Finding(self, subject, summary, tuple(evidence), remedy, severity, confidence, chart, cause)


@dataclass(frozen=True)
class Finding:
    type: FindingType
    subject: Subject
    summary: str
    evidence: Sequence[str]
    remedy: Remedy
    severity: str
    confidence: str
    chart: Json | None
    cause: Cause | None = None
    links: Links = Links()

    def linked(
        self, also_about: Iterable[Subject] = (), follows_from: Iterable[Link] = (), explains: Iterable[Link] = ()
    ) -> Finding:
        return replace(self, links=Links(tuple(also_about), tuple(follows_from), tuple(explains)))

    @property
    def id(self) -> str:
        return self.type.id

    def key(self, cluster_id: str) -> str:
        return approval_key(cluster_id, self.id, self.subject, self.remedy)


@dataclass(frozen=True)
class Skipped:
    """Yielded by a check for what it could not judge."""

    reason: str
    subject: Subject | None = None
    cause: SkipCause = "missing"

    @classmethod
    def because(cls, error: Exception, consequence: str = "", subject: Subject | None = None) -> Skipped:
        cause = error.cause if isinstance(error, Unavailable) else "unreachable"
        return cls(f"{consequence} {error}".lstrip(), subject, cause)
