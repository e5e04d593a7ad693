"""What Hive puts back. It runs the MachinePools of ACM, OpenShift Dedicated and ROSA classic from a hub cluster."""

from __future__ import annotations

from ...._kube.objects import labels_of
from ...._kube.ownership import HIVE_MANAGED, HIVE_POOL
from ...._model.data import Json
from .groups import Group


def hive_pool(obj: Json | None) -> str | None:
    """Where to change a MachineSet or MachineAutoscaler that Hive keeps. None for any other."""
    labels = labels_of(obj or {})
    if HIVE_POOL not in labels and labels.get(HIVE_MANAGED) != "true":
        return None
    name = f" {labels[HIVE_POOL]}" if labels.get(HIVE_POOL) else ""
    return f"the MachinePool{name} on the hub cluster (or in OpenShift Cluster Manager)"


def hive_autoscales(group: Group) -> bool:
    """Hive names a pool's MachineAutoscaler after the set, and labels those that it creates."""
    return any(one.name == group.name and hive_pool(one.raw) for one in group.autoscalers)


def hive_resets(group: Group, replicas: int | None) -> str | None:
    """The pool, if Hive would undo that count. It leaves an autoscaled set alone while that is within its bounds."""
    within = any(replicas is not None and one.bounds.least <= replicas <= one.bounds.most for one in group.autoscalers)
    return None if within and hive_autoscales(group) else hive_pool(group.raw)
