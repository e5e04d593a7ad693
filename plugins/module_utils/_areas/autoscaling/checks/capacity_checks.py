"""Checks of what the autoscaler is told about a group's machines: their capacity, and their GPUs."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.observation import Cluster, check
from ...._model.data import dig
from ...._model.findings import Finding, Remedy, Skipped
from ...._model.text import listed
from ..actions import SetMachineSet
from ..model.capacity import GPU, KEYS, measured_capacity
from ..model.groups import Group
from ..model.log import Sign
from ..model.templates import ACCELERATOR, declared_labels, size_of
from .findings import CAPACITY_CONFLICT, CAPACITY_MISSING, GPU_UNLABELLED, STUCK_AT_ZERO
from .inputs import GROUPS, LOG, SETTINGS, logged, spec_of
from .remedies import exposure, on_group


@check(STUCK_AT_ZERO, CAPACITY_MISSING, needs=[GROUPS, LOG, SETTINGS])
def capacity_unknown(cluster: Cluster) -> Iterator[Finding | Skipped]:
    for group in cluster[GROUPS]:
        if not (group.in_order and group.bounds and group.capacity.faults) or group.bounds.least:
            continue
        if group.template_capacity is None:
            yield Skipped(
                "The provider's machine template, which may give the capacity, cannot be read.", group.subject
            )
            continue
        evidence = [
            f"Its bounds are {group.bounds}.",
            *(f"Among its annotations, {fault}." for fault in group.capacity.faults),
        ]
        if group.replicas == 0:
            yield STUCK_AT_ZERO.about(
                group.subject,
                f"{group.title} is at zero and will never grow: the autoscaler does not know a machine's capacity.",
                evidence=[*evidence, *logged(cluster, group.name, Sign.NO_TEMPLATE, Sign.SIZE_NOT_FOUND)],
                remedy=Remedy(f"{_by_hand(group)} Or scale it to 1.", command=group.command("scale", "--replicas=1")),
            )
        else:
            yield CAPACITY_MISSING.about(
                group.subject,
                f"{group.title} may shrink to zero, and would then never grow again.",
                evidence=evidence,
                remedy=_from_its_nodes(cluster, group),
            )


@check(CAPACITY_CONFLICT, needs=[GROUPS])
def capacity_conflict(cluster: Cluster) -> Iterator[Finding]:
    for group in cluster[GROUPS]:
        if group.in_order and group.release and group.bounds and not group.bounds.least and group.capacity.conflicts:
            yield CAPACITY_CONFLICT.about(
                group.subject,
                f"The capacity annotations of {group.title} disagree, so it may be skipped while at zero.",
                evidence=[f"Its annotation {conflict}." for conflict in group.capacity.conflicts],
                remedy=Remedy(_by_hand(group)),
            )


@check(GPU_UNLABELLED, needs=[GROUPS, SETTINGS])
def gpu_label_missing(cluster: Cluster) -> Iterator[Finding]:
    types = [gpu.get("type") for gpu in dig(spec_of(cluster), "resourceLimits", "gpus", default=[])]
    for group in cluster[GROUPS]:
        if not (group.in_order and group.machine_api and size_of(group).get(GPU)):
            continue
        label = declared_labels(group).get(ACCELERATOR)
        if not label or (types and label not in types):
            fault = f"labels them {label}, which no GPU limit names" if label else f"lacks the node label {ACCELERATOR}"
            yield GPU_UNLABELLED.about(
                group.subject,
                f"{group.title} has GPUs, but {fault}.",
                evidence=[
                    f"A machine of it has {size_of(group)[GPU]} of {GPU}.",
                    f"The ClusterAutoscaler's GPU limits are for: {listed(types) or 'no type'}.",
                ],
                remedy=Remedy(
                    f"Set {ACCELERATOR} under its spec.template.spec.metadata.labels to the GPU limit's type."
                ),
                severity="info" if label else "warning",
            )


def _from_its_nodes(cluster: Cluster, group: Group) -> Remedy:
    capacity = measured_capacity(group.nodes)
    if not (capacity and group.bounds and group.machine_api):
        return Remedy(_by_hand(group))
    step = (
        f"Annotate it with the capacity of its nodes: {KEYS['cpu'][0]}={capacity['cpu']}, "
        f"{KEYS['memory'][0]}={capacity['memory_mb']} and {KEYS[GPU][0]}={capacity['gpu']}"
    )
    change = SetMachineSet(group.name, capacity=capacity).change()
    effect = exposure(cluster, group, group.bounds)
    return on_group(group, step, effect, change, "metadata", "annotations", KEYS["cpu"][0])


def _by_hand(group: Group) -> str:
    if group.machine_api:
        return "Give its machine type's CPUs and memory as capacity to nodecare.core.machine_set."
    return f"Annotate it with its machine type's {KEYS['cpu'][1]} and {KEYS['memory'][1]}."
