"""What fix_startup can do."""

from __future__ import annotations

from dataclasses import dataclass

from ..._model.actions import Action, Consent
from ..._model.data import Json
from ..._model.stages import Stage, Step, Tasks, for_all_nodes, one_task_each


@dataclass(frozen=True)
class Uncordon(Action):
    NAME = "uncordon"
    node: str


@dataclass(frozen=True)
class Release(Action):
    """Lifts our cordon from a node that is about to be fixed: through its pool, or else by a restart."""

    NAME = "release"
    pool: str | None
    node: str

    def arguments(self) -> Json:
        return {"pool": self.pool, "node": self.node}

    def consents(self) -> tuple[Consent, ...]:
        return ("roll_pool",) if self.pool else ("restart_kubelet",)


@dataclass(frozen=True)
class WritePoolKubeletConfig(Action):
    NAME = "pool_kubelet_config"
    NEEDS = ("roll_pool",)
    name: str
    pool: str
    settings: dict[str, int]


@dataclass(frozen=True)
class Cordon(Action):
    NAME = "cordon"
    NEEDS = ("cordon",)
    node: str


@dataclass(frozen=True)
class Unmount(Action):
    NAME = "unmount"
    NEEDS = ("unmount",)
    ON_NODE = True
    uids: list[str]


@dataclass(frozen=True)
class WriteKubeletConfig(Action):
    NAME = "kubelet_config"
    NEEDS = ("restart_kubelet",)
    ON_NODE = TAKES_NODE_OUT = True
    settings: dict[str, int]


ALL = (Uncordon, Release, WritePoolKubeletConfig, Cordon, Unmount, WriteKubeletConfig)


def tasks(stage: Stage) -> Tasks:
    releases: dict[str | None, list[Step]] = {}
    for step in stage.of(Release):
        releases.setdefault(step.arguments["pool"], []).append(step)
    pools = [
        step.entry(cordoned=[release.arguments["node"] for release in releases.get(step.arguments["pool"], ())])
        for step in stage.of(WritePoolKubeletConfig)
    ]
    uids = list(dict.fromkeys(uid for step in stage.of(Unmount) for uid in step.arguments["uids"]))
    return {
        **one_task_each(stage),
        Uncordon.NAME: for_all_nodes(stage.of(Uncordon)),
        # With several nodes to restart, a cordoned one that comes later would use up the place of the first.
        Release.NAME: for_all_nodes(releases.get(None, [])) if stage.nodes_taken_out > 1 else [],
        WritePoolKubeletConfig.NAME: pools,
        # A cordon counts against its pool's limit, so in a run that can fix the backlog it would delay that fix.
        Cordon.NAME: [] if pools or stage.nodes_taken_out else [step.entry() for step in stage.of(Cordon)],
        Unmount.NAME: [{"uids": uids}] if uids else [],
    }
