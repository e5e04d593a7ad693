"""Checks of MachineConfigPools."""

from __future__ import annotations

import json
import shlex
from collections import Counter
from collections.abc import Iterator

from ...._domain.cordons.foreign import who_cordoned
from ...._domain.observation import Cluster
from ...._domain.pools.phase import annotation, is_degraded, phase_of
from ...._domain.pools.pools import POOLS, Pool, why_unavailable
from ...._kube.nodes import Node
from ...._kube.objects import holds
from ...._model.charts import stacked
from ...._model.data import Json
from ...._model.findings import Finding, Remedy
from ...._model.text import counted, listed
from .findings import POOL_DEGRADED, POOL_PAUSED, POOL_STALLED, POOL_UPDATING

_LONGEST_REBOOT_SECONDS = 3600  # Bare metal with much memory can take half of this.


def degraded_pools(cluster: Cluster) -> Iterator[Finding]:
    for pool in cluster[POOLS].values():
        reason = pool.degraded_reason()
        if reason and (holds(pool.raw, "RenderDegraded") or not any(map(is_degraded, pool.nodes))):
            yield POOL_DEGRADED.about(
                pool.subject,
                f"The pool {pool.name} is degraded. {' '.join(reason.split())[:300]}",
                evidence=[f"The pool's conditions have {reason}"],
                remedy=Remedy(
                    "Mend what the reason names. No node of the pool is updated until then.",
                    command=shlex.join(["oc", "describe", "machineconfigpool", pool.name]),
                ),
            )


def pool_rollouts(cluster: Cluster) -> Iterator[Finding]:
    for pool in cluster[POOLS].values():
        if not pool.target or not pool.outdated:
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
        else:
            yield POOL_UPDATING.about(
                pool.subject,
                f"The pool {pool.name} has {behind} still to update.",
                evidence=evidence,
                remedy=Remedy("Wait."),
                chart=_rollout_chart(pool),
            )


def stalling_nodes(pool: Pool, cluster: Cluster) -> list[Node]:
    """The nodes that are out of service for no update, if they keep the pool from taking its next node."""
    if pool.paused or not pool.target or not pool.outdated:
        return []
    out = [node for node in pool.unavailable if not phase_of(node).updating or _never_came_back(node, cluster.now)]
    return pool.stalled_by(out, pool.outdated)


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
