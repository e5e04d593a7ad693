"""What is kept of one cluster's report for the summary, the index and AWX's artifacts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...module_utils._model.codec import Record
from ...module_utils._model.findings import SEVERITIES
from ...module_utils._model.report import Report
from ...module_utils._model.text import listed
from .._writers.metrics import Sample, samples_of
from .._writers.summary import grouped, headline

State = Literal["unread", "error", "warning", "ok"]
STATES: tuple[State, ...] = ("unread", "error", "warning", "ok")


@dataclass(frozen=True)
class FindingGroup(Record):
    """All errors or warnings of one id."""

    severity: str
    id: str
    count: int
    example: str


@dataclass(frozen=True)
class ClusterResult(Record):
    KEEPS_NULLS = True

    name: str
    state: State
    headline: str
    failure: str | None  # Why this cluster fails the run.
    cluster_id: str
    live: bool
    observed_at: str
    nodes: int
    node_states: str
    errors: int
    warnings: int
    groups: Sequence[FindingGroup]
    metrics: Sequence[Sample] = ()

    @classmethod
    def of(cls, name: str, report: Report) -> ClusterResult:
        faults = [finding for finding in report.standing if finding.severity != "info"]
        faults.sort(key=lambda finding: (SEVERITIES.index(finding.severity), not finding.new))
        errors, cluster = sum(finding.severity == "error" for finding in faults), report.cluster
        return cls(
            name,
            "unread" if not report.diagnosed else "error" if errors else "warning" if faults else "ok",
            headline(report),
            report.why_it_fails(),
            cluster.id,
            cluster.live,
            cluster.observed_at,
            cluster.nodes,
            cluster.states.describe() if cluster.states else "",
            errors,
            len(faults) - errors,
            [
                FindingGroup(group[0].severity, group[0].id, len(group), " ".join(group[0].summary.split()))
                for group in grouped(faults, lambda finding: (finding.severity, finding.id))
            ],
            samples_of(report),
        )


def worst_first(results: Sequence[ClusterResult]) -> list[ClusterResult]:
    return sorted(results, key=lambda one: (STATES.index(one.state), -one.errors, -one.warnings, one.name))


def duplicates(results: Sequence[ClusterResult]) -> list[list[str]]:
    """The hosts that reached the same live cluster, as all do when -e outranks their own logins."""
    live = grouped((one for one in results if one.live and one.cluster_id), lambda one: one.cluster_id)
    return [sorted(one.name for one in group) for group in live if len(group) > 1]


def why_they_fail(results: Sequence[ClusterResult]) -> str | None:
    sentences = []
    if unread := [one.name for one in results if one.state == "unread"]:
        sentences.append(f"{listed(unread)} could not be read.")
    if failed := [one.name for one in results if one.failure and one.state != "unread"]:
        sentences.append(f"{listed(failed)} failed, for the reason in the summary.")
    return " ".join(sentences) or None
