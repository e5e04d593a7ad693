"""What a diagnosis says: findings, their remedies, and the checks that could not run."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .actions import CONSENTS, Change
from .data import Json, without_none

SEVERITIES = ("error", "warning", "info")


@dataclass(frozen=True)
class Subject:
    kind: str
    name: str
    namespace: str | None = None

    def to_json(self) -> Json:
        return without_none({"kind": self.kind, "name": self.name, "namespace": self.namespace})


@dataclass(frozen=True)
class Remedy:
    summary: str
    changes: tuple[Change, ...] = ()
    command: str | None = None  # For a person to run. Build it with shlex.join: names come from the cluster.

    def to_json(self) -> Json:
        cures = [change for change in self.changes if change.cures]
        needed = {consent for change in cures for consent in change.needs}
        return {
            "summary": self.summary,
            "automatic": bool(cures),
            "needs": [consent for consent in CONSENTS if consent in needed],
            "changes": [change.to_json() for change in self.changes],
            "command": self.command,
        }


@dataclass(frozen=True)
class FindingType:
    """One kind of finding. `meaning` and `advice` become its section in docs/findings.md."""

    id: str
    severity: str
    meaning: str
    advice: str
    drift: bool = False  # A departure from the inventory's desired state: `apply` acts on it, `remediate` does not.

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
    ) -> Finding:
        return Finding(self, subject, summary, tuple(evidence), remedy, severity or self.severity, confidence, chart)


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

    @property
    def id(self) -> str:
        return self.type.id

    def key(self, cluster_id: str) -> str:
        planned = [change.to_json() for change in self.remedy.changes]
        identity = json.dumps([cluster_id, self.id, self.subject.to_json(), planned], sort_keys=True)
        return hashlib.sha256(identity.encode()).hexdigest()[:8]

    def to_json(self, area: str, cluster_id: str) -> Json:
        return without_none(
            {
                "id": self.id,
                "key": self.key(cluster_id),
                "area": area,
                "severity": self.severity,
                "confidence": self.confidence,
                "subject": self.subject.to_json(),
                "summary": self.summary,
                "evidence": list(self.evidence),
                "remedy": self.remedy.to_json(),
                "drift": self.type.drift,
                "chart": self.chart,
            }
        )


@dataclass(frozen=True)
class Skipped:
    """Yielded by a check for what it could not judge."""

    reason: str
    subject: Subject | None = None

    def to_json(self, area: str, check: str) -> Json:
        subject = self.subject.to_json() if self.subject else None
        return without_none({"check": check, "area": area, "reason": self.reason, "subject": subject})
