"""What the remedies of this area share: consent, GitOps owners, and saying what the autoscaler may then do."""

from __future__ import annotations

import shlex
from dataclasses import replace

from ...._domain.observation import Cluster
from ...._kube.client import FIELD_MANAGER
from ...._kube.ownership import gitops_owner
from ...._model.actions import Change
from ...._model.data import Json
from ...._model.findings import Reach, Remedy
from ..model.autoscalers import Bounds
from ..model.groups import REPLICAS, Group, scales_down
from ..model.hive import hive_pool, hive_resets
from ..model.kinds import NAMESPACE
from .inputs import SETTINGS

OPERATOR_LOG = f"oc -n {NAMESPACE} logs deployment/cluster-autoscaler-operator -c cluster-autoscaler-operator"
AUTOSCALER_LOG = f"oc -n {NAMESPACE} logs deployment/cluster-autoscaler-default"


def automatic(step: str, effect: str, change: Change, obj: Json | None, *field: str) -> Remedy:
    """`step` is in the imperative, without a full stop. Where Git holds that field of `obj`, it is to be made there."""
    if obj and (owner := gitops_owner(obj, *field)):
        return Remedy(f"In Git, as {owner} would revert a change to the cluster: {step[0].lower()}{step[1:]}. {effect}")
    return Remedy(f"{step}. {effect}", (change,))


def on_group(group: Group, step: str, effect: str, change: Change, *field: str) -> Remedy:
    """The modules write only to a MachineSet that the Machine API is in charge of."""
    if not group.machine_api or group.why_paused:
        return Remedy(f"{step}, by hand. {effect}")
    in_git = None if field == REPLICAS and group.git_keeps_replicas_of(FIELD_MANAGER) else group.raw
    return reaching(group, automatic(step, effect, change, in_git, *field))


def reaching(group: Group, remedy: Remedy) -> Remedy:
    """It then needs the consent of the group's nodes only."""
    return replace(remedy, reach=Reach(nodes=tuple(node.name for node in group.nodes))) if remedy.changes else remedy


def on_replicas(group: Group, replicas: int, step: str, effect: str, change: Change) -> Remedy:
    if pool := hive_resets(group, replicas):
        return _on_the_hub(pool)
    return on_group(group, step, effect, change, *REPLICAS)


def unless_hive_keeps(remedy: Remedy, *objects: Json | None) -> Remedy:
    """For a remedy that changes the bounds of a set: `objects` are the set and its MachineAutoscalers."""
    pool = next(filter(None, map(hive_pool, objects)), None)
    return _on_the_hub(pool) if pool else remedy


def _on_the_hub(pool: str) -> Remedy:
    return Remedy(f"Set the size or the bounds in {pool}, as Hive would revert a change to this cluster.")


def exposure(cluster: Cluster, group: Group, bounds: Bounds, replicas: int | None = None) -> str:
    count = next(count for count in (replicas, group.replicas, group.machine_count) if count is not None)
    return str(group.exposure(bounds, count, scales_down(cluster.optional(SETTINGS))))


def oc(*words: str, namespace: str = NAMESPACE) -> str:
    return shlex.join(["oc", "-n", namespace, *words])
