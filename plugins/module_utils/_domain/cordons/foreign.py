"""The marks by which other tools' cordons can be told."""

from __future__ import annotations

import re

from ..._kube.nodes import Node
from ..._kube.objects import field_owners, is_terminating, parse_time
from ..._model.data import dig
from ..._model.text import listed
from ..scheduling.constraints import CORDON_TAINT
from .record import cordon_managers, cordon_record

AUTOSCALER_TAINT = "ToBeDeletedByClusterAutoscaler"
OUT_OF_SERVICE_TAINT = "node.kubernetes.io/out-of-service"
REMOVAL_TAINTS = (AUTOSCALER_TAINT, "karpenter.sh/disrupted", "karpenter.sh/disruption")


def removal_began(node: Node) -> float | None:
    """When its Node was deleted or an autoscaler marked it. The autoscaler's taint has that time as its value."""
    marks = [taint for taint in node.taints if taint.get("key") in REMOVAL_TAINTS]
    times = [float(value) for taint in marks if re.fullmatch(r"[0-9]{10}", value := str(taint.get("value")))]
    written = (dig(node.raw, "metadata", "deletionTimestamp"), *(taint.get("timeAdded") for taint in marks))
    return min([*times, *filter(None, map(parse_time, written))], default=None)


def is_being_removed(node: Node) -> bool:
    return is_terminating(node.raw) or any(has_taint(node, key) for key in REMOVAL_TAINTS)


def has_taint(node: Node, key: str) -> bool:
    return any(taint.get("key") == key for taint in node.taints)


def who_cordoned(node: Node) -> str:
    if record := cordon_record(node):
        return record.describe()
    if has_taint(node, AUTOSCALER_TAINT):
        return "the cluster autoscaler, which is removing the node"
    if has_taint(node, "medik8s.io/drain"):
        return "the Node Maintenance Operator"
    if "weave.works/kured-reboot-in-progress" in node.annotations:
        return "kured, for a reboot"
    if node.annotations.get("sriovnetwork.openshift.io/state", "Idle") != "Idle":
        return "the SR-IOV operator"
    if managers := cordon_managers(node):
        return f"a program that calls itself {listed(managers)}"
    return "someone whom the Node does not name"


def cordoned_at(node: Node) -> float | None:
    times = [taint.get("timeAdded") for taint in node.taints if taint.get("key") == CORDON_TAINT["key"]]
    times += [entry.get("time") for entry in field_owners(node.raw, "spec", "unschedulable")]
    record = cordon_record(node)
    return min(filter(None, map(parse_time, times)), default=record.time if record else None)
