"""The map of the nodes, by pool and zone, with which the page opens."""

from __future__ import annotations

from dataclasses import dataclass

from ....module_utils._model.findings import SEVERITIES
from ....module_utils._model.report import Report

_MOST_NAMED = 40  # In a larger cluster, a healthy node is only a square.
_TONES = {"not Ready": "error", "updating": "info", "cordoned": "info"}


@dataclass(frozen=True)
class Tile:
    name: str
    label: str  # Empty for a square.
    tone: str
    note: str  # Its state and its findings, in words.


def node_map(report: Report) -> list[tuple[str, str | None, list[Tile]]]:
    names = [name for place in report.node_map for name in place.nodes]
    short = {name: name.partition(".")[0] for name in names}
    labels = short if len(set(short.values())) == len(names) else {name: name for name in names}
    severities: dict[str, set[str]] = {}
    for finding in report.standing:
        if finding.subject.kind == "Node" and finding.severity != "info":
            severities.setdefault(finding.subject.name, set()).add(finding.severity)

    def tile(name: str, state: str) -> Tile:
        tones = {*severities.get(name, ()), _TONES.get(state)}
        tone = next((one for one in SEVERITIES if one in tones), "ok")
        note = state if state != "Ready" else "" if tone == "ok" else tone
        return Tile(name, labels[name] if note or len(names) <= _MOST_NAMED else "", tone, note)

    return [
        (place.pool, place.zone, sorted((tile(*node) for node in place.nodes.items()), key=lambda one: not one.note))
        for place in report.node_map
    ]
