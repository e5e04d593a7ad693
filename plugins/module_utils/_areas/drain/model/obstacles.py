"""What keeps pods on a node that is being drained."""

from __future__ import annotations

from dataclasses import dataclass

from ...._domain.disruption.budgets import Budgets
from ...._domain.disruption.verdicts import why_it_stays
from ...._domain.disruption.virtual_machines import Fate, VirtualMachines
from ...._domain.observation import Cluster
from ...._kube.nodes import Node
from ...._kube.objects import annotations_of, full_name, holds, is_finished, is_terminating, parse_time
from ...._kube.pods import runs_a_vm
from ...._model.data import Json, dig
from ...._model.text import listed
from ..checks.inputs import BUDGETS, MACHINES, MEMBERS_OUT, MIGRATION_TARGETS, OCCUPANTS
from .migrations import missing_target

_OVERDUE_SECONDS = 120
_DO_NOT_DISRUPT = "karpenter.sh/do-not-disrupt"


@dataclass(frozen=True)
class Obstacle:
    cause: str
    advice: str
    may_pass: bool = False  # It can go away by itself.


def obstacles_on(node: Node, cluster: Cluster) -> dict[Obstacle, list[str]]:
    """Each obstacle with the pods that it holds, as far as pods and budgets could be read."""
    occupants = cluster.optional(OCCUPANTS)
    budgets, machines = cluster.optional(BUDGETS) or Budgets(()), cluster.optional(MACHINES) or VirtualMachines()
    held: dict[Obstacle, list[str]] = {}
    for pod in occupants.pods.get(node.name, []) if occupants else ():
        if why_it_stays(pod):
            continue
        stopping = is_terminating(pod)
        obstacle = _to_stopping(pod, node, cluster.now) if stopping else _to_eviction(pod, budgets, machines, cluster)
        obstacle = obstacle or (None if stopping else _to_moving(pod, node, cluster))
        if obstacle:
            held.setdefault(obstacle, []).append(full_name(pod))
    return held


def _to_moving(pod: Json, node: Node, cluster: Cluster) -> Obstacle | None:
    """What holds a pod whose eviction nothing denies."""
    if runs_a_vm(pod) and (missing := missing_target(pod, cluster.optional(MIGRATION_TARGETS) or (), cluster.nodes)):
        advice = "Give the VM a CPU model and a selector that another node meets, and restart it. Or stop it."
        room = "Free up resources for the VM on another node, or add a node."
        return Obstacle(f"held because {missing.why}", advice if missing.lasting else room, not missing.lasting)
    by_karpenter = any(str(taint.get("key")).startswith("karpenter.sh/disrupt") for taint in node.taints)
    if by_karpenter and annotations_of(pod).get(_DO_NOT_DISRUPT) == "true":
        return Obstacle(f"annotated {_DO_NOT_DISRUPT}, so Karpenter waits for it", "Let it end, or remove that.", True)
    return None


def _to_stopping(pod: Json, node: Node, now: float) -> Obstacle | None:
    if not node.ready:
        return Obstacle(
            f"terminating, but {node.name} is not Ready, so no kubelet confirms it",
            "Bring the node back or, if it will never return, delete its Machine.",
        )
    if now < (parse_time(dig(pod, "metadata", "deletionTimestamp")) or now) + _OVERDUE_SECONDS:
        return None
    if finalizers := dig(pod, "metadata", "finalizers"):
        return Obstacle(f"held by the finalizer {listed(finalizers)}", "Look at that finalizer's controller.")
    return Obstacle("still terminating after its grace period", "Read the kubelet's log for why it does not stop.")


def _to_eviction(pod: Json, budgets: Budgets, machines: VirtualMachines, cluster: Cluster) -> Obstacle | None:
    fate = machines.fate(pod) if runs_a_vm(pod) and not is_finished(pod) else None
    if fate is Fate.STUCK:
        return Obstacle(f"held because {fate.value}", "Stop the VM, or change its evictionStrategy.")
    over = [] if fate is Fate.MIGRATES else budgets.over(pod)
    if len(over) > 1:
        return Obstacle(
            f"under more than one budget: {listed(budget.describe() for budget in over)}",
            "The API server evicts no such pod, so narrow the budgets' selectors.",
        )
    if over and (out := (cluster.optional(MEMBERS_OUT) or {}).get(over[0])) and not over[0].lets_go(pod):
        cause = f"held by the budget {over[0].name}, as {over[0].guards} is out on {listed(out)}"
        return Obstacle(cause, over[0].advice_if_guarding(out), may_pass=True)
    if over and not over[0].lets_go(pod):
        may_pass = holds(pod, "Ready") and not over[0].never_opens
        return Obstacle(f"held by {over[0].describe()}", over[0].advice(pod), may_pass)
    return None
