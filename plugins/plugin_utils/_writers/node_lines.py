"""What became of the nodes, where the findings do not say it."""

from __future__ import annotations

from collections.abc import Iterator

from ...module_utils._model.campaign import Campaign
from ...module_utils._model.forecast import VERDICTS
from ...module_utils._model.report import Report
from ...module_utils._model.settings import Purpose
from ...module_utils._model.text import counted, listed

_MOST_BATCHES = 20


def node_lines(report: Report) -> Iterator[str]:
    if report.purpose is Purpose.FORECAST:
        yield from _verdict_lines(report)
    if report.campaign:
        yield from _campaign_lines(report, report.campaign)
    yield from _maintenance_lines(report)
    if waiting := [node.name for node in report.nodes if node.result == "not_begun"]:
        yield f"NOT DONE {listed(waiting)}: not touched."


def _maintenance_lines(report: Report) -> Iterator[str]:
    work, would = report.maintenance, "would be " if report.check_mode else ""
    if work is None:
        return
    if work.nodes and report.purpose is Purpose.DRAIN_NODES:
        fights = f", the cordon put back {counted(work.recordon_count, 'time')}" if work.recordon_count else ""
        word = "PLANNED " if would else "PARTIAL " if work.pods_left else "DRAINED "
        left = f" nodecare_pod_selectors leaves {counted(work.pods_left, 'pod')} running." if work.pods_left else ""
        yield f"{word} {listed(work.nodes)}: {counted(work.pods_evicted, 'pod')} {would}evicted{fights}.{left}"
        warned = ("blocked", "outage", "tight") if would else ("outage",) * (not work.stranded)
        yield from (
            f"{one.verdict.upper():8} {one.name}: {one.reason}" for one in report.forecast if one.verdict in warned
        )
    elif work.nodes:
        yield f"{'PLANNED ' if would else 'RELEASED'} {listed(work.nodes)} {would or 'now '}open to pods."
        yield from (
            f"WARNING  {node.name}: {node.detail}" for node in report.nodes if node.detail and node.name in work.nodes
        )
    if work.stranded:
        yield f"STRANDED {listed(work.stranded)}: no node {'would take' if would else 'takes'} their replacements."
    if work.left_cordoned:
        yield f"LEFT     {listed(work.left_cordoned)}: that cordon is not ours to lift."


def _verdict_lines(report: Report) -> Iterator[str]:
    for verdict in reversed(VERDICTS):
        if names := [node.name for node in report.forecast if node.verdict == verdict]:
            yield f"{verdict.upper():8} {listed(names)}"


def _campaign_lines(report: Report, campaign: Campaign) -> Iterator[str]:
    verdicts = {node.name: node.verdict for node in report.forecast}
    for batch in campaign.batches[:_MOST_BATCHES] if report.check_mode else ():
        nodes = listed(f"{name} ({verdicts.get(name, 'not forecast')})" for name in batch.nodes)
        about = ", ".join(filter(None, (f"pool {batch.pool}", batch.zone and f"zone {batch.zone}", batch.why)))
        yield f"BATCH {batch.number:<2} {nodes}: {about}"
    if report.check_mode and len(campaign.batches) > _MOST_BATCHES:
        yield f"BATCH    The report has {len(campaign.batches) - _MOST_BATCHES:,} more."
    for word, result in (("DONE", "done"), ("TO DO", "to_do")):
        if names := [node.name for node in report.nodes if node.result == result]:
            yield f"{word:8} {listed(names)}"
    for node in report.nodes:
        if node.detail and node.result in ("done", "failed"):
            yield f"{'STOPPED' if node.result == 'failed' else 'NOTE':8} {node.name}: {node.detail}"
    if campaign.window_closed:
        yield "WINDOW   It is closed, so no further node is begun. Run again when it is open."
    yield from (f"NEXT     {advice}" for advice in campaign.advice)
