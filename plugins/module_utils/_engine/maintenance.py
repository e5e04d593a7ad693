"""Adding what drain_nodes or release_nodes did to the report of the diagnosis before it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from .._model.data import Json
from .._model.forecast import NodeOutlook
from .._model.report import Maintenance, NodeResult, Report
from .._model.text import counted

_ABOUT_OUR_CORDON = ("drain-old-cordon", "drain-maintenance-cordon", "drain-cordon-lifted", "drain-opt-out-left")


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
    forecast = [NodeOutlook(node["name"], node["verdict"], node["reason"]) for node in result.get("forecast", ())]
    return _with(replace(report, forecast=forecast), result, nodes, work)


def with_release(report: Report, result: Json) -> Report:
    """`result` is what node_cordon returned. A finding about a cordon that is now lifted counts as fixed."""
    left, lifted = result.get("left_cordoned", []), set(result.get("uncordoned", ()))
    not_ready = set(result.get("not_ready", ()))
    nodes = []
    for name in (node.name for node in report.nodes):
        if name in left:
            nodes.append(NodeResult(name, "left_cordoned", "That cordon was not set by nodecare, so it stays."))
        elif result.get("failed") and name not in lifted:
            nodes.append(NodeResult(name, "not_begun"))
        else:
            detail = "It is not Ready, so it takes no pods yet." if name in not_ready else ""
            nodes.append(NodeResult(name, "planned" if report.check_mode else "released", detail))
    done = [node.name for node in nodes if node.result in ("released", "planned")]
    if not report.check_mode:
        gone = {one.identity for one in report.findings if one.id in _ABOUT_OUR_CORDON and one.subject.name in done}
        report = replace(
            report,
            fixed=[finding for finding in report.findings if finding.identity in gone],
            findings=[finding for finding in report.findings if finding.identity not in gone],
        )
    return _with(report, result, nodes, Maintenance(done, left))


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
