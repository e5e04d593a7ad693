"""What one machine of a group offers, which the autoscaler must be told while the group has no node."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Optional

from ...._kube.nodes import Node
from ...._kube.quantities import parse_quantity
from ...._model.data import Json, dig
from .kinds import MACHINE_API

Release = Optional[tuple[int, int]]

MIB, GIB = 2**20, 2**30
GPU = "nvidia.com/gpu"
NEW_PREFIX = "capacity.cluster-autoscaler.kubernetes.io/"
LABELS_KEY, TAINTS_KEY = f"{NEW_PREFIX}labels", f"{NEW_PREFIX}taints"
# By resource: OpenShift's own annotation, which every release reads, and the upstream one, preferred from 4.19.
KEYS = {
    "cpu": (f"{MACHINE_API}/vCPU", f"{NEW_PREFIX}cpu"),
    "memory": (f"{MACHINE_API}/memoryMb", f"{NEW_PREFIX}memory"),
    GPU: (f"{MACHINE_API}/GPU", f"{NEW_PREFIX}gpu-count"),
    "pods": (f"{MACHINE_API}/maxPods", f"{NEW_PREFIX}maxPods"),
}
LEAST_MEMORY = 64 * MIB  # Anything less is a number of MiB that was read as bytes.
_NEW_KEYS_FROM = (4, 19)
_WHOLE = re.compile(r"[+-]?[0-9]{1,18}")


def whole_number(text: object) -> int | None:
    """As Go reads one: no spaces, no fraction."""
    return int(str(text)) if _WHOLE.fullmatch(str(text)) else None


@dataclass(frozen=True)
class Capacity:
    amounts: Mapping[str, Decimal]
    faults: Sequence[str] = ()  # Each keeps the autoscaler from starting the group at zero.
    conflicts: Sequence[str] = ()


def declared_capacity(annotations: Mapping[str, str], release: Release, machine_api: bool, template: Json) -> Capacity:
    """`template` is the status.capacity of a Cluster API provider's template, which annotations override."""
    amounts = {name: amount for name, text in template.items() if (amount := parse_quantity(text))}
    reads_new = not machine_api or release is None or release >= _NEW_KEYS_FROM
    faults, conflicts = [], []
    for resource, (old, new) in KEYS.items():
        keys = [key for key, read in ((new, reads_new), (old, machine_api)) if read and annotations.get(key)]
        values = [_amount(resource, key, annotations[key]) for key in keys]
        if values and values[0] is None:
            faults.append(f"{keys[0]} is {annotations[keys[0]]!r}, which the autoscaler cannot read")
        elif usable := [value for value in values if value]:
            name = annotations.get(f"{NEW_PREFIX}gpu-type", GPU) if resource == GPU else resource
            amounts[name] = usable[0]
            if max(usable) > min(usable) * Decimal("1.1"):
                conflicts.append(f"{new} is {annotations[new]} and is used, while {old} is {annotations[old]}")
        elif resource in ("cpu", "memory") and resource not in amounts:
            ignored = f", and {new} is read only from OpenShift 4.19" if annotations.get(new) and not reads_new else ""
            faults.append(f"{old if machine_api else new} is not set{ignored}")
    if amounts.get("memory", LEAST_MEMORY) < LEAST_MEMORY:
        faults.append(f"the memory is read as {amounts['memory']:f} bytes, so its annotation lacks a unit")
    if disk := parse_quantity(annotations.get(f"{NEW_PREFIX}ephemeral-disk")):
        amounts["ephemeral-storage"] = disk
    return Capacity(amounts, faults, conflicts)


def resources_of(node: Node, field: str = "capacity") -> dict[str, Decimal]:
    listed = dig(node.raw, "status", field, default={})
    return {name: parse_quantity(text) or Decimal(0) for name, text in listed.items()}


def measured_capacity(nodes: Sequence[Node]) -> Json | None:
    """The `capacity` option that these nodes confirm, or None unless they are alike."""
    sizes = [resources_of(node) for node in nodes]
    cpus, memories, gpus = ({size.get(name, Decimal(0)) for size in sizes} for name in ("cpu", "memory", GPU))
    # Machines of one type differ by some pages of memory, with their firmware and kernel.
    if len(cpus) != 1 or len(gpus) != 1 or min(cpus) < 1 or max(memories) > min(memories) * Decimal("1.02"):
        return None
    if min(memories) < LEAST_MEMORY:
        return None
    return {"cpu": int(min(cpus)), "memory_mb": int(min(memories) // MIB), "gpu": int(min(gpus))}


def describe_amount(resource: str, amount: Decimal) -> str:
    if resource in ("memory", "ephemeral-storage") or resource.startswith("hugepages-"):
        return f"{float(amount / GIB):.4g} GiB"
    return f"{float(amount):g}"


def _amount(resource: str, key: str, text: str) -> Decimal | None:
    if resource == "cpu" or key == KEYS["memory"][1]:
        return parse_quantity(text)
    number = whole_number(text)
    return None if number is None else Decimal(number * (MIB if resource == "memory" else 1))
