"""What fix_autoscaling can do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ..._model.actions import Action, ModuleCall
from ..._model.data import Json


class SetClusterAutoscaler(ModuleCall):
    NAME = "cluster_autoscaler"
    NEEDS = ("scale",)


@dataclass(frozen=True)
class SetMachineAutoscaler(Action):
    NAME = "machine_autoscaler"
    NEEDS = ("scale",)
    name: str
    machine_set: str | None = None
    min_replicas: int | None = None
    max_replicas: int | None = None
    state: Literal["absent"] | None = None


@dataclass(frozen=True)
class RestoreReplicas(Action):
    NAME = "observed_replicas"
    NEEDS = ("scale",)
    name: str
    count: int


@dataclass(frozen=True)
class SetMachineSet(Action):
    NAME = "machine_set"
    NEEDS = ("scale",)
    name: str
    replicas: int | None = None
    capacity: Json | None = None


ALL = (SetClusterAutoscaler, SetMachineAutoscaler, RestoreReplicas, SetMachineSet)
