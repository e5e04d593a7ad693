"""Drains that are not the Machine Config Operator's: kubectl's, a cloud's upgrade, a Machine's deletion."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.cordons.foreign import REMOVAL_TAINTS, cordoned_at, has_taint, removal_began, who_cordoned
from ...._domain.disruption.budget_holds import BudgetHold
from ...._domain.machines import node_of
from ...._domain.observation import Cluster, check
from ...._kube.objects import condition, format_time, is_terminating, name_of, parse_time
from ...._model.data import Json, dig
from ...._model.findings import Finding
from ...._model.text import duration
from ...._model.untrusted import shortened
from .drain_progress import SLOW_DRAIN_SECONDS, describe_holds, quote_holds, remedy_for_holds
from .findings import BLOCKED
from .inputs import (
    DELETED_MACHINES,
    EMPTIED_NODES,
    HOLDS,
    holds_on,
    may_pass,
)

_SLOW_BUDGET_SECONDS = 1200
_DRAINERS_TAINTS = (*REMOVAL_TAINTS, "medik8s.io/drain")


@check(
    BLOCKED,
    needs=[EMPTIED_NODES, DELETED_MACHINES, HOLDS],
)
def blocked_departures(cluster: Cluster) -> Iterator[Finding]:
    machines = {node_of(machine): machine for machine in cluster.optional(DELETED_MACHINES) or ()}
    for node in cluster[EMPTIED_NODES]:
        held = holds_on(node, cluster)
        if not held:
            continue
        machine = machines.get(node.name)
        since = parse_time(dig(machine, "metadata", "deletionTimestamp")) or removal_began(node) or cordoned_at(node)
        first = next(iter(held))
        if may_pass(first):
            closed = first.budget.closed_since if isinstance(first, BudgetHold) else None
            times = [time for time in (since, closed) if time]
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
            f"{'The' if drained else 'Any'} drain of {node.name} {describe_holds(held, passing)}",
            evidence=[
                *quote_holds(held),
                f"{why}{when}.",
                *_machine_error(machine),
            ],
            remedy=remedy_for_holds(held),
            severity="info" if passing else "error" if drained else "warning",
            confidence="confirmed" if drained and not passing else "likely",
        ).linked(follows_from=[("health-node-not-ready", node.subject)])


def _machine_error(machine: Json | None) -> list[str]:
    messages = (condition(machine or {}, name).get("message") for name in ("Drained", "DrainingSucceeded", "Deleting"))
    return [f"The Machine says: {shortened(message, 600)}" for message in messages if message][:1]
