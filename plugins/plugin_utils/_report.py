"""What a run found, fixed and left: the content of report.json, and whether the run fails."""

from __future__ import annotations

from collections.abc import Sequence

from ..module_utils._model.data import Json
from ..module_utils._model.text import counted
from ._commands import with_command
from ._plan import identity

SCHEMA_VERSION = 1


def build_report(
    settings: Json, before: Json, plan: Json, after: Json | None, failures: Sequence[Json], check_mode: bool
) -> Json:
    """`after` is the second diagnosis, which exists only if changes were really made."""
    problems = [*plan.get("refused", []), *(message for failure in failures for message in _messages(failure))]
    if after and after.get("failed"):
        problems.append(f"The changes could not be confirmed. {after['msg']}")
        after = None
    latest = after or before
    findings, fixed = list(latest["findings"]), []
    attempted = [finding for finding in before["findings"] if finding["key"] in plan.get("attempted", [])]
    remaining = {identity(finding): finding for finding in findings}
    for finding in attempted if after else []:
        left = remaining.get(identity(finding))
        label = f"{finding['id']} on {finding['subject']['name']}"
        if left and (left["severity"] != "info" or left["remedy"]["automatic"]):
            problems += [] if failures else [f"The fix for {label} did not hold."]
        elif blind := _newly_skipped(finding, before, latest):
            problems.append(f"The fix for {label} could not be confirmed. {blind}")
            findings.append(finding)
        else:
            fixed.append(finding)
    findings = [with_command(finding, settings, latest["cluster"]["live"]) for finding in findings]
    withheld = {identity(finding): plan.get("withheld", {}).get(finding["key"]) for finding in before["findings"]}
    return {
        "schema_version": SCHEMA_VERSION,
        "purpose": settings["purpose"],
        "check_mode": check_mode,
        "cluster": latest["cluster"],
        "findings": [
            {**finding, "withheld": why} if (why := withheld.get(identity(finding))) else finding
            for finding in findings
        ],
        "fixed": fixed,
        "planned": plan.get("planned", []),
        "unused_approvals": sorted(
            {*((plan and settings["approved"]) or ())} - {one["key"] for one in before["findings"]}
        ),
        "skipped_checks": latest["skipped_checks"],
        "failures": problems,
    }


def add_maintenance(report: Json, nodes: Sequence[str], result: Json) -> None:
    """What drain_nodes or release_nodes did. The findings are from before, less those about the nodes released."""
    left = result.get("left_cordoned", [])
    done = [] if result.get("failed") else [name for name in nodes if name not in left]
    moved = [pod for pod in result.get("pods", []) if pod["verdict"] == "evict"]
    report["maintenance"] = {
        "nodes": done,
        "left_cordoned": left,
        "pods_evicted": sum(pod["gone"] or report["check_mode"] for pod in moved),
        "recordon_count": result.get("recordon_count", 0),
    }
    if result.get("failed"):
        report["failures"].append(result["msg"])
    if report["purpose"] == "release_nodes" and not report["check_mode"]:
        report["fixed"] = [
            finding
            for finding in report["findings"]
            if finding["id"] == "drain-old-cordon" and finding["subject"]["name"] in done
        ]
        report["findings"] = [finding for finding in report["findings"] if finding not in report["fixed"]]


def why_it_fails(report: Json, fail_on: Sequence[str]) -> str | None:
    standing = [finding for finding in report["findings"] if not finding.get("ignored")]
    counts = {
        "error": sum(finding["severity"] == "error" for finding in standing),
        "warning": sum(finding["severity"] in ("error", "warning") for finding in standing),
        "drift": sum(finding["drift"] for finding in standing),
        "skipped": len(report["skipped_checks"]),
    }
    reasons = [
        f"nodecare_fail_on has {what}, which {counted(counts[what], 'check' if what == 'skipped' else 'finding')} met."
        for what in fail_on
        if counts[what]
    ]
    return " ".join([*report["failures"], *reasons]) or None


def _newly_skipped(finding: Json, before: Json, after: Json) -> str | None:
    """A finding also goes away when its check can no longer run, which proves nothing."""
    for gap in after["skipped_checks"]:
        about_it = gap["area"] == finding["area"] and gap.get("subject") in (None, finding["subject"])
        if about_it and not any(_same_gap(gap, earlier) for earlier in before["skipped_checks"]):
            return str(gap["reason"])
    return None


def _same_gap(one: Json, other: Json) -> bool:
    return all(one.get(key) == other.get(key) for key in ("area", "check", "subject"))


def _messages(failure: Json) -> list[str]:
    result = failure["result"]
    failed_items = [item for item in result.get("results", []) if item.get("failed")]
    return [
        f"{failure['where']}: {entry.get('msg') or 'failed with no message.'}" for entry in failed_items or [result]
    ]
