"""Judging a run: only a second diagnosis says what is fixed."""

from __future__ import annotations

import itertools
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from .._kube.objects import format_time
from .._model.diagnosis import ClusterSummary, Diagnosis, Reported
from .._model.findings import Subject
from .._model.plan import Plan
from .._model.report import NodeResult, Planned, Report
from .._model.settings import Purpose, Settings
from .commands import ready_to_paste


@dataclass(frozen=True)
class Failure:
    message: str
    where: str | None = None  # A host, or the role of an area.
    before_any_write: bool = False

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


def verify(
    settings: Settings,
    before: Diagnosis,
    plan: Plan,
    after: Diagnosis | None = None,
    failures: Sequence[Failure] = (),
    check_mode: bool = False,
) -> Report:
    """`after` exists only if changes were really made."""
    latest = after or before
    problems = [*plan.refused, *map(str, failures)]
    findings, fixed, unproved = list(latest.findings), [], []
    remaining = {finding.identity: finding for finding in findings}
    blind = _newly_skipped(before, latest)
    if after:
        for finding in plan.attempted:
            left, label = remaining.get(finding.identity), f"{finding.id} on {finding.subject.name}"
            if left and (left.severity != "info" or left.remedy.automatic):
                problems += [] if failures else [f"The fix for {label} did not hold."]
                unproved.append(finding)
            elif reason := blind.get((finding.area, None)) or blind.get((finding.area, finding.subject)):
                problems.append(f"The fix for {label} could not be confirmed. {reason}")
                findings.append(finding)
                unproved.append(finding)
            else:
                fixed.append(finding)
    used = {key for finding in before.findings for key in finding.keys} if settings.approved else set()
    report = Report(
        settings.purpose,
        check_mode,
        latest.cluster,
        findings=[
            replace(ready_to_paste(finding, settings, latest.cluster), withheld=plan.withheld.get(finding.identity))
            for finding in findings
        ],
        fixed=fixed,
        planned=[Planned(finding.key, finding.id, finding.subject) for finding in plan.planned],
        unused_approvals=sorted(set(settings.approved or ()) - used) if settings.purpose.repairs else (),
        skipped_checks=latest.skipped_checks,
        failures=problems,
        forecast=latest.forecast,
        workloads=latest.workloads,
        fail_on=settings.fail_on,
        node_map=latest.node_map,
    )
    if settings.purpose is Purpose.FORECAST:
        return replace(report, nodes=[NodeResult(node.name, node.verdict, node.reason) for node in latest.forecast])
    return replace(report, nodes=list(_node_results(report, before.scope.names, plan, failures, unproved)))


def unbegun(settings: Settings, why: str, check_mode: bool) -> Report:
    """The report of a run that could not read its settings, its cluster or its dump."""
    names = settings.nodes or [settings.hosts[host].node_name or host for host in settings.limit or ()]
    return Report(
        settings.purpose,
        check_mode,
        ClusterSummary("", 0, format_time(time.time()), live=not settings.must_gather),
        failures=[why],
        nodes=[NodeResult(name, "not_begun") for name in names],
        diagnosed=False,
    )


def _newly_skipped(before: Diagnosis, after: Diagnosis) -> dict[tuple[str, Subject | None], str]:
    """A finding also goes away when its check can no longer run, which proves nothing."""
    earlier = {(gap.area, gap.check, gap.subject) for gap in before.skipped_checks}
    new = (gap for gap in reversed(after.skipped_checks) if (gap.area, gap.check, gap.subject) not in earlier)
    return {(gap.area, gap.subject): gap.reason for gap in new}


def _node_results(
    report: Report, names: Sequence[str], plan: Plan, failures: Sequence[Failure], unproved: Sequence[Reported]
) -> Iterator[NodeResult]:
    failed = {plan.hosts[one.where].node: one.message for one in failures if one.where in plan.hosts}
    order = [work.node for work in plan.hosts.values()]
    if any(one.before_any_write for one in failures):
        not_begun = {*order, *_ids_by_node(plan.planned)}
    else:
        not_begun = set(itertools.dropwhile(lambda name: name not in failed, order))
    standing = _ids_by_node([finding for finding in report.standing if finding.severity != "info"])
    fixed, unfixed, planned = _ids_by_node(report.fixed), _ids_by_node(unproved), _ids_by_node(plan.planned)
    for name in names:
        if name in failed:
            yield NodeResult(name, "failed", failed[name])
        elif name in not_begun:
            yield NodeResult(name, "not_begun", "The run stopped before its repair.")
        elif name in unfixed:
            yield NodeResult(name, "failed", unfixed[name])
        elif report.check_mode and name in planned:
            yield NodeResult(name, "planned", planned[name])
        elif name in standing:
            yield NodeResult(name, "findings", standing[name])
        else:
            yield NodeResult(name, "fixed" if name in fixed else "no_findings", fixed.get(name, ""))


def _ids_by_node(findings: Sequence[Reported]) -> dict[str, str]:
    ids: dict[str, dict[str, None]] = {}
    for finding in findings:
        if finding.subject.kind == "Node":
            ids.setdefault(finding.subject.name, {})[finding.id] = None
    return {name: ", ".join(found) for name, found in ids.items()}
