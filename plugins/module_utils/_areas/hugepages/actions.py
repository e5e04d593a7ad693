"""What fix_hugepages can do."""

from __future__ import annotations

from dataclasses import dataclass

from ..._model.actions import Action, ModuleCall
from ..._model.data import Json
from ..._model.stages import Stage, Step, Tasks, for_all_nodes, one_task_each


@dataclass(frozen=True)
class RemoveResources(Action):
    NAME = "remove_resources"
    node: str
    resources: list[str]


@dataclass(frozen=True)
class Uncordon(Action):
    NAME = "uncordon"
    node: str


class WriteKernelArguments(ModuleCall):
    NAME = "pool_kernel_arguments"
    NEEDS = ("roll_pool",)


class EditProfile(ModuleCall):
    NAME = "performance_profile"
    NEEDS = ("roll_pool",)


@dataclass(frozen=True)
class Allocate(Action):
    NAME = "allocate"
    NEEDS = ("allocate_memory",)
    ON_NODE = True
    size: str
    count: int | None = None
    per_node: list[Json] | None = None


@dataclass(frozen=True)
class RestartKubelet(Action):
    NAME = "restart_kubelet"
    NEEDS = ("restart_kubelet",)
    ON_NODE = TAKES_NODE_OUT = True
    capacity: dict[str, str]
    min_capacity: dict[str, str]


@dataclass(frozen=True)
class Reboot(Action):
    NAME = "reboot"
    NEEDS = ("reboot",)
    ON_NODE = TAKES_NODE_OUT = DRAINS = True
    arguments_wanted: list[str]
    min_capacity: dict[str, str]
    stale_afterwards: list[str]
    reset_memory_manager: bool | None = None
    override: list[str] | None = None

    def arguments(self) -> Json:
        values = super().arguments()
        return {"arguments": values.pop("arguments_wanted"), **values}


ALL = (RemoveResources, Uncordon, WriteKernelArguments, EditProfile, Allocate, RestartKubelet, Reboot)


def tasks(stage: Stage) -> Tasks:
    return {
        **one_task_each(stage),
        Uncordon.NAME: for_all_nodes(stage.of(Uncordon)),
        WriteKernelArguments.NAME: [step.entry(override=_overrides(step)) for step in _replaced_last(stage)],
        EditProfile.NAME: [step.entry(override=_overrides(step)) for step in stage.of(EditProfile)],
        Reboot.NAME: _one_reboot(stage.of(Reboot)),
        RestartKubelet.NAME: _one_restart(stage.of(RestartKubelet)),
    }


def _replaced_last(stage: Stage) -> list[Step]:
    """So that the nodes never boot without the pages of a config that is only renamed."""
    steps = stage.of(WriteKernelArguments)
    replaced = {name for step in steps for name in step.arguments.get("replaces", ())}
    return sorted(steps, key=lambda step: step.arguments.get("name") in replaced)


def _overrides(step: Step) -> list[str]:
    own = step.arguments.get("override") or []
    return [*step.settings.override, *(own if isinstance(own, list) else [own])]


def _one_reboot(steps: list[Step]) -> list[Json]:
    """Two findings may ask for it. The step that repairs the boot entry does what a plain reboot would."""
    step = max(steps, key=lambda step: len(step.arguments["arguments"]), default=None)
    reset = any(step.arguments.get("reset_memory_manager") for step in steps)
    return [step.entry(override=_overrides(step), reset_memory_manager=reset)] if step else []


def _one_restart(steps: list[Step]) -> list[Json]:
    joined = {
        option: {resource: amount for step in steps for resource, amount in step.arguments[option].items()}
        for option in ("capacity", "min_capacity")
    }
    return [joined] if steps else []
