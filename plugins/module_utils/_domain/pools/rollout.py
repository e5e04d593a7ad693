"""Waiting until a change has really reached every node of its pools."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Callable

from ..._kube.kinds import NODE
from ..._kube.nodes import Node
from ..._kube.objects import holds
from ..._kube.run import ClusterRun
from ..._kube.watch import Watches
from ..._model.data import Json, dig
from ..._model.errors import NodecareError
from ..._model.text import counted, duration, listed
from ..._model.waiting import Waiter
from .canary import Canary, Judge, halt
from .configs import MACHINE_CONFIG, read_release
from .generators import rejected_configs, why_not_rendering
from .pause import describe_pause
from .phase import annotation, has_failed_update, is_degraded, phase_of
from .pools import MACHINE_CONFIG_POOL, Pool, pools_of, why_unavailable

# Gets a pool and its whole rendered target. A pool's source list has only names, so an edit shows only in the content.
IsRendered = Callable[[Pool, Json], bool]

_LOOK_EVERY_SECONDS = 5
# A failure from before the write stays on show until the operator has tried again.
_NEW_RENDER_SECONDS = 60
_NEW_ATTEMPT_SECONDS = 600


def wait_for_rollout(
    run: ClusterRun,
    before: Sequence[Pool],
    *,
    timeout: float,
    owner: str,
    is_rendered: IsRendered = lambda pool, rendered: True,
    canary: Canary = lambda pool, node: None,
) -> None:
    """Follows the pools, given as they were before the write, until each is done or none can move.

    Fails after `timeout` seconds without progress. `owner` goes on the record of a pause that the canary causes.
    Nodes that were updated before the call are checked too, so a rerun reattaches. In check mode it does nothing.
    """
    if run.check_mode or not before:
        return
    rollout = _Rollout(run, before, owner, is_rendered, canary)
    with Watches(run.client) as watches:
        pool_view, node_view = watches.add(MACHINE_CONFIG_POOL), watches.add(NODE)
        waiter = Waiter(timeout, watches.wait, _LOOK_EVERY_SECONDS)
        for _look in waiter:
            known = pools_of(list(pool_view.values()), map(Node, node_view.values()))
            if gone := [pool.name for pool in before if pool.name not in known]:
                raise NodecareError(f"Pool {listed(gone)} no longer exists. See: oc get machineconfigpools")
            pools = [known[pool.name] for pool in before]
            unfinished = rollout.unfinished(pools)
            if not unfinished:
                return
            obstacles = [state.obstacle for state in unfinished if state.obstacle]
            # While any node can still get the change, leaving would turn the canary off.
            if all(state.obstacle and not state.moving for state in unfinished):
                raise NodecareError(" ".join(obstacles))
            outstanding = "; ".join(state.left for state in unfinished)
            if waiter.is_news(outstanding):
                run.progress(" ".join([outstanding, *(f"({obstacle})" for obstacle in obstacles)]))
            waiter.start_again_if_new(_states(pools))
    stopped = f"The rollout made no progress for {duration(timeout)}: {outstanding}."
    advice = "Run nodecare.core.diagnose to see why, or run this again to keep waiting."
    raise NodecareError(" ".join([stopped, *obstacles, advice]))


@dataclass(frozen=True)
class _Unfinished:
    left: str
    obstacle: str | None  # Why the pool cannot finish.
    moving: bool  # Some of its nodes may get the change all the same.


class _Rollout:
    def __init__(
        self, run: ClusterRun, before: Sequence[Pool], owner: str, is_rendered: IsRendered, canary: Canary
    ) -> None:
        self._run, self._owner, self._is_rendered, self._judge = run, owner, is_rendered, Judge(canary)
        self._release, self._started = read_release(run.client), time.monotonic()
        self._targets: dict[str, Json] = {}
        self._failed_before = {node.name: node for pool in before for node in pool.nodes if has_failed_update(node)}
        self._unrendered_before = {pool.name for pool in before if run.changed and holds(pool.raw, "RenderDegraded")}
        self._seen_updating = set(self._failed_before)
        self._seen_rolling: set[str] = set()

    def unfinished(self, pools: Sequence[Pool]) -> list[_Unfinished]:
        """Raises if a node fails the canary."""
        rendered = [pool for pool in pools if self._holds_the_change(pool)]
        for pool in pools:
            self._judge.note_boots(pool)
            self._seen_updating.update(node.name for node in pool.nodes if phase_of(node).updating)
            if pool.outdated or (pool.nodes and pool not in rendered):
                self._seen_rolling.add(pool.name)
        for pool in rendered:
            if found := self._judge.first_fault(pool):
                node, fault = found
                # A pool that was settled all along is not paused: a run that changes nothing should not begin to.
                at_risk = [other for other in pools if other.name in self._seen_rolling]
                raise halt(self._run, at_risk, self._owner, node, f"{node.name} is on {pool.target}, but {fault}.")
        rejected = rejected_configs(self._run.client, self._release) if len(rendered) < len(pools) else []
        states = (self._rolling(pool) if pool in rendered else self._unrendered(pool, rejected) for pool in pools)
        return [state for state in states if state]

    def _holds_the_change(self, pool: Pool) -> bool:
        if pool.target and pool.target not in self._targets:
            # The name is a hash of the content, so one read is enough.
            found = self._run.client.get(MACHINE_CONFIG, pool.target)
            self._targets.update({pool.target: found} if found else {})
        return pool.target in self._targets and self._is_rendered(pool, self._targets[pool.target])

    def _unrendered(self, pool: Pool, rejected: Sequence[Json]) -> _Unfinished:
        left = f"pool {pool.name}: the operator has not yet rendered the change"
        if blocked := why_not_rendering(pool, rejected) or self._render_failure(pool):
            return _Unfinished(left, blocked, False)
        # The new target may be the fix for a node that has failed its update.
        drifted = [node for node in pool.nodes if is_degraded(node) and not has_failed_update(node)]
        obstacle = _degraded(pool, drifted) or self._why_held(pool, pool.nodes)
        return _Unfinished(left, obstacle, pool.can_pick(pool.nodes))

    def _rolling(self, pool: Pool) -> _Unfinished | None:
        left = _left_to_do(pool)
        if not left:
            return None
        waiting = [node for node in pool.nodes if not pool.is_aimed(node)]
        retrying = [node for node in pool.nodes if self._awaits_new_attempt(pool, node)]
        failed = [node for node in pool.nodes if is_degraded(node) and node not in retrying]
        failed = [node for node in failed if pool.is_aimed(node) or not has_failed_update(node)]
        obstacle = (
            _stranded(pool) or _degraded(pool, failed) or self._render_failure(pool) or self._why_held(pool, waiting)
        )
        busy = any(phase_of(node).updating and not is_degraded(node) for node in pool.nodes)
        return _Unfinished(f"pool {pool.name}: {left}", obstacle, busy or bool(retrying) or pool.can_pick(waiting))

    def _awaits_new_attempt(self, pool: Pool, node: Node) -> bool:
        """It has a new aim, and still shows the failure of its old one."""
        old = self._failed_before.get(node.name)
        return (
            old is not None
            and is_degraded(node)
            and pool.is_aimed(node)
            and not pool.is_aimed(old)
            and annotation(node, "reason") == annotation(old, "reason")
            and time.monotonic() - self._started < _NEW_ATTEMPT_SECONDS
        )

    def _render_failure(self, pool: Pool) -> str | None:
        outdated = pool.name in self._unrendered_before and time.monotonic() - self._started < _NEW_RENDER_SECONDS
        # NodeDegraded lags behind the nodes, which are asked themselves.
        if outdated or (holds(pool.raw, "NodeDegraded") and not holds(pool.raw, "RenderDegraded")):
            return None
        reason = pool.degraded_reason()
        return reason and f"Pool {pool.name} is degraded. {reason.rstrip('.')}. Fix that, then run this again."

    def _why_held(self, pool: Pool, waiting: Sequence[Node]) -> str | None:
        if pool.paused and waiting:
            return (
                f"Pool {pool.name} is {describe_pause(pool.raw)}. The change is saved, and "
                f"{counted(len(waiting), 'node')} will get it once the pool is unpaused with "
                "nodecare.core.machine_config_pool (paused: false)."
            )
        # A node that has just rebooted may take a while to be Ready. That is left to the timeout.
        out = [node for node in pool.unavailable if node.name not in self._seen_updating]
        if len(out) < len(pool.unavailable):
            return None
        out += [node for node in pool.partners if waiting and why_unavailable(node) and not phase_of(node).updating]
        if out and (not waiting or pool.stalled_by(out, waiting)):
            return f"{describe_stall(pool, out)} The change is saved. Bring the node back, then run this again."
        return None


def describe_stall(pool: Pool, out: Sequence[Node]) -> str:
    causes = listed(f"{node.name} is {why_unavailable(node)}" for node in out)
    if all(node in pool.partners for node in out):
        return (
            f"Pool {pool.name} must wait: {causes}. The masters and the arbiter share etcd's quorum, and before "
            "OpenShift 4.23 the operator would take a second member out regardless."
        )
    return (
        f"Pool {pool.name} is stalled: {causes}. "
        f"The operator never picks such a node, and counts it against maxUnavailable ({pool.max_unavailable})."
    )


def _stranded(pool: Pool) -> str | None:
    names = [node.name for node in pool.stranded]
    if not names:
        return None
    return (
        f"The change is saved, but {listed(names)} in pool {pool.name} is stranded: it failed on an earlier config "
        "after its drain, and the operator never picks a cordoned node. Run nodecare.core.fix_drains with "
        "nodecare_allow=reboot, or name it in the retarget option of nodecare.core.machine_config_pool."
    )


def _degraded(pool: Pool, nodes: Sequence[Node]) -> str | None:
    if not nodes:
        return None
    reason = annotation(nodes[0], "reason") or annotation(nodes[0], "state")
    return (
        f"Pool {pool.name} is degraded. {nodes[0].name} reports: {reason.rstrip('.')}. Fix that, then run this again."
    )


def _left_to_do(pool: Pool) -> str | None:
    """The nodes are asked first: the pool's own status is stale for some seconds after any change."""
    done = sum(pool.has_arrived(node) and not why_unavailable(node) for node in pool.nodes)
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


def _states(pools: Sequence[Pool]) -> set[object]:
    return {
        (node.name, pool.target, annotation(node, "currentConfig"), phase_of(node), node.ready, node.info("bootID"))
        for pool in pools
        for node in pool.nodes
    }
