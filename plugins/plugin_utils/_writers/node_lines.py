"""What became of the nodes, where the findings do not say it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...module_utils._kube.objects import format_time
from ...module_utils._model.campaign import Batch, Campaign
from ...module_utils._model.forecast import VERDICTS
from ...module_utils._model.report import Maintenance, Report
from ...module_utils._model.settings import Purpose
from ...module_utils._model.text import counted, listed
from .._terminal import Line
from .plan_lines import plan_lines
from .workload_lines import workload_lines

_MOST_BATCHES = 20


def capped(entries: Sequence[Sequence[Line]], noun: str, most: int = 6) -> Iterator[Line]:
    for lines in entries[:most]:
        yield from lines
    if len(entries) > most:
        yield Line("MORE", f"The report has the rest of the {noun}: {len(entries) - most:,} more.")


def node_lines(report: Report) -> Iterator[Line]:
    yield from plan_lines(report)
    if report.purpose is Purpose.FORECAST or report.check_mode:
        yield from workload_lines(report)
    if report.purpose is Purpose.FORECAST:
        yield from _verdict_lines(report)
    if report.campaign:
        yield from _campaign_lines(report, report.campaign)
    if report.purpose is Purpose.FENCE_NODES:
        words = {"fenced": "FENCED", "planned": "PLANNED", "failed": "STOPPED"}
        yield from (Line(words[one.result], f"{one.name}: {one.detail}") for one in report.nodes if one.result in words)
    if report.maintenance:
        lines = _drain_lines if report.purpose is Purpose.DRAIN_NODES else _release_lines
        yield from lines(report, report.maintenance, "would be " if report.check_mode else "")
    if waiting := [node.name for node in report.nodes if node.result == "not_begun"]:
        yield Line("NOT DONE", f"{listed(waiting)}: not touched.")


def _drain_lines(report: Report, work: Maintenance, would: str) -> Iterator[Line]:
    if not work.nodes:
        return
    fights = f", the cordon put back {counted(work.recordon_count, 'time')}" if work.recordon_count else ""
    word = "PLANNED" if would else "PARTIAL" if work.pods_left else "DRAINED"
    left = f" nodecare_pod_selectors leaves {counted(work.pods_left, 'pod')} running." if work.pods_left else ""
    yield Line(word, f"{listed(work.nodes)}: {counted(work.pods_evicted, 'pod')} {would}evicted{fights}.{left}")
    # After a real drain, whatever went ahead is a finding.
    foreseen = [one for one in report.forecast if would and one.verdict in ("blocked", "outage", "tight")]
    yield from capped([[Line(one.verdict.upper(), f"{one.name}: {one.reason}")] for one in foreseen], "forecasts")
    if work.stranded:
        yield Line(
            "STRANDED", f"{listed(work.stranded)}: no node {'would take' if would else 'takes'} their replacements."
        )


def _release_lines(report: Report, work: Maintenance, would: str) -> Iterator[Line]:
    noted = [node for node in report.nodes if node.detail and node.name in work.nodes]
    word = "PLANNED" if would else "RELEASED"
    if open_to_pods := [name for name in work.nodes if all(node.name != name for node in noted)]:
        yield Line(word, f"{listed(open_to_pods)} {would or 'now '}open to pods.")
    if noted:
        yield Line(word, f"{listed(node.name for node in noted)} {would or 'now '}uncordoned.")
    yield from capped([[Line("WARNING", f"{node.name}: {node.detail}")] for node in noted], "nodes")
    if work.left_cordoned:
        whose = work.campaign or "nodecare"
        yield Line("LEFT", f"{listed(work.left_cordoned)}: that cordon was not set by {whose}, so it stays.")
    if work.campaign and not report.nodes:
        yield Line("NOTE", f"No node has a cordon, a taint or unfinished work of the campaign {work.campaign}.")


def _verdict_lines(report: Report) -> Iterator[Line]:
    if any(node.scenario == "upgrade" for node in report.forecast):
        yield Line("UPGRADE", "The Machine Config Operator's drains are forecast. For yours: nodecare_scenario=drain")
    if len(report.forecast) > 1 and any(node.scenario == "loss" and not node.others_out for node in report.forecast):
        yield Line("LOSS", "Each node is lost by itself. To lose them all at once: nodecare_together=true")
    for verdict in reversed(VERDICTS):
        if names := [node.name for node in report.forecast if node.verdict == verdict]:
            yield Line(verdict.upper(), listed(names))
    for skipped in report.skipped_checks:
        if (skipped.check, skipped.cause) == ("replacements", "not_applicable"):
            yield Line("NOTE", skipped.reason)


def _campaign_lines(report: Report, campaign: Campaign) -> Iterator[Line]:
    verdicts = {node.name: node.verdict for node in report.forecast}

    def planned(batch: Batch) -> Line:
        nodes = listed(f"{name} ({verdicts.get(name, 'not forecast')})" for name in batch.nodes)
        about = ", ".join(filter(None, (f"pool {batch.pool}", batch.zone and f"zone {batch.zone}", batch.why)))
        return Line(f"BATCH {batch.number}", f"{nodes}: {about}")

    if report.check_mode:
        yield from capped([[planned(batch)] for batch in campaign.batches], "batches", _MOST_BATCHES)
    earlier = {one.node: one.times["done"] for one in campaign.progress if one.node in campaign.done_earlier}
    if earlier:
        yield Line("EARLIER", f"{listed(earlier)}: already done, last on {format_time(max(earlier.values()))}.")
    nodes = [node for node in report.nodes if node.name not in earlier]
    for word, result in (("DONE", "done"), ("UNNEEDED", "unneeded"), ("TO DO", "to_do")):
        if names := [node.name for node in nodes if node.result == result]:
            yield Line(word, listed(names))
    begun = {one.node for one in campaign.progress if one.step and (one.cordoned or one.step != "begun")}
    words = {"failed": "STOPPED", "to_do": "STOPPED", "done": "NOTE", "skipped": "GONE"}
    noted = [
        node
        for node in nodes
        if node.detail and node.result in words and (node.result != "to_do" or node.name in begun)
    ]
    yield from capped([[Line(words[node.result], f"{node.name}: {node.detail}")] for node in noted], "nodes")
    if campaign.window_closed:
        yield Line("WINDOW", "It is closed, so no further node is started. Run again when it is open.")
    if campaign.paused:
        yield Line("PAUSED", "nodecare_max_batches is reached. Run again for the next nodes.")
    yield from (Line("NEXT", advice) for advice in campaign.advice)
    if campaign.give_up:
        yield from (Line("", "To give up:"), Line("", campaign.give_up, is_command=True))
