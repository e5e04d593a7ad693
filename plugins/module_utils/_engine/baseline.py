"""Comparing a report with an earlier one: what is new, since when the rest has stood, and what is resolved."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from dataclasses import replace

from .._model.diagnosis import Reported, SkippedCheck
from .._model.errors import NodecareError
from .._model.findings import SEVERITIES
from .._model.report import SCHEMA_VERSION, Comparison, Report
from .._model.settings import Settings


def with_baseline(report: Report, settings: Settings) -> Report:
    """A baseline that cannot be used fails the run, and the findings are still shown."""
    if not settings.baseline:
        return report
    path = os.path.join(settings.baseline, "report.json") if os.path.isdir(settings.baseline) else settings.baseline
    try:
        earlier = _read(path)
    except NodecareError as error:
        return replace(report, failures=[*report.failures, str(error)])
    if earlier is None:
        return _compared(report, Comparison(report.cluster.id), settings)
    known = _all_that_it_knows(earlier)
    if _is_another_cluster(report, known, earlier):
        refusal = (
            f"The baseline {path} is of another cluster ({known.cluster_id or earlier.cluster.name}). "
            "Give each cluster a baseline of its own, or remove that file to start anew."
        )
        # This report may replace that very file.
        return replace(report, failures=[*report.failures, refusal], baseline=known)
    return _compared(report, replace(known, cluster_id=known.cluster_id or report.cluster.id), settings)


def _read(path: str) -> Report | None:
    try:
        with open(path, "rb") as file:
            data = json.load(file)
        if data["schema_version"] != SCHEMA_VERSION:
            raise NodecareError(f"The baseline {path} was written by a newer nodecare. Use that version.")
        report = Report.from_json(data)
        severities = {finding.identity: finding.severity for finding in _all_that_it_knows(report).unconfirmed}
        if not set(severities.values()) <= set(SEVERITIES):
            raise ValueError("a finding has an unknown severity")
        return report
    except FileNotFoundError:
        return None
    except OSError as error:
        raise NodecareError(f"Cannot read the baseline {path}: {error.strerror}. Correct nodecare_baseline.") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise NodecareError(
            f"The baseline {path} is not a report.json of nodecare. Correct nodecare_baseline."
        ) from None


def _all_that_it_knows(earlier: Report) -> Comparison:
    inherited = earlier.baseline or Comparison()
    if not earlier.diagnosed or inherited.cluster_id not in ("", earlier.cluster.id):
        return inherited
    seen = [replace(one, first_seen=one.first_seen or earlier.cluster.observed_at) for one in earlier.findings]
    gaps = inherited.skipped_checks if inherited.unconfirmed else earlier.skipped_checks
    return Comparison(earlier.cluster.id, earlier.cluster.observed_at, [*seen, *inherited.unconfirmed], gaps)


def _is_another_cluster(report: Report, known: Comparison, earlier: Report) -> bool:
    """A dump may not have the cluster's id, and then its nodes tell."""
    if report.cluster.id and known.cluster_id:
        return report.cluster.id != known.cluster_id
    now, then = ({name for place in one.node_map for name in place.nodes} for one in (report, earlier))
    return bool(now and then) and now.isdisjoint(then)


def _compared(report: Report, known: Comparison, settings: Settings) -> Report:
    before = {finding.identity: finding for finding in known.unconfirmed}

    def marked(finding: Reported) -> Reported:
        old = before.get(finding.identity)
        is_new = old is None or SEVERITIES.index(finding.severity) < SEVERITIES.index(old.severity)
        return replace(finding, new=is_new, first_seen=old.first_seen if old else report.cluster.observed_at)

    standing = {finding.identity for finding in report.findings}
    gone = [replace(finding, new=False) for finding in before.values() if finding.identity not in standing]
    new_gaps = _new_gaps(report.gaps, known.skipped_checks)
    unconfirmed = [finding for finding in gone if not _was_looked_for(finding, report, settings, new_gaps)]
    return replace(
        report,
        findings=[marked(finding) for finding in report.findings],
        resolved=[finding for finding in gone if finding not in unconfirmed],
        baseline=replace(known, unconfirmed=unconfirmed, skipped_checks=known.skipped_checks if unconfirmed else ()),
    )


def _new_gaps(gaps: Sequence[SkippedCheck], earlier: Sequence[SkippedCheck]) -> list[SkippedCheck]:
    """A check that did not run then either cannot be the one that made the finding."""
    known = {(gap.area, gap.check, gap.subject) for gap in earlier}
    return [gap for gap in gaps if (gap.area, gap.check, gap.subject) not in known]


def _was_looked_for(finding: Reported, report: Report, settings: Settings, new_gaps: Sequence[SkippedCheck]) -> bool:
    if not report.diagnosed or finding.area not in (*settings.areas, *(["site"] if settings.rules else [])):
        return False
    subject = finding.subject
    if subject.kind == "Node" and settings.narrowed and all(node.name != subject.name for node in report.nodes):
        return False
    return not any(gap.area in (finding.area, "all") and gap.subject in (None, subject) for gap in new_gaps)
