"""A MachineAutoscaler, as its operator reads it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from ...._kube.objects import full_name, is_terminating, name_of, namespace_of
from ...._model.data import Json, dig
from .kinds import MACHINE_SET, NAMESPACE

_LARGEST = 2**31 - 1


class Bounds(NamedTuple):
    least: int
    most: int

    def __str__(self) -> str:
        return f"{self.least} to {self.most}"

    @property
    def fault(self) -> str | None:
        """Why the operator would skip a MachineAutoscaler with these."""
        if self.least < 0:
            return f"the minimum is {self.least}, and must be 0 or more"
        if not 1 <= self.most <= _LARGEST:
            return f"the maximum is {self.most}, and must be from 1 to {_LARGEST}"
        return f"the maximum, {self.most}, is below the minimum, {self.least}" if self.most < self.least else None


def reference_to(machine_set: str) -> Json:
    return {"apiVersion": MACHINE_SET.api_version(), "kind": MACHINE_SET.kind, "name": machine_set}


def bounds_parts(autoscaler: Json) -> Json:
    return {"bounds": list(Autoscaler(autoscaler).bounds)} if autoscaler else {}


@dataclass(frozen=True, eq=False)
class Autoscaler:
    raw: Json

    @property
    def name(self) -> str:
        return name_of(self.raw)

    @property
    def owner_mark(self) -> str:
        """What the operator writes on the MachineSet that this one owns."""
        return full_name(self.raw)

    @property
    def bounds(self) -> Bounds:
        return Bounds(*(dig(self.raw, "spec", field, default=0) for field in ("minReplicas", "maxReplicas")))

    @property
    def reference(self) -> Json:
        return dict(dig(self.raw, "spec", "scaleTargetRef", default={}))

    @property
    def target(self) -> str:
        return str(self.reference.get("name", ""))

    @property
    def watched(self) -> bool:
        return namespace_of(self.raw) == NAMESPACE

    @property
    def reference_is_valid(self) -> bool:
        return self.reference == reference_to(self.target)

    @property
    def claims(self) -> bool:
        """The operator would try to annotate its target."""
        return self.watched and self.reference_is_valid and not is_terminating(self.raw)

    @property
    def trapped(self) -> bool:
        """The operator cannot release its last target, and so can neither retarget nor delete it."""
        last = dig(self.raw, "status", "lastTargetRef")
        return bool(last and last != reference_to(last.get("name")) and dig(self.raw, "metadata", "finalizers"))
