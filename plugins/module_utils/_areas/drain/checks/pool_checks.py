"""Checks of MachineConfigPools."""

from __future__ import annotations

import json
import shlex
from collections import Counter
from collections.abc import Iterator

from ...._domain.cordons.foreign import who_cordoned
from ...._domain.observation import Cluster, check
from ...._domain.pools.ages import quiet_for
from ...._domain.pools.phase import annotation, is_degraded, phase_of
from ...._domain.pools.pools import POOLS, Pool, custom_among, pools_selecting, why_unavailable
from ...._kube.nodes import Node
from ...._kube.objects import condition, holds
from ...._model.charts import stacked
from ...._model.data import Json
from ...._model.findings import Finding, Remedy
from ...._model.text import counted, duration, listed
from ...._model.untrusted import shortened
from .drain_progress import drain_cannot_end
from .findings import POOL_CONFLICT, POOL_DEGRADED, POOL_PAUSED, POOL_STALLED, POOL_UPDATING
from .inputs import BUDGETS, CLAIMED_NODES, HOLDS, OCCUPANTS, OPERATOR_ERRORS
from .update_checks import CONTROLLER_LOGS, is_stuck

_LONGEST_REBOOT_SECONDS = 3600  # Bare metal with much memory can take half of this.
_LONGEST_LULL_SECONDS = 3600
_LONGEST_BUILD_SECONDS = 2 * 3600


@check(POOL_CONFLICT, needs=[POOLS])
def conflicting_pools(cluster: Cluster) -> Iterator[Finding]:
    pools = [pool.raw for pool in cluster[POOLS].values()]
    if len(pools) > 1:
        for node in cluster.nodes:
            selecting = pools_selecting(node.labels, pools)
            custom = sorted(custom_among(selecting))
            evidence = [f"Its labels match the nodeSelector of the pools {listed(sorted(selecting))}."]
            if len(custom) > 1:
                yield POOL_CONFLICT.about(
                    node.subject,
                    f"{node.name} is in the custom pools {listed(custom)}, so the operator never updates it.",
                    evidence=evidence,
                    remedy=Remedy("Remove the labels of all but one of these pools from the node. It may then reboot."),
                )
            elif custom and "master" in selecting:
                yield POOL_CONFLICT.about(
                    node.subject,
                    f"{node.name} is a master, so it ignores the configs of pool {custom[0]}, and MCCPoolAlert fires.",
                    evidence=evidence,
                    remedy=Remedy(
                        f"Remove the label of pool {custom[0]} from the node, or keep masters out of its selector."
                    ),
                    severity="warning",
                )


@check(POOL_DEGRADED, needs=[POOLS])
def degraded_pools(cluster: Cluster) -> Iterator[Finding]:
    for pool in cluster[POOLS].values():
        reason = pool.degraded_reason()
        if reason and (holds(pool.raw, "RenderDegraded") or not any(map(is_degraded, pool.nodes))):
            yield POOL_DEGRADED.about(
                pool.subject,
                f"The pool {pool.name} is degraded. {shortened(reason, 300)}",
                evidence=[f"The pool's conditions have {reason}"],
                remedy=Remedy(
                    "Correct or delete the MachineConfig that the reason is about. No node of the pool is updated "
                    "until then.",
                    command=shlex.join(["oc", "describe", "machineconfigpool", pool.name]),
                ),
            )


@check(
    POOL_PAUSED,
    POOL_STALLED,
    POOL_UPDATING,
    needs=[POOLS, CLAIMED_NODES, OCCUPANTS, BUDGETS, HOLDS, OPERATOR_ERRORS],
)
def pool_rollouts(cluster: Cluster) -> Iterator[Finding]:
    for pool in cluster[POOLS].values():
        if overdue := _overdue_build(pool, cluster.now):
            yield overdue
        if overdue or not pool.target or not pool.outdated:
            continue
        behind = f"{len(pool.outdated)} of its {counted(len(pool.nodes), 'node')}"
        evidence = [f"The currentConfig of {listed(node.name for node in pool.outdated)} is not {pool.target}."]
        if pool.paused:
            unpause = ["oc", "patch", "machineconfigpool", pool.name, "--type=merge", "-p"]
            yield POOL_PAUSED.about(
                pool.subject,
                f"The pool {pool.name} is paused, with {behind} still to update.",
                evidence=["The pool's spec.paused is true.", *evidence],
                remedy=Remedy(
                    "Ask whoever paused it. Unpausing drains and reboots those nodes.",
                    command=shlex.join([*unpause, json.dumps({"spec": {"paused": False}})]),
                ),
                chart=_rollout_chart(pool),
            )
        elif stalling := stalling_nodes(pool, cluster):
            states = [f"{node.name} is {_why_out(node)}" for node in stalling]
            yield POOL_STALLED.about(
                pool.subject,
                f"The pool {pool.name} cannot update {behind}, because {listed(states, 3)}.",
                evidence=[*evidence, f"Its maxUnavailable is {pool.max_unavailable}.", f"{listed(states, 50)}."],
                remedy=Remedy(f"Bring {listed(node.name for node in stalling)} back into service."),
                chart=_rollout_chart(pool),
            )
        elif (quiet := _lull(pool, cluster.now)) > _LONGEST_LULL_SECONDS:
            yield POOL_STALLED.about(
                pool.subject,
                f"The pool {pool.name} has {behind} still to update, and has taken none for {duration(quiet)}.",
                evidence=[*evidence, f"It could update one node now: its maxUnavailable is {pool.max_unavailable}."],
                remedy=Remedy("See why the machine-config-controller picks no node.", command=CONTROLLER_LOGS),
                confidence="likely",
                chart=_rollout_chart(pool),
            )
        else:
            failing = [node.name for node in pool.held_by if _cannot_finish(node, pool, cluster)]
            yield POOL_UPDATING.about(
                pool.subject,
                f"The pool {pool.name} has {behind} still to update.",
                evidence=evidence,
                remedy=Remedy(
                    f"The rollout cannot end before {listed(failing)} is repaired: see that node's finding."
                    if failing
                    else "Wait while nodes keep finishing. An hour without progress is a fault."
                ),
                chart=_rollout_chart(pool),
            )


def _cannot_finish(node: Node, pool: Pool, cluster: Cluster) -> bool:
    return is_degraded(node) or is_stuck(node, pool, cluster.now) or drain_cannot_end(node, cluster)


def _awaited_build(pool: Pool) -> str | None:
    message = str(condition(pool.raw, "Updating").get("message") or "")
    return message if holds(pool.raw, "Updating") and not pool.paused and "image build" in message else None


def _overdue_build(pool: Pool, now: float) -> Finding | None:
    message, quiet = _awaited_build(pool), quiet_for(pool, now) or 0
    unstarted = "to start" in (message or "")
    if not message or quiet <= (_LONGEST_LULL_SECONDS if unstarted else _LONGEST_BUILD_SECONDS):
        return None
    return POOL_STALLED.about(
        pool.subject,
        f"The pool {pool.name} has waited {duration(quiet)} for its image build to {'start' if unstarted else 'end'}.",
        evidence=[f"Its condition Updating says: {message}"],
        remedy=Remedy(
            "Look at its MachineOSConfig and MachineOSBuild, and at the log of machine-os-builder.",
            command="oc get machineosconfigs,machineosbuilds",
        ),
        chart=_rollout_chart(pool),
    )


def _lull(pool: Pool, now: float) -> float:
    """For how long the operator could have picked a node, and has not."""
    busy = any(phase_of(node).updating or is_degraded(node) for node in (*pool.nodes, *pool.partners))
    if busy or _awaited_build(pool) or pool.degraded_reason():
        return 0
    return quiet_for(pool, now) or 0


def stalling_nodes(pool: Pool, cluster: Cluster) -> list[Node]:
    """The nodes that are out of service for no update, if they keep the pool from taking its next node."""
    if pool.paused or not pool.target or not pool.outdated:
        return []
    out = [node for node in pool.held_by if not phase_of(node).updating or _never_came_back(node, cluster.now)]
    # A live campaign brings its node back, and then waits for the operator.
    claimed = cluster.optional(CLAIMED_NODES) or {}
    stalling = pool.stalled_by([node for node in out if node.name not in claimed], pool.outdated)
    # A node that is only degraded has a finding of its own.
    return [] if all(why_unavailable(node) == "degraded" for node in stalling) else stalling


def _never_came_back(node: Node, now: float) -> bool:
    return not is_degraded(node) and node.seconds_down(now) > _LONGEST_REBOOT_SECONDS


def _why_out(node: Node) -> str:
    why = why_unavailable(node)
    return f"cordoned by {who_cordoned(node)}" if why == "cordoned" else str(why)


def _rollout_chart(pool: Pool) -> Json:
    def stage(node: Node) -> str:
        if is_degraded(node):
            return "degraded"
        if phase_of(node).updating:
            return "updating"
        if why_unavailable(node):
            return "out of service"
        return "updated" if annotation(node, "currentConfig") == pool.target else "waiting"

    counts = Counter(map(stage, pool.nodes))
    order = ("updated", "updating", "waiting", "out of service", "degraded")
    return stacked("Rollout", "nodes", [(pool.name, {name: counts[name] for name in order if counts[name]})])
