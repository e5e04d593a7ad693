"""Checks of the ClusterAutoscaler's limits, which count every node of the cluster."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from .._charts import stacked
from .._checks import Cluster
from .._findings import Finding, Remedy
from .._text import counted, listed
from .capacity import GIB, GPU, resources_of
from .findings import LIMIT_BELOW_MAXIMA, LIMIT_REACHED
from .groups import Group
from .inputs import GROUPS, SETTINGS, logged, spec_of
from .log import Sign
from .running import SETTINGS_SUBJECT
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


def limit_reached(cluster: Cluster) -> Iterator[Finding]:
    if cluster[SETTINGS] is None:
        return
    limits = limits_of(cluster)
    blocked = {limit.field: [one for one in limit.per_machine if _room(one) and limit.blocks(one)] for limit in limits}
    if reached := [limit for limit in limits if blocked[limit.field]]:
        names = sorted({group.name for groups in blocked.values() for group in groups})
        first = reached[0]
        parts = {"control plane": first.on_control_plane, "other nodes": first.used - first.on_control_plane}
        yield LIMIT_REACHED.about(
            SETTINGS_SUBJECT,
            f"{listed(names, 4)} cannot grow: one more node would cross the limit on "
            f"{listed(limit.field for limit in reached)}.",
            evidence=[*(limit.describe() for limit in reached), *logged(cluster, "", Sign.LIMIT)],
            remedy=Remedy("Raise the limit with nodecare.core.cluster_autoscaler, if the cost is acceptable."),
            chart=stacked(f"Use of {first.field}", first.unit, [("in use", parts), ("limit", {"limit": first.most})]),
        )
    elif tight := [limit for limit in limits if _at_maxima(limit) > limit.most]:
        yield LIMIT_BELOW_MAXIMA.about(
            SETTINGS_SUBJECT,
            f"The limit on {listed(limit.field for limit in tight)} will be reached before the sets' maxima.",
            evidence=[
                f"{limit.describe()} That leaves {limit.most - limit.used:g}, and with "
                f"{counted(len(limit.per_machine), 'set')} at the maximum it would have {_at_maxima(limit):g}."
                for limit in tight
            ],
            remedy=Remedy("Nothing, if the limit is meant as a shared budget."),
        )


def _share(resources: Mapping[str, Decimal], labels: Mapping[str, str], resource: str, gpu_type: str | None) -> float:
    if not resource:
        return 1
    if gpu_type and labels.get(ACCELERATOR) != gpu_type:
        return 0
    return float(resources.get(resource, 0)) / (GIB if resource == "memory" else 1)


def _room(group: Group) -> int:
    return max(0, group.bounds.most - (group.replicas or 0)) if group.bounds else 0


def _at_maxima(limit: Limit) -> float:
    return round(limit.used + sum(_room(group) * amount for group, amount in limit.per_machine.items()), 1)
