"""Each node's steps in a campaign, as bars on one time axis."""

from __future__ import annotations

from dataclasses import dataclass

from ....module_utils._kube.objects import format_time, parse_time
from ....module_utils._model.campaign import ACTIVITY, STEPS
from ....module_utils._model.report import Report
from ....module_utils._model.text import duration


@dataclass(frozen=True)
class Span:
    activity: str
    colour: str
    start: float  # In percent of the axis.
    width: float
    length: str


@dataclass(frozen=True)
class Timeline:
    start: str
    end: str
    rows: list[tuple[str, str, list[Span]]]  # Each node, with its result.
    legend: dict[str, str]


_COLOURS = {"begun": "c0", "drained": "c4", "worked": "c5", "returned": "good"}


def timeline(report: Report) -> Timeline | None:
    begun = [one for one in (report.campaign.progress if report.campaign else ()) if one.times]
    if not begun:
        return None
    times = [time for one in begun for time in one.times.values()]
    is_open = any(one.step != "done" for one in begun)
    first, last = min(times), max(*times, parse_time(report.cluster.observed_at) or 0 if is_open else 0)
    scale, results = 100 / max(last - first, 1), {node.name: node.result for node in report.nodes}
    rows = []
    for one in sorted(begun, key=lambda one: min(one.times.values())):
        steps = [step for step in STEPS if step in one.times]
        spans = []
        for step, following in zip(steps, [*steps[1:], None]):
            if step in ACTIVITY:
                start, end = one.times[step], one.times[following] if following else last
                colour = "bad" if not following and results.get(one.node) == "failed" else _COLOURS[step]
                spans.append(
                    Span(ACTIVITY[step], colour, (start - first) * scale, (end - start) * scale, duration(end - start))
                )
        rows.append((one.node, str(results.get(one.node, "")).replace("_", " "), spans))
    return Timeline(format_time(first), format_time(last), rows, {ACTIVITY[step]: _COLOURS[step] for step in ACTIVITY})
