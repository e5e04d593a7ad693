"""Recovering a node that failed on a config after its drain, once its pool has left that config."""

from __future__ import annotations

from collections.abc import Sequence

from ..._kube.kinds import NODE
from ..._kube.nodes import Node
from ..._kube.run import ClusterRun
from ..._kube.watch import Watches
from ..._model.data import Json
from ..._model.errors import NodecareError
from ..._model.text import duration, listed, suggestion
from .pause import describe_pause
from .phase import PREFIX, annotation, has_failed_update, is_degraded, phase_of
from .pools import Pool


def would_bypass_pause(pool: Pool, node: Node) -> bool:
    """Going back to the config that it runs gives a node nothing that the pause holds back."""
    return pool.paused and annotation(node, "currentConfig") != pool.target


def vet_retargeting(run: ClusterRun, pool: Pool, names: Sequence[str], stays_paused: bool) -> list[Node]:
    """Those of the named nodes that are stranded."""
    members = {node.name: node for node in pool.nodes}
    for name in names:
        if name not in members:
            raise NodecareError(f"Pool {pool.name} has no node named {name!r}.{suggestion(name, members)}")
        if has_failed_update(members[name]) and pool.is_aimed(members[name]):
            raise NodecareError(
                f"{name} fails on {pool.target}, which is still the config of pool {pool.name}. "
                "Correct or remove the MachineConfig at fault first."
            )
    stranded = [node for node in pool.stranded if node.name in names]
    if stays_paused and (ahead := [node.name for node in stranded if would_bypass_pause(pool, node)]):
        run.refuse(
            "pool-paused",
            f"Pool {pool.name} is {describe_pause(pool.raw)}, and {listed(ahead)} would get the changes that this "
            "holds back. Unpause it first.",
        )
    return stranded


def retarget(run: ClusterRun, pool: Pool, node: Node) -> bool:
    """Writes what the operator would, if it picked cordoned nodes. The daemon does the rest, and uncordons."""

    def decide(raw: Json) -> Json | None:
        still = Pool(pool.raw, [Node(raw)]).stranded
        return {"metadata": {"annotations": {f"{PREFIX}desiredConfig": pool.target}}} if still else None

    changes = run.change_count
    run.update(NODE, node.name, decide, known=node.raw)
    return run.change_count > changes


def wait_for_recovery(run: ClusterRun, pool: Pool, names: Sequence[str], timeout: float) -> None:
    """`pool` is as it was before the write. A node that an earlier run retargeted is waited for too."""
    old_reasons = {node.name: annotation(node, "reason") for node in pool.nodes if node.name in names}
    if run.check_mode:
        return
    with Watches(run.client) as watches:
        view = watches.add(NODE, fields=f"metadata.name={names[0]}" if len(names) == 1 else None)

        def unrecovered() -> list[str]:
            nodes = [Node(view[name]) for name in old_reasons if name in view]
            for node in nodes:
                if is_degraded(node) and annotation(node, "reason") != old_reasons[node.name]:
                    raise NodecareError(
                        f"{node.name} fails on {pool.target} too: {annotation(node, 'reason').rstrip('.')}. "
                        "Fix that, then run this again."
                    )
            return [node.name for node in nodes if phase_of(node).updating or is_degraded(node)]

        if not watches.until(lambda: not unrecovered(), timeout):
            raise NodecareError(
                f"{listed(unrecovered())} has not reached {pool.target} after {duration(timeout)}. "
                "Read the log of its machine-config-daemon, or run this again to keep waiting."
            )
