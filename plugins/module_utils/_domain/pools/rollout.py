"""Waiting until a change has really reached every node of its pools."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Callable

from ..._kube.kinds import NODE
from ..._kube.nodes import Node
from ..._kube.objects import holds
from ..._kube.run import ClusterRun
from ..._kube.watch import Watches
from ..._model.data import Json, dig
from ..._model.errors import NodecareError
from ..._model.text import counted, duration, listed
from .configs import MACHINE_CONFIG
from .pause import describe_pause, pause_pool
from .phase import annotation, is_degraded, phase_of
from .pools import MACHINE_CONFIG_POOL, Pool, pools_of, why_unavailable

# Gets a pool and its whole rendered target. A pool's source list has only names, so an edit shows only in the content.
IsRendered = Callable[[Pool, Json], bool]
# Gets a pool and a node that is back on its target. Returns what is wrong, to follow the node's name, or None.
Canary = Callable[[Pool, Node], "str | None"]

_LOOK_EVERY_SECONDS = 5


def wait_for_rollout(
    run: ClusterRun,
    pool_names: Sequence[str],
    *,
    timeout: float,
    owner: str,
    is_rendered: IsRendered = lambda pool, rendered: True,
    canary: Canary = lambda pool, node: None,
) -> None:
    """Fails after `timeout` seconds without progress. `owner` goes on the record of a pause that the canary causes.

    Nodes that were updated before the call are checked too, so a rerun reattaches. In check mode it does nothing.
    """
    if run.check_mode or not pool_names:
        return
    rollout = _Rollout(run, owner, is_rendered, canary)
    with Watches(run.client) as watches:
        pool_view, node_view = watches.add(MACHINE_CONFIG_POOL), watches.add(NODE)
        reported, seen, deadline = "", set[object](), time.monotonic() + timeout
        while True:
            known = pools_of(list(pool_view.values()), map(Node, node_view.values()))
            if gone := [name for name in pool_names if name not in known]:
                raise NodecareError(f"Pool {listed(gone)} no longer exists. See: oc get machineconfigpools")
            pools = [known[name] for name in pool_names]
            outstanding = "; ".join(rollout.outstanding(pools))
            if not outstanding:
                return
            if outstanding != reported:
                run.progress(reported := outstanding)
            # A node that flaps between two states is not progress, so only a state never seen before counts.
            if (states := _states(pools)) - seen:
                seen, deadline = seen | states, time.monotonic() + timeout
            if time.monotonic() >= deadline:
                raise NodecareError(
                    f"The rollout made no progress for {duration(timeout)}: {outstanding}. "
                    "Run nodecare.core.diagnose to see why, or run this again to go on waiting."
                )
            watches.wait(min(_LOOK_EVERY_SECONDS, deadline - time.monotonic()))


class _Rollout:
    def __init__(self, run: ClusterRun, owner: str, is_rendered: IsRendered, canary: Canary) -> None:
        self._run, self._owner, self._is_rendered, self._canary = run, owner, is_rendered, canary
        self._targets: dict[str, Json] = {}
        self._passed: set[tuple[str, str]] = set()
        self._seen_updating: set[str] = set()
        self._seen_rolling: set[str] = set()

    def outstanding(self, pools: Sequence[Pool]) -> list[str]:
        """What each pool still has to do. Raises where waiting cannot help."""
        rendered = [pool for pool in pools if self._holds_the_change(pool)]
        self._seen_rolling.update(pool.name for pool in pools if pool.outdated or (pool.nodes and pool not in rendered))
        for pool in rendered:
            self._check_updated_nodes(pool, pools)
        remaining = []
        for pool in pools:
            self._seen_updating.update(node.name for node in pool.nodes if phase_of(node).updating)
            left = _left_to_do(pool) if pool in rendered else "the operator has not yet rendered the change"
            if left:
                self._fail_if_stuck(pool, pool.outdated if pool in rendered else pool.nodes)
                remaining.append(f"pool {pool.name}: {left}")
        return remaining

    def _holds_the_change(self, pool: Pool) -> bool:
        if pool.target and pool.target not in self._targets:
            # The name is a hash of the content, so one read is enough.
            found = self._run.client.get(MACHINE_CONFIG, pool.target)
            self._targets.update({pool.target: found} if found else {})
        return pool.target in self._targets and self._is_rendered(pool, self._targets[pool.target])

    def _check_updated_nodes(self, pool: Pool, pools: Sequence[Pool]) -> None:
        for node in pool.nodes:
            if (node.name, pool.target) in self._passed or not (_arrived(pool, node) and node.ready):
                continue
            if fault := self._canary(pool, node):
                raise self._halt(pools, f"{node.name} is on {pool.target}, but {fault.rstrip('.')}.")
            self._passed.add((node.name, pool.target))

    def _halt(self, pools: Sequence[Pool], reason: str) -> NodecareError:
        """A pool that was settled all along is not paused: a run that changes nothing should not begin to."""
        at_risk = [pool.name for pool in pools if pool.name in self._seen_rolling]
        if not at_risk:
            return NodecareError(f"{reason} No node is left to update. Run nodecare.core.diagnose to see why.")
        for name in at_risk:
            pause_pool(self._run, name, self._owner, reason)
        self._run.result["paused_pools"] = at_risk
        return NodecareError(
            f"{reason} Pool {listed(at_risk)} is paused, so that no further node gets the change. "
            "Run nodecare.core.diagnose to see why, correct the config or the node, and then unpause the pool with "
            "nodecare.core.machine_config_pool (paused: false)."
        )

    def _fail_if_stuck(self, pool: Pool, waiting: Sequence[Node]) -> None:
        if reason := _degraded(pool):
            raise NodecareError(f"Pool {pool.name} is degraded. {reason.rstrip('.')}. Mend that, then run this again.")
        if pool.paused and any(not phase_of(node).updating for node in waiting):
            raise NodecareError(
                f"Pool {pool.name} is {describe_pause(pool.raw)}. The change is saved, and "
                f"{counted(len(waiting), 'node')} will get it once the pool is unpaused with "
                "nodecare.core.machine_config_pool (paused: false)."
            )
        # A node that has just rebooted may take a while to be Ready. That is left to the timeout.
        blockers = [node for node in pool.unavailable if node.name not in self._seen_updating]
        moving = len(blockers) < len(pool.unavailable)
        if blockers and not moving and (not waiting or pool.stalled_by(blockers, waiting)):
            causes = listed(f"{node.name} is {why_unavailable(node)}" for node in blockers)
            raise NodecareError(
                f"Pool {pool.name} is stalled: {causes}. "
                f"The operator never picks such a node, and counts it against maxUnavailable ({pool.max_unavailable}). "
                "The change is saved. Bring the node back, then run this again."
            )


def _arrived(pool: Pool, node: Node) -> bool:
    on_target = annotation(node, "currentConfig") == annotation(node, "desiredConfig") == pool.target
    return on_target and annotation(node, "state") == "Done"


def _left_to_do(pool: Pool) -> str | None:
    """The nodes are asked first: the pool's own status is stale for some seconds after any change."""
    done = sum(_arrived(pool, node) and not why_unavailable(node) for node in pool.nodes)
    if done < len(pool.nodes):
        busy = listed(
            f"{node.name} is {phase_of(node).value if phase_of(node).updating else why_unavailable(node)}"
            for node in pool.unavailable
        )
        return f"{done} of {counted(len(pool.nodes), 'node')} updated" + (f", {busy}" if busy else "")
    status = pool.raw.get("status") or {}
    confirmed = (
        dig(status, "configuration", "name") == pool.target
        and status.get("observedGeneration") == dig(pool.raw, "metadata", "generation")
        and holds(pool.raw, "Updated")
        and status.get("machineCount") == status.get("updatedMachineCount") == status.get("readyMachineCount")
    )
    return None if confirmed or not pool.nodes else "every node is updated, and the pool's status has yet to say so"


def _degraded(pool: Pool) -> str | None:
    node = next((node for node in pool.nodes if is_degraded(node)), None)
    if node:
        return f"{node.name} reports: {annotation(node, 'reason') or annotation(node, 'state')}"
    return pool.degraded_reason()


def _states(pools: Sequence[Pool]) -> set[object]:
    return {
        (node.name, pool.target, annotation(node, "currentConfig"), phase_of(node), node.ready, node.info("bootID"))
        for pool in pools
        for node in pool.nodes
    }
