"""What an eviction does to the virtual machine in a pod."""

from __future__ import annotations

from enum import Enum
from functools import cached_property

from ..._kube.kinds import KUBEVIRT, VIRTUAL_MACHINE_INSTANCE
from ..._kube.lookup import list_if_possible
from ..._kube.objects import annotations_of, controller_of, full_name, holds, labels_of, namespace_of
from ..._kube.source import Source
from ..._model.data import Json, dig


class Fate(Enum):
    MIGRATES = "its VM will migrate"
    STOPS = "eviction would shut its VM down"
    EXTERNAL = "its VM's evictionStrategy is External, so it is not migrated and another controller stops it"
    STUCK = "its VM must migrate, and is not live-migratable"
    UNKNOWN = "its VM cannot be read, so eviction may shut it down"


def served_pod_uid(pod: Json) -> str | None:
    """For the pod that attaches a VM's hot-plugged disks: the UID of that VM's pod."""
    owner = controller_of(pod) or {}
    serves = labels_of(pod).get("kubevirt.io") == "hotplug-disk" and owner.get("kind") == "Pod"
    return str(owner.get("uid")) if serves else None


class VirtualMachines:
    """Nothing is read until a VM is asked about."""

    def __init__(self, source: Source) -> None:
        self._source = source

    @cached_property
    def configuration(self) -> Json:
        installations = list_if_possible(self._source, KUBEVIRT) or ()
        return next((dig(one, "spec", "configuration", default={}) for one in installations), {})

    @cached_property
    def _instances(self) -> dict[str, Json]:
        return {full_name(one): one for one in list_if_possible(self._source, VIRTUAL_MACHINE_INSTANCE) or ()}

    def instance_in(self, pod: Json) -> Json | None:
        name = (controller_of(pod) or {}).get("name") or annotations_of(pod).get("kubevirt.io/domain")
        return self._instances.get(f"{namespace_of(pod)}/{name}")

    def fate(self, pod: Json) -> Fate:
        instance = self.instance_in(pod)
        if instance is None:
            return Fate.UNKNOWN
        strategy = dig(instance, "spec", "evictionStrategy") or self.configuration.get("evictionStrategy")
        if strategy == "External":
            return Fate.EXTERNAL
        if strategy in ("LiveMigrate", "LiveMigrateIfPossible") and holds(instance, "LiveMigratable"):
            return Fate.MIGRATES
        return Fate.STUCK if strategy == "LiveMigrate" else Fate.STOPS
