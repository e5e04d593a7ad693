"""The capacity annotations that a platform's own controller writes, and writes again after any edit."""

from __future__ import annotations

from ...._kube.objects import field_owners
from ...._model.data import dig
from .capacity import GPU, KEYS
from .groups import Group

_CONTROLLER = "machine-controller-manager"  # Every provider's program has this name.
_VSPHERE_FIELDS = {KEYS["cpu"][0]: "numCPUs", KEYS["memory"][0]: "memoryMiB"}


def provider_values(group: Group) -> dict[str, str]:
    """By annotation. A cloud's controller writes none for a machine type that it does not know."""
    keys = (KEYS[resource][0] for resource in ("cpu", "memory", GPU))
    values = {key: group.annotations[key] for key in keys if key in group.annotations and _wrote(group, key)}
    spec = dig(group.raw, "spec", "template", "spec", "providerSpec", "value", default={})
    if spec.get("kind") == "VSphereMachineProviderSpec":
        values.update({key: str(spec[field]) for key, field in _VSPHERE_FIELDS.items() if spec.get(field)})
    return values


def _wrote(group: Group, key: str) -> bool:
    return any(one.get("manager") == _CONTROLLER for one in field_owners(group.raw, "metadata", "annotations", key))
