"""What a run found, fixed and left. Its JSON form is report.json."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .campaign import Campaign
from .codec import Record
from .data import Json
from .diagnosis import ClusterSummary, Place, Reported, SkippedCheck
from .findings import Subject
from .forecast import ForecastSummary, Verdict, WorkloadImpact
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
    "fenced",
    "left_cordoned",
    "failed",
    "not_begun",
    "done",
    "to_do",
    "skipped",
    "unneeded",
    Verdict,
]


@dataclass(frozen=True)
class NodeResult(Record):
    name: str
    result: Result
    detail: str = ""


@dataclass(frozen=True)
class Planned(Record):
    key: str
    id: str
    subject: Subject


@dataclass(frozen=True)
class Maintenance(Record):
    """What drain_nodes or release_nodes did."""

    nodes: Sequence[str] = ()
    left_cordoned: Sequence[str] = ()
    pods_evicted: int = 0
    recordon_count: int = 0
    stranded: Sequence[str] = ()  # The evicted pods whose replacements have no node.
    pods_left: int = 0  # Those that the pod selectors left out.
    campaign: str | None = None  # The one that was given up.


@dataclass(frozen=True)
class Comparison(Record):
    """Of the baseline. With it, even the report of a failed run can be the next baseline."""

    cluster_id: str = ""
    observed_at: str | None = None  # None where there was none yet.
    unconfirmed: Sequence[Reported] = ()  # Its findings that this run could not check.
    skipped_checks: Sequence[SkippedCheck] = ()  # Those of the run that saw them.


@dataclass(frozen=True)
class Report(Record):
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
    forecast: Sequence[ForecastSummary] = ()
    workloads: Sequence[WorkloadImpact] = ()
    campaign: Campaign | None = None
    fail_on: Sequence[FailOn] = ()
    node_map: Sequence[Place] = ()
    baseline: Comparison | None = None
    resolved: Sequence[Reported] = ()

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
    def new_faults(self) -> list[Reported]:
        return [finding for finding in self.standing if finding.new and finding.severity != "info"]

    @property
    def fail_on_met(self) -> list[str]:
        standing = self.standing
        counts = {
            "error": sum(finding.severity == "error" for finding in standing),
            "warning": sum(finding.severity in ("error", "warning") for finding in standing),
            "drift": sum(finding.drift for finding in standing),
            "skipped": len(self.gaps),
            "new": len(self.new_faults),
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
        unused = (*(() if self.forecast else ("forecast", "workloads")), *(() if self.baseline else ("resolved",)))
        fields = {name: value for name, value in super().to_json().items() if value or name not in unused}
        return {"schema_version": SCHEMA_VERSION, "outcome": self.outcome, "failed": self.fails, **fields}
