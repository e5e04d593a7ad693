"""The node that the autoscaler imagines when it asks whether a new machine of a group would help."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from ...._domain.scheduling.constraints import lasting_taints
from ...._kube.nodes import Node
from ...._model.data import Json, dig
from .capacity import LABELS_KEY, TAINTS_KEY, resources_of
from .groups import Group

ACCELERATOR = "cluster-api/accelerator"
_ANNOTATIONS_FROM = (4, 14)
_SYNCED_DOMAINS = ("node-role.kubernetes.io", "node-restriction.kubernetes.io", "node.cluster.x-k8s.io")


@dataclass(frozen=True)
class Template:
    node: Node
    room: Mapping[str, Decimal]
    sample: Node | None  # The real node that it is a copy of.


def template_for(group: Group, architecture: str, startup_taints: list[str]) -> Template | None:
    """A copy of one of its nodes or, while it has none, only what the group itself declares."""
    sample = next((node for node in group.nodes if node.ready and not node.cordoned), None)
    if sample:
        labels, room = dict(sample.labels), resources_of(sample, "allocatable")
        taints = [taint for taint in lasting_taints(sample) if taint.get("key") not in startup_taints]
    elif group.capacity.faults:
        return None
    else:
        labels = {"kubernetes.io/os": "linux", "kubernetes.io/arch": architecture, **declared_labels(group)}
        room, taints = dict(group.capacity.amounts), _declared_taints(group)
    name = f"a new node of {group.name}"
    raw = {"metadata": {"name": name, "labels": {**labels, "kubernetes.io/hostname": name}}, "spec": {"taints": taints}}
    return Template(Node(raw), room, sample)


def size_of(group: Group) -> Mapping[str, Decimal]:
    """What one more machine adds to the cluster's totals."""
    return {**group.capacity.amounts, **(resources_of(group.nodes[0]) if group.nodes else {})}


def declared_labels(group: Group) -> dict[str, str]:
    labels: dict[str, str] = dig(group.raw, "spec", "template", "spec", "metadata", "labels", default={})
    if not group.machine_api:
        on_machines = dig(group.raw, "spec", "template", "metadata", "labels", default={})
        labels = {key: value for key, value in on_machines.items() if key.split("/")[0].endswith(_SYNCED_DOMAINS)}
    return {**labels, **annotated_labels(group)}


def annotated_labels(group: Group) -> dict[str, str]:
    return parse_labels(",".join(_entries(group, LABELS_KEY)))


def parse_labels(text: str) -> dict[str, str]:
    pairs = (entry.partition("=") for entry in text.split(","))
    return {key: value for key, sign, value in pairs if sign}


def _declared_taints(group: Group) -> list[Json]:
    taints: list[Json] = list(dig(group.raw, "spec", "template", "spec", "taints", default=[]))
    for entry in _entries(group, TAINTS_KEY):
        pair, _colon, effect = entry.rpartition(":")
        key, _sign, value = pair.partition("=")
        taints.append({"key": key, "value": value, "effect": effect})
    return taints


def _entries(group: Group, key: str) -> list[str]:
    read = not group.machine_api or (group.release or _ANNOTATIONS_FROM) >= _ANNOTATIONS_FROM
    return group.annotations[key].split(",") if read and group.annotations.get(key) else []
