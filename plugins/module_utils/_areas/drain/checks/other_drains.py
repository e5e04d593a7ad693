"""Drains that are not the Machine Config Operator's: kubectl's, a cloud's upgrade, a Machine's deletion."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.cordons.foreign import REMOVAL_TAINTS, has_taint, removal_began, who_cordoned
from ...._domain.disruption.budgets import Budgets
from ...._domain.machines import node_of
from ...._domain.observation import Cluster
from ...._domain.scheduling.constraints import CORDON_TAINT
from ...._kube.nodes import Node
from ...._kube.objects import condition, field_owners, format_time, full_name, is_terminating, name_of, parse_time
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy
from ...._model.text import counted, duration, listed
from ...._model.untrusted import shortened
from ..model.obstacles import obstacles_on
from .drain_progress import SLOW_DRAIN_SECONDS
from .findings import BLOCKED
from .inputs import BUDGETS, DELETED_MACHINES, EMPTIED_NODES, OCCUPANTS

_SLOW_BUDGET_SECONDS = 1200
_DRAINERS_TAINTS = (*REMOVAL_TAINTS, "medik8s.io/drain")


def blocked_departures(cluster: Cluster) -> Iterator[Finding]:
    machines = {node_of(machine): machine for machine in cluster.optional(DELETED_MACHINES) or ()}
    for node in cluster[EMPTIED_NODES]:
        obstacles = obstacles_on(node, cluster)
        if not obstacles:
            continue
        machine = machines.get(node.name)
        since = parse_time(dig(machine, "metadata", "deletionTimestamp")) or removal_began(node) or _cordoned_at(node)
        ordered = sorted(obstacles, key=lambda obstacle: obstacle.may_pass)
        first, pods = ordered[0], [pod for obstacle in ordered for pod in obstacles[obstacle]]
        if first.may_pass:
            times = [time for time in (since, _closed_at(cluster, node, obstacles[first])) if time]
            passing = not times or cluster.now - max(times) < _SLOW_BUDGET_SECONDS
        else:
            passing = since is not None and cluster.now - since < SLOW_DRAIN_SECONDS
        # A node that was shut down for its removal keeps its pods until its Node goes.
        passing = passing or (node.down and node.seconds_down(cluster.now) < SLOW_DRAIN_SECONDS)
        # A cordon alone does not prove that anyone is draining.
        drained = (
            machine is not None or is_terminating(node.raw) or any(has_taint(node, key) for key in _DRAINERS_TAINTS)
        )
        why = (
            f"Its Machine {name_of(machine)} is being deleted"
            if machine
            else f"It was cordoned by {who_cordoned(node)}"
        )
        when = f", since {format_time(since)} ({duration(max(0, cluster.now - since))})" if since else ""
        yield BLOCKED.about(
            node.subject,
            f"{'The' if drained else 'Any'} drain of {node.name} {'waits for' if passing else 'is blocked by'} "
            f"{counted(len(pods), 'pod')}. {obstacles[first][0]} is {first.cause}.",
            evidence=[
                *(f"{listed(obstacles[obstacle], 20)}: {obstacle.cause}." for obstacle in ordered),
                f"{why}{when}.",
                *_machine_error(machine),
            ],
            remedy=Remedy(" ".join(dict.fromkeys(obstacle.advice for obstacle in ordered))),
            severity="info" if passing else "error" if drained else "warning",
            confidence="confirmed" if drained and not passing else "likely",
        ).linked(follows_from=[("health-node-not-ready", node.subject)])


def _cordoned_at(node: Node) -> float | None:
    times = [taint.get("timeAdded") for taint in node.taints if taint.get("key") == CORDON_TAINT["key"]]
    times += [entry.get("time") for entry in field_owners(node.raw, "spec", "unschedulable")]
    return min(filter(None, map(parse_time, times)), default=None)


def _closed_at(cluster: Cluster, node: Node, names: list[str]) -> float | None:
    """Since when the budgets over these pods have allowed nothing."""
    pods = (pod for pod in cluster[OCCUPANTS].pods.get(node.name, ()) if full_name(pod) in names)
    budgets = cluster.optional(BUDGETS) or Budgets(())
    conditions = (condition(budget.raw, "DisruptionAllowed") for pod in pods for budget in budgets.over(pod))
    return min(filter(None, (parse_time(entry.get("lastTransitionTime")) for entry in conditions)), default=None)


def _machine_error(machine: Json | None) -> list[str]:
    messages = (condition(machine or {}, name).get("message") for name in ("Drained", "DrainingSucceeded", "Deleting"))
    return [f"The Machine says: {shortened(message, 600)}" for message in messages if message][:1]
