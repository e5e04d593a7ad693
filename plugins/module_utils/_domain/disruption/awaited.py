"""How many Ready pods the workloads of a drained node had, kept on the Node until they have them again."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from ..._kube.kinds import NODE
from ..._kube.nodes import Node
from ..._kube.records import is_count, is_text, list_of, one_of, read_record
from ..._kube.run import ClusterRun
from ..._model.data import Json
from ..._model.findings import Subject

ANNOTATION = "nodecare.core/awaited-workloads"
FORMAT_VERSION = 1
Counts = Mapping[Subject, int]


def is_a_count_of_a_workload(entry: Any) -> bool:
    """Its kind, name and namespace, and a number of pods."""
    return isinstance(entry, list) and len(entry) == 4 and all(map(is_text, entry[:3])) and is_count(entry[3])


def counts_from(entries: list[list[Any]]) -> dict[Subject, int]:
    return {Subject(kind, name, namespace): count for kind, name, namespace, count in entries}


def entries_of(counts: Counts) -> list[list[Any]]:
    return [[one.kind, one.name, one.namespace, count] for one, count in counts.items()]


def highest(*counts: Counts) -> dict[Subject, int]:
    return {workload: max(one.get(workload, 0) for one in counts) for each in counts for workload in each}


def await_workloads(run: ClusterRun, name: str, counts: Counts) -> Counts:
    """Adds these to what an earlier drain has left, and returns both."""

    def decide(raw: Json) -> Json | None:
        entries = entries_of(highest(_awaited_by(raw), counts))
        record = json.dumps({"version": FORMAT_VERSION, "workloads": entries})
        return {"metadata": {"annotations": {ANNOTATION: record}}} if entries else None

    return _awaited_by(run.update(NODE, name, decide))


def stop_awaiting(run: ClusterRun, node: Node) -> None:
    if ANNOTATION in node.annotations:
        run.update(NODE, node.name, lambda raw: {"metadata": {"annotations": {ANNOTATION: None}}})


def _awaited_by(raw: Json) -> Counts:
    rules = {"version": one_of(FORMAT_VERSION), "workloads": list_of(is_a_count_of_a_workload)}
    fields = read_record(raw, ANNOTATION, rules)
    return counts_from(fields["workloads"]) if fields else {}
