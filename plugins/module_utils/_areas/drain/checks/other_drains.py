"""Drains that are not the Machine Config Operator's: kubectl's, a cloud's upgrade, a Machine's deletion."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator

from ...._domain.causes.quoting import excerpt
from ...._domain.cordons.foreign import REMOVAL_TAINTS, cordoned_at, has_taint, removal_began, who_cordoned
from ...._domain.disruption.holds import BudgetHold
from ...._domain.disruption.verdicts import why_it_stays
from ...._domain.events import Events, quote_event, words_of
from ...._domain.machines import node_of
from ...._domain.observation import Cluster, check
from ...._kube.nodes import Node
from ...._kube.objects import condition, format_time, full_name, is_terminating, name_of, parse_time
from ...._kube.pods import is_active
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy
from ...._model.text import duration, listed
from ...._model.untrusted import shortened
from .drain_progress import SLOW_DRAIN_SECONDS, describe_holds, quote_holds, remedy_for_holds
from .findings import BLOCKED
from .inputs import (
    DELETED_MACHINES,
    DRAINERS_EVENTS,
    EMPTIED_NODES,
    EVICTION_WEBHOOKS,
    HOLDS,
    OCCUPANTS,
    holds_on,
    may_pass,
)

_SLOW_BUDGET_SECONDS = 1200
_DRAINERS_TAINTS = (*REMOVAL_TAINTS, "medik8s.io/drain")


@check(
    BLOCKED,
    needs=[EMPTIED_NODES, DELETED_MACHINES, HOLDS, OCCUPANTS, DRAINERS_EVENTS, EVICTION_WEBHOOKS],
)
def blocked_departures(cluster: Cluster) -> Iterator[Finding]:
    machines = {node_of(machine): machine for machine in cluster.optional(DELETED_MACHINES) or ()}
    for node in cluster[EMPTIED_NODES]:
        held = holds_on(node, cluster)
        if not held:
            yield from _by_the_drainers_events(cluster, node)
            continue
        machine = machines.get(node.name)
        since = parse_time(dig(machine, "metadata", "deletionTimestamp")) or removal_began(node) or cordoned_at(node)
        first, *_others = held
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


def _by_the_drainers_events(cluster: Cluster, node: Node) -> Iterator[Finding]:
    """No rule of ours holds a pod, yet whoever drains the node keeps saying that its eviction fails."""
    since = cordoned_at(node) or removal_began(node)
    if since is None or cluster.now - since < SLOW_DRAIN_SECONDS:
        return
    pods = [pod for pod in cluster[OCCUPANTS].pods.get(node.name, ()) if is_active(pod) and not why_it_stays(pod)]
    for event in (cluster.optional(DRAINERS_EVENTS) or Events()).warnings(node.raw, cluster.now - SLOW_DRAIN_SECONDS):
        words = set(re.findall(r"[a-z0-9][a-z0-9.-]*[a-z0-9]", str(event.get("message"))))
        named = [pod for pod in pods if name_of(pod) in words]
        if not named or not re.search(r"(?i)drain|evict", words_of(event)):
            continue
        hooks = (cluster.optional(EVICTION_WEBHOOKS) or {}).get(full_name(named[0]))
        why, advice = (
            f"Its drainer says: {excerpt(event.get('message'))}",
            "Rehearse the eviction to see the whole answer.",
        )
        if hooks:
            why = f"No budget holds it, and the webhook {listed(hooks)} judges its eviction, so that is what denies it."
            advice = "Read the log of that webhook's pod, and of the operator that is to move the pod in its place."
        yield BLOCKED.about(
            node.subject,
            f"The drain of {node.name} has not evicted {listed(map(full_name, named))} in "
            f"{duration(cluster.now - since)}. {why}",
            evidence=[quote_event(event)],
            remedy=Remedy(
                advice,
                command=shlex.join(
                    ["kubectl", "drain", node.name, "--dry-run=server", "--ignore-daemonsets", "--timeout=30s"]
                ),
            ),
            confidence="likely",
        )
        return


def _machine_error(machine: Json | None) -> list[str]:
    messages = (condition(machine or {}, name).get("message") for name in ("Drained", "DrainingSucceeded", "Deleting"))
    return [f"The Machine says: {shortened(message, 600)}" for message in messages if message][:1]
