"""What an eviction does to the virtual machine in a pod."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum

from ..._kube.kinds import KUBEVIRT, VIRTUAL_MACHINE_INSTANCE
from ..._kube.objects import annotations_of, controller_of, full_name, holds, namespace_of
from ..._kube.source import Source
from ..._model.data import Json, dig
from ..._model.errors import Unavailable


class Fate(Enum):
    MIGRATES = "its VM will migrate"
    STOPS = "eviction would shut its VM down"
    STUCK = "its VM must migrate, and is not live-migratable"
    UNKNOWN = "its VM cannot be read, so eviction may shut it down"


class VirtualMachines:
    def __init__(self, instances: Sequence[Json] = (), installations: Sequence[Json] = ()) -> None:
        self._instances = {full_name(instance): instance for instance in instances}
        self._default = next((dig(one, "spec", "configuration", "evictionStrategy") for one in installations), None)

    @classmethod
    def read(cls, source: Source) -> VirtualMachines:
        found = []
        for kind in (VIRTUAL_MACHINE_INSTANCE, KUBEVIRT):
            try:
                found.append(source.list(kind))
            except Unavailable:
                found.append([])
        return cls(*found)

    def fate(self, pod: Json) -> Fate:
        name = (controller_of(pod) or {}).get("name") or annotations_of(pod).get("kubevirt.io/domain")
        instance = self._instances.get(f"{namespace_of(pod)}/{name}")
        if instance is None:
            return Fate.UNKNOWN
        strategy = dig(instance, "spec", "evictionStrategy") or self._default
        migratable = holds(instance, "LiveMigratable")
        if strategy == "External" or (strategy in ("LiveMigrate", "LiveMigrateIfPossible") and migratable):
            return Fate.MIGRATES
        return Fate.STUCK if strategy == "LiveMigrate" else Fate.STOPS
