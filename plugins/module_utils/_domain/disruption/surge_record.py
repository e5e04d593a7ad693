"""The record of an extra replica, written in the same patch as the count, so that a killed run's can be found."""

from __future__ import annotations

import json
from dataclasses import dataclass

from ..._kube.objects import annotations_of, format_time, labels_of, parse_time
from ..._model.data import Json

MARK = "nodecare.core/surge"  # The label that finds it, and the annotation that holds the record.
FORMAT_VERSION = 1


@dataclass(frozen=True)
class SurgeRecord:
    field: str  # Of the spec.
    before: int | None
    during: int
    nodes: tuple[str, ...]  # Whose drains need it.
    time: float

    def to_patch(self) -> Json:
        fields = {"version": FORMAT_VERSION, **vars(self), "time": format_time(self.time)}
        marks = {"labels": {MARK: str(FORMAT_VERSION)}, "annotations": {MARK: json.dumps(fields)}}
        return {"metadata": marks, "spec": {self.field: self.during}}


def surge_record(obj: Json) -> SurgeRecord | None:
    # A rollback can bring an old annotation back from a ReplicaSet, but not the label.
    if MARK not in labels_of(obj):
        return None
    try:
        fields = json.loads(annotations_of(obj)[MARK])
        time = parse_time(fields["time"]) or 0.0
        return SurgeRecord(str(fields["field"]), fields["before"], int(fields["during"]), tuple(fields["nodes"]), time)
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
