"""Judging each node as soon as it runs the new config, and pausing the pools when one fails."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Callable

from ..._kube.kinds import NODE
from ..._kube.nodes import Node
from ..._kube.run import ClusterRun
from ..._model.errors import NodecareError
from ..._model.text import listed
from .pause import pause_pool
from .phase import Phase, annotation, phase_of
from .pools import Pool

# Gets a pool and a node that runs its target. Returns what is wrong, to follow the node's name, or None.
Canary = Callable[[Pool, Node], "str | None"]


class Judge:
    """The operator picks the next node within 0.2 s of Done, so a verdict must come before that."""

    def __init__(self, canary: Canary) -> None:
        self._canary = canary
        self._old_boots: dict[str, str] = {}
        self._passed: set[tuple[str, str, bool]] = set()

    def note_boots(self, pool: Pool) -> None:
        for node in pool.nodes:
            if node.name not in self._old_boots or phase_of(node) not in (Phase.DRAINED, Phase.BUSY):
                self._old_boots[node.name] = node.info("bootID")

    def first_fault(self, pool: Pool) -> tuple[Node, str] | None:
        for node in pool.nodes:
            # It is judged again once it is Done: a kubelet that has only just started may not have answered.
            judged = node.name, pool.target, pool.has_arrived(node)
            if judged not in self._passed and node.ready and self._runs_target(pool, node):
                if fault := self._canary(pool, node):
                    return node, fault.rstrip(".")
                self._passed.add(judged)
        return None

    def _runs_target(self, pool: Pool, node: Node) -> bool:
        if annotation(node, "desiredConfig") != pool.target:
            return False
        released = annotation(node, "desiredDrain") == f"uncordon-{pool.target}"
        rebooted = annotation(node, "desiredDrain") == f"drain-{pool.target}" and (
            node.info("bootID") != self._old_boots[node.name]
        )
        return pool.has_arrived(node) or released or rebooted


def halt(run: ClusterRun, pools: Sequence[Pool], owner: str, failed: Node, reason: str) -> NodecareError:
    if not pools:
        return NodecareError(f"{reason} No node is left to update. Run nodecare.core.diagnose to see why.")
    for pool in pools:
        pause_pool(run, pool.name, owner, reason)
    run.result["paused_pools"] = [pool.name for pool in pools]
    # A pause takes back no pick, so the nodes are read again after it.
    now = {node.name: node for node in map(Node, run.client.list(NODE))}
    picked = run.result["already_picked"] = sorted(
        node.name
        for pool in pools
        for node in (now.get(member.name, member) for member in pool.nodes)
        if node.name != failed.name and annotation(node, "desiredConfig") == pool.target and not pool.has_arrived(node)
    )
    effect = (
        f"but the operator had already picked {listed(picked)}, which will still get the change"
        if picked
        else "and no other node has been picked for the change"
    )
    return NodecareError(
        f"{reason} Pool {listed(pool.name for pool in pools)} is paused, {effect}. "
        "Run nodecare.core.diagnose to see why, correct the config or the node, and then unpause the pool with "
        "nodecare.core.machine_config_pool (paused: false)."
    )
