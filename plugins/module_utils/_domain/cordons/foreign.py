"""The marks by which other tools' cordons can be told."""

from __future__ import annotations

from ..._kube.nodes import Node
from ..._model.text import listed
from .record import cordon_managers, cordon_record

AUTOSCALER_TAINT = "ToBeDeletedByClusterAutoscaler"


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
