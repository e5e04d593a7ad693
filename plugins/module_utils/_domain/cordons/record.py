"""The record that a cordon of ours leaves on its Node."""

from __future__ import annotations

import json
from dataclasses import dataclass

from ..._kube.client import FIELD_MANAGER
from ..._kube.nodes import Node
from ..._kube.objects import field_owners, format_time, parse_time
from ..._kube.records import is_text, is_time, optional, read_record

ANNOTATION = "nodecare.core/cordon"
FORMAT_VERSION = 1
MAINTENANCE = "maintenance"  # The owner of a cordon that a person asked for.
ANY_OWNER = "*"
OPERATOR = "machine-config-operator"  # The owner of a cordon that the guard put back.


@dataclass(frozen=True)
class CordonRecord:
    owner: str
    reason: str
    time: float

    def to_annotation(self) -> str:
        fields = {"version": FORMAT_VERSION, "owner": self.owner, "reason": self.reason, "time": format_time(self.time)}
        return json.dumps(fields)

    def describe(self) -> str:
        return f"nodecare, for {self.owner} at {format_time(self.time)}" + (f" ({self.reason})" if self.reason else "")


def written_record(node: Node) -> CordonRecord | None:
    """What the annotation says, which may be about a cordon that was lifted long ago."""
    fields = read_record(node.raw, ANNOTATION, {"owner": is_text, "reason": optional(is_text), "time": is_time})
    if fields is None:
        return None
    return CordonRecord(fields["owner"], fields.get("reason") or "", parse_time(fields["time"]) or 0.0)


def cordon_managers(node: Node) -> list[str]:
    return [str(entry.get("manager")) for entry in field_owners(node.raw, "spec", "unschedulable")]


def cordon_record(node: Node) -> CordonRecord | None:
    """The record of the cordon that stands now, if it is ours. Others uncordon and leave the annotation behind."""
    return written_record(node) if node.cordoned and cordon_managers(node) == [FIELD_MANAGER] else None
