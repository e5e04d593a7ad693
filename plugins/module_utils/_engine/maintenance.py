"""Adding what a drain or a release did to the report."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from .._areas.drain.checks.findings import WENT_AHEAD
from .._model.data import Json
from .._model.diagnosis import Diagnosis, Reported
from .._model.findings import Remedy, Subject
from .._model.forecast import ForecastSummary, WorkloadImpact
from .._model.report import Maintenance, NodeResult, Report
from .._model.text import counted

_OURS = ("drain-old-cordon", "drain-maintenance-cordon", "drain-cordon-lifted", "drain-opt-out-left", "drain-campaign")


def with_drain(report: Report, result: Json) -> Report:
    """`result` is what node_drain returned."""
    returned = {node["name"]: node for node in result.get("nodes", ())}
    nodes = [_drained(one.name, returned.get(one.name), report.check_mode) for one in report.nodes]
    work = Maintenance(
        nodes=[node.name for node in nodes if node.result in ("drained", "partial", "planned")],
        left_cordoned=[],
        pods_evicted=sum(node["pods_evicted"] for node in returned.values()),
        recordon_count=result.get("recordon_count", 0),
        stranded=result.get("stranded", []),
        pods_left=sum(node["pods_left"] for node in returned.values() if node["state"] == "partial"),
    )
    forecast = [ForecastSummary(node["name"], node["verdict"], node["reason"]) for node in result.get("forecast", ())]
    workloads = [WorkloadImpact.from_json(one) for one in result.get("workloads", ())]
    return _with(replace(report, forecast=forecast, workloads=workloads), result, nodes, work)


def with_release(report: Report, result: Json, before: Diagnosis, campaign: str | None) -> Report:
    """`result` is what node_cordon returned. The report is that of the diagnosis after it."""
    left, lifted = result.get("left_cordoned", []), set(result.get("uncordoned", ()))
    details = {
        **dict.fromkeys(result.get("not_ready", ()), "It is not Ready, so it takes no pods yet."),
        **dict.fromkeys(result.get("out_of_service", ()), "It has the out-of-service taint, so it takes no pods."),
    }
    nodes = []
    for name in (node.name for node in report.nodes):
        if name in left:
            nodes.append(
                NodeResult(name, "left_cordoned", f"That cordon was not set by {campaign or 'nodecare'}, so it stays.")
            )
        elif result.get("failed") and name not in lifted:
            nodes.append(NodeResult(name, "not_begun"))
        else:
            nodes.append(NodeResult(name, "planned" if report.check_mode else "released", details.get(name, "")))
    done = [node.name for node in nodes if node.result in ("released", "planned")]
    standing = {finding.identity for finding in report.findings}
    report = replace(report, fixed=[one for one in before.findings if one.identity not in standing and one.id in _OURS])
    return _with(report, result, nodes, Maintenance(done, left, campaign=campaign))


def with_fences(report: Report, result: Json) -> Report:
    """`result` is what the last step of run_fence returned."""
    returned = {one["name"]: NodeResult.from_json(one) for one in result.get("nodes", ())}
    nodes = [returned.get(one.name, NodeResult(one.name, "not_begun")) for one in report.nodes]
    return replace(report, nodes=nodes, failures=[*report.failures, *([result["msg"]] if result.get("failed") else [])])


def with_cautions(report: Report, cautions: Sequence[str]) -> Report:
    """What a drain warned of before it went ahead."""
    findings, names = [], {node.name for node in report.nodes}
    for caution in dict.fromkeys(cautions):
        node = next((word for word in re.findall(r"[\w.-]*\w", caution) if word in names), None)
        finding = WENT_AHEAD.about(
            Subject("Node", node) if node else Subject("Run", report.purpose.value),
            caution,
            evidence=["The drain warned of this, and its options let it go on."],
            remedy=Remedy(WENT_AHEAD.advice),
        )
        findings.append(Reported.of(finding, "drain", report.cluster.id))
    return replace(report, findings=[*findings, *report.findings])


def _drained(name: str, node: Json | None, check_mode: bool) -> NodeResult:
    if node is None or node["state"] == "untouched":
        return NodeResult(name, "not_begun")
    detail = f"{counted(node['pods_evicted'], 'pod')} {'would be ' if check_mode else ''}evicted"
    detail += f", {node['pods_left']:,} left." if node["pods_left"] else "."
    if node["state"] == "failed":
        return NodeResult(name, "failed", f"{detail} It stays cordoned.")
    return NodeResult(name, "planned" if check_mode else node["state"], detail)


def _with(report: Report, result: Json, nodes: Sequence[NodeResult], work: Maintenance) -> Report:
    failures = [*report.failures, *([result["msg"]] if result.get("failed") else [])]
    return replace(report, nodes=nodes, maintenance=work, failures=failures)
