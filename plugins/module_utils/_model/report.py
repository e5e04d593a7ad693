"""What a run found, fixed and left. Its JSON form is report.json."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .campaign import Campaign
from .data import Json, without_none
from .diagnosis import ClusterSummary, Reported, SkippedCheck
from .findings import Subject
from .forecast import NodeOutlook, Verdict
from .settings import FailOn, Purpose
from .text import counted
from .untrusted import cleaned_data

SCHEMA_VERSION = 1
Outcome = Literal["clear", "faults", "failed", "could_not_run"]
Result = Literal[
    "no_findings",
    "findings",
    "planned",
    "fixed",
    "drained",
    "partial",
    "released",
    "left_cordoned",
    "failed",
    "not_begun",
    "done",
    "to_do",
    "skipped",
    Verdict,
]


@dataclass(frozen=True)
class NodeResult:
    name: str
    result: Result
    detail: str = ""


@dataclass(frozen=True)
class Planned:
    key: str
    id: str
    subject: Subject

    def to_json(self) -> Json:
        return {**vars(self), "subject": self.subject.to_json()}

    @classmethod
    def from_json(cls, data: Json) -> Planned:
        return cls(data["key"], data["id"], Subject(**data["subject"]))


@dataclass(frozen=True)
class Maintenance:
    """What drain_nodes or release_nodes did."""

    nodes: Sequence[str] = ()
    left_cordoned: Sequence[str] = ()
    pods_evicted: int = 0
    recordon_count: int = 0
    stranded: Sequence[str] = ()  # The evicted pods whose replacements have no node.
    pods_left: int = 0  # Those that the pod selectors left out.


@dataclass(frozen=True)
class Report:
    purpose: Purpose
    check_mode: bool
    cluster: ClusterSummary
    findings: Sequence[Reported] = ()
    fixed: Sequence[Reported] = ()
    planned: Sequence[Planned] = ()
    unused_approvals: Sequence[str] = ()
    skipped_checks: Sequence[SkippedCheck] = ()
    failures: Sequence[str] = ()
    nodes: Sequence[NodeResult] = ()
    diagnosed: bool = True  # False where the run ended before anything could be judged.
    maintenance: Maintenance | None = None
    forecast: Sequence[NodeOutlook] = ()
    campaign: Campaign | None = None
    fail_on: Sequence[FailOn] = ()

    @property
    def gaps(self) -> list[SkippedCheck]:
        return [skipped for skipped in self.skipped_checks if skipped.cause != "not_applicable"]

    @property
    def outcome(self) -> Outcome:
        """What Ansible's exit code cannot tell apart."""
        if self.failures:
            return "failed" if self.diagnosed else "could_not_run"
        return "faults" if any(finding.severity != "info" for finding in self.standing) else "clear"

    @property
    def fails(self) -> bool:
        return bool(self.failures or self.fail_on_met)

    @property
    def standing(self) -> list[Reported]:
        return [finding for finding in self.findings if not finding.ignored]

    @property
    def ignored(self) -> list[Reported]:
        return [finding for finding in self.findings if finding.ignored]

    @property
    def fail_on_met(self) -> list[str]:
        standing = self.standing
        counts = {
            "error": sum(finding.severity == "error" for finding in standing),
            "warning": sum(finding.severity in ("error", "warning") for finding in standing),
            "drift": sum(finding.drift for finding in standing),
            "skipped": len(self.gaps),
        }
        return [
            f"nodecare_fail_on has {what}, which {counted(count, 'check' if what == 'skipped' else 'finding')} met."
            for what in self.fail_on
            if (count := counts[what])
        ]

    def why_it_fails(self) -> str | None:
        return " ".join([*self.failures, *self.fail_on_met]) or None

    def cleaned(self) -> Report:
        """As it may be shown and saved. Failures of the user's tasks, and desired state, have passed no module."""
        return Report.from_json(cleaned_data(self.to_json()))

    def to_json(self) -> Json:
        return without_none(
            {
                "schema_version": SCHEMA_VERSION,
                "outcome": self.outcome,
                "failed": self.fails,
                **vars(self),
                "purpose": self.purpose.value,
                "cluster": self.cluster.to_json(),
                **{name: [entry.to_json() for entry in getattr(self, name)] for name in _LISTS},
                **{name: list(getattr(self, name)) for name in ("unused_approvals", "failures", "fail_on")},
                "nodes": [dataclasses.asdict(node) for node in self.nodes],
                "maintenance": self.maintenance and dataclasses.asdict(self.maintenance),
                "forecast": [node.to_json() for node in self.forecast] or None,
                "campaign": self.campaign and self.campaign.to_json(),
            }
        )

    @classmethod
    def from_json(cls, data: Json) -> Report:
        fields = {
            **data,
            "purpose": Purpose(data["purpose"]),
            "cluster": ClusterSummary.from_json(data["cluster"]),
            **{name: [record.from_json(entry) for entry in data[name]] for name, record in _LISTS.items()},
            "nodes": [NodeResult(**node) for node in data.get("nodes", ())],
            "maintenance": Maintenance(**data["maintenance"]) if "maintenance" in data else None,
            "forecast": [NodeOutlook.from_json(node) for node in data.get("forecast", ())],
            "campaign": Campaign.from_json(data["campaign"]) if "campaign" in data else None,
        }
        return cls(
            **{name: value for name, value in fields.items() if name not in ("schema_version", "outcome", "failed")}
        )


_LISTS: dict[str, type[Reported | Planned | SkippedCheck]] = {
    "findings": Reported,
    "fixed": Reported,
    "planned": Planned,
    "skipped_checks": SkippedCheck,
}
