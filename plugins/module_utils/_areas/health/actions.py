"""What fix_health can do."""

from __future__ import annotations

from dataclasses import dataclass

from ..._model.actions import Action
from ..._model.stages import Stage, Tasks, for_all_nodes, one_task_each


@dataclass(frozen=True)
class ApproveClient(Action):
    """It names no request, as the kubelet makes a new one every 15 minutes. The serving request follows."""

    NAME = "approve_client_csr"
    NEEDS = ("approve_csr",)
    node: str


@dataclass(frozen=True)
class ApproveServing(Action):
    NAME = "approve_serving_csr"
    NEEDS = ("approve_csr",)
    node: str


@dataclass(frozen=True)
class RestoreFile(Action):
    NAME = "restore_file"
    NEEDS = ("restore_file",)
    ON_NODE = True
    path: str
    config: str


@dataclass(frozen=True)
class StartKubelet(Action):
    NAME = "start_kubelet"
    NEEDS = ("restart_kubelet",)
    ON_NODE = True
    service: str


ALL = (ApproveClient, ApproveServing, RestoreFile, StartKubelet)


def tasks(stage: Stage) -> Tasks:
    together = {action.NAME: for_all_nodes(stage.of(action)) for action in (ApproveClient, ApproveServing)}
    for entry in together[ApproveClient.NAME]:
        entry["timeout"] = max(step.settings.restart_timeout for step in stage.of(ApproveClient))
    return {**one_task_each(stage), **together}
