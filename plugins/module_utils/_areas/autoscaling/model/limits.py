"""The ClusterAutoscaler's limits, which count every node of the cluster."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from ...._domain.observation import Cluster
from ..checks.inputs import GROUPS, spec_of
from .capacity import GIB, GPU, resources_of
from .groups import Group
from .settings import faults
from .templates import ACCELERATOR, declared_labels, size_of


@dataclass(frozen=True)
class Limit:
    field: str
    unit: str
    least: float
    most: float
    used: float
    on_control_plane: float
    per_machine: Mapping[Group, float]

    def blocks(self, group: Group) -> bool:
        return bool(self.per_machine.get(group)) and self.used + self.per_machine[group] > self.most

    def describe(self) -> str:
        return (
            f"resourceLimits.{self.field} allows {self.most:g} {self.unit}. The cluster has {self.used:g}, "
            f"{self.on_control_plane:g} of them in the control plane."
        )


def limits_of(cluster: Cluster) -> list[Limit]:
    spec = spec_of(cluster)
    given = {} if any(faults(spec)) else spec.get("resourceLimits") or {}
    ranges = [
        ("cores", "cores", given.get("cores"), "cpu", None),
        ("memory", "GiB", given.get("memory"), "memory", None),
        *((f"gpus ({gpu['type']})", "GPUs", gpu, GPU, gpu["type"]) for gpu in given.get("gpus") or ()),
    ]
    if given.get("maxNodesTotal"):
        ranges.insert(0, ("maxNodesTotal", "nodes", {"max": given["maxNodesTotal"]}, "", None))
    groups = [group for group in cluster[GROUPS] if group.machine_api and not group.why_hidden]
    limits = []
    for field, unit, allowed, resource, gpu_type in ranges:
        if not allowed:
            continue
        nodes = {node: _share(resources_of(node), node.labels, resource, gpu_type) for node in cluster.nodes}
        each = {group: _share(size_of(group), declared_labels(group), resource, gpu_type) for group in groups}
        # Machines that are on their way count already.
        coming = sum(
            each[group] * max(0, (group.replicas or 0) - len(group.nodes)) for group in groups if group.machines
        )
        control_plane = sum(amount for node, amount in nodes.items() if node.is_control_plane)
        used = round(sum(nodes.values()) + coming, 1)
        limits.append(Limit(field, unit, allowed.get("min", 0), allowed["max"], used, round(control_plane, 1), each))
    return limits


def _share(resources: Mapping[str, Decimal], labels: Mapping[str, str], resource: str, gpu_type: str | None) -> float:
    if not resource:
        return 1
    if gpu_type and labels.get(ACCELERATOR) != gpu_type:
        return 0
    return float(resources.get(resource, 0)) / (GIB if resource == "memory" else 1)
