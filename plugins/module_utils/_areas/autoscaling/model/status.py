"""The autoscaler's status ConfigMap: text through OpenShift 4.16, YAML since."""

from __future__ import annotations

import io
import re
from dataclasses import dataclass, field

from ...._dump.documents import BrokenDocument, read_objects
from ...._kube.objects import annotations_of, parse_time
from ...._model.data import Json, dig
from ...._model.encoding import without_marks
from ...._model.errors import Unavailable

STATUS_NAME = "cluster-autoscaler-status"
_UPDATED_KEY = "cluster-autoscaler.kubernetes.io/last-updated"
_TEXT_HEADER = "Cluster-autoscaler status at "


@dataclass
class Condition:
    """Of one group, or of the whole cluster."""

    health: str = ""
    scale_up: str = ""
    error: str = ""
    unregistered: int = 0  # Instances that have had their time to become Nodes.


@dataclass
class Status:
    updated: float | None = None
    starting: bool = False
    cluster: Condition = field(default_factory=Condition)
    groups: dict[tuple[str, str], Condition] = field(default_factory=dict)  # By namespace and name.


def group_key(group_id: str) -> tuple[str, str]:
    """An id is namespace/name through 4.6, and Kind/namespace/name since."""
    rest, _slash, name = group_id.rpartition("/")
    return rest.rpartition("/")[2], name


def parse_status(config_map: Json) -> Status:
    text = without_marks(str(dig(config_map, "data", "status", default=""))).lstrip()
    status = _from_text(text) if text.startswith(_TEXT_HEADER) else _from_yaml(text)
    status.updated = parse_time(annotations_of(config_map).get(_UPDATED_KEY)) or status.updated
    return status


def _from_text(text: str) -> Status:
    status = Status(parse_time(text[len(_TEXT_HEADER) :][:64]), starting="Cluster-wide:" not in text)
    current = status.cluster
    for line in text.splitlines():
        label, _colon, rest = line.strip().partition(":")
        word = next(iter(rest.split(None, 1)), "")
        if label == "Name":
            current = status.groups.setdefault(group_key(word), Condition())
        elif label == "Health":
            current.health = word
            current.unregistered = _count(rest.partition("longUnregistered=")[2])
        elif label == "ScaleUp":
            current.scale_up = word
    return status


def _from_yaml(text: str) -> Status:
    try:
        data = next((document for document in read_objects(io.StringIO(text)) if "autoscalerStatus" in document), None)
    except (BrokenDocument, ValueError):
        data = None
    if data is None:
        raise Unavailable(f"The ConfigMap {STATUS_NAME} holds neither of the two formats that the autoscaler writes.")
    groups = data.get("nodeGroups")
    return Status(
        parse_time(data.get("time")),
        data["autoscalerStatus"] != "Running",
        _condition(data.get("clusterWide")),
        {group_key(str(dig(one, "name"))): _condition(one) for one in (groups if isinstance(groups, list) else ())},
    )


def _condition(entry: object) -> Condition:
    backoff = (dig(entry, "scaleUp", "backoffInfo", part) for part in ("errorCode", "errorMessage"))
    return Condition(
        str(dig(entry, "health", "status", default="")),
        str(dig(entry, "scaleUp", "status", default="")),
        re.sub(r"\s+", " ", ": ".join(map(str, filter(None, backoff)))),
        _count(str(dig(entry, "health", "nodeCounts", "longUnregistered"))),
    )


def _count(text: str) -> int:
    digits = re.match(r"[0-9]{1,9}", text)
    return int(digits[0]) if digits else 0
