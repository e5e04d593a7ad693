"""What the remedies of this area share: consent, GitOps owners, and saying what the autoscaler may then do."""

from __future__ import annotations

import shlex

from ...._domain.observation import Cluster
from ...._kube.ownership import gitops_owner
from ...._model.actions import Change
from ...._model.data import Json
from ...._model.findings import Remedy
from ..model.autoscalers import Bounds
from ..model.groups import Group, scales_down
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
    return automatic(step, effect, change, group.raw, *field)


def exposure(cluster: Cluster, group: Group, bounds: Bounds, replicas: int | None = None) -> str:
    count = next(count for count in (replicas, group.replicas, group.machine_count) if count is not None)
    return str(group.exposure(bounds, count, scales_down(cluster.optional(SETTINGS))))


def oc(*words: str, namespace: str = NAMESPACE) -> str:
    return shlex.join(["oc", "-n", namespace, *words])
