"""The record of an extra replica, written in the same patch as the count, so that a killed run's can be found."""

from __future__ import annotations

import json
from dataclasses import dataclass

from ..._kube.client import FIELD_MANAGER
from ..._kube.objects import field_owners, format_time, labels_of, parse_time
from ..._kube.records import is_count, is_name, is_time, list_of, one_of, optional, read_record
from ..._model.data import Json, dig

MARK = "nodecare.core/surge"  # The label that finds it, and the annotation that holds the record.
FORMAT_VERSION = 1
_FIELDS = {"HorizontalPodAutoscaler": "minReplicas", "ScaledObject": "minReplicaCount"}
_RULES = {
    "version": one_of(FORMAT_VERSION),
    "before": optional(is_count),
    "during": is_count,
    "nodes": list_of(is_name),
    "time": is_time,
}
_OUR_WRITERS = {FIELD_MANAGER, "kube-controller-manager"}  # An HPA follows the minimum that we raised.


@dataclass(frozen=True)
class SurgeRecord:
    field: str  # Of the spec.
    before: int | None
    during: int
    nodes: tuple[str, ...]  # Whose drains need it.
    time: float

    def still_holds(self, obj: Json) -> bool:
        """The count is the one that we wrote. Its owner may have changed it since, and come back to the same number."""
        ours = {*_managers(obj, "metadata", "annotations", MARK), *_OUR_WRITERS}
        return bool(dig(obj, "spec", self.field) == self.during) and _managers(obj, "spec", self.field) <= ours

    def to_patch(self) -> Json:
        fields = {"version": FORMAT_VERSION, **vars(self), "time": format_time(self.time)}
        marks = {"labels": {MARK: str(FORMAT_VERSION)}, "annotations": {MARK: json.dumps(fields)}}
        return {"metadata": marks, "spec": {self.field: self.during}}


def surge_record(obj: Json) -> SurgeRecord | None:
    """None also for one that we cannot have written."""
    # A rollback can bring an old annotation back from a ReplicaSet, but not the label.
    rules = {**_RULES, "field": one_of(_FIELDS.get(obj.get("kind", ""), "replicas"))}
    fields = read_record(obj, MARK, rules) if MARK in labels_of(obj) else None
    if fields is None or not fields["nodes"] or fields["during"] <= (fields.get("before") or 0):
        return None
    if fields["field"] == "replicas" and fields.get("before") != fields["during"] - 1:
        return None
    time = parse_time(fields["time"]) or 0.0
    return SurgeRecord(fields["field"], fields.get("before"), fields["during"], tuple(fields["nodes"]), time)


def is_surged(obj: Json) -> bool:
    record = surge_record(obj)
    return record is not None and record.still_holds(obj)


def _managers(obj: Json, *field: str) -> set[object]:
    return {entry.get("manager") for entry in field_owners(obj, *field)}
