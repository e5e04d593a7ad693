"""What must hold before a write that reboots pools."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Callable

from ..._kube.kinds import INFRASTRUCTURE, NODE
from ..._kube.nodes import Node
from ..._kube.objects import name_of
from ..._kube.run import ClusterRun
from ..._kube.source import Source
from ..._model.data import Json, dig
from ..._model.errors import NodecareError, NotServed, Unavailable
from ..._model.text import listed, suggestion
from ..cordons.record import MAINTENANCE, OPERATOR, cordon_record
from .configs import MACHINE_CONFIG, kernel_arguments, selects_config, sources
from .generators import why_not_rendering
from .pause import describe_pause
from .phase import annotation, has_failed_update, is_degraded, phase_of
from .pools import MACHINE_CONFIG_POOL, NODE_POOL_LABEL, Pool, pools_of
from .rollout import describe_stall

_OWN_FIELDS = ("osImageURL", "kernelArguments", "kernelType", "extensions", "fips")


def read_pools(source: Source) -> dict[str, Pool]:
    nodes = [Node(raw) for raw in source.list(NODE)]
    try:
        pools = source.list(MACHINE_CONFIG_POOL)
    except NotServed:
        _fail_if_hosted(source, nodes)
        raise
    if not pools:
        _fail_if_hosted(source, nodes)
    return pools_of(pools, nodes)


def _fail_if_hosted(source: Source, nodes: Sequence[Node]) -> None:
    names = sorted({node.labels[NODE_POOL_LABEL] for node in nodes if NODE_POOL_LABEL in node.labels})
    topology = None
    with contextlib.suppress(Unavailable):
        topology = dig(source.get(INFRASTRUCTURE, "cluster"), "status", "controlPlaneTopology")
    if names or topology == "External":
        raise NodecareError(
            "This is a hosted cluster, which has no MachineConfigPools. On its management cluster, put the config in "
            f"a ConfigMap, and name that in spec.config of the NodePool{f' {listed(names)}' if names else ''}."
        )


def nodes_of(pools: Iterable[Pool]) -> list[str]:
    return sorted(node.name for pool in pools for node in pool.nodes)


def rebooted_by(pools: Iterable[Pool], has_it: Callable[[Pool, str], bool]) -> list[str]:
    """Leaves out the nodes that a rollout has not reached, and whose rendered config the write goes back to."""

    def is_spared(pool: Pool, node: Node) -> bool:
        current = annotation(node, "currentConfig")
        under_way = phase_of(node).updating and not is_degraded(node)
        return current not in ("", pool.target) and not under_way and has_it(pool, current)

    return sorted(node.name for pool in pools for node in pool.nodes if not is_spared(pool, node))


def refuse_if_unselected(run: ClusterRun, selecting: Sequence[Pool], wanted: str, known: Collection[str]) -> None:
    """The operator ignores such a config without a word."""
    if not selecting:
        run.refuse(
            "no-pool",
            f"No MachineConfigPool selects a config for {wanted!r}, so it would never reach a node."
            f"{suggestion(wanted, known)} The pools are: {listed(sorted(known)) or 'none'}.",
        )


def refuse_if_empty(run: ClusterRun, pools: Sequence[Pool]) -> None:
    """A pool without nodes is always Updated, which proves nothing."""
    if pools and not nodes_of(pools):
        run.refuse(
            "empty-pool",
            f"No node belongs to pool {listed(pool.name for pool in pools)}, so no rollout can be confirmed. "
            "Label the nodes first, or set wait to false.",
        )


def refuse_if_others_pending(
    run: ClusterRun, pools: Iterable[Pool], own_configs: Collection[str], own_parts: Collection[str]
) -> None:
    """Call it only when a write is due. See `pending_changes` for the last two arguments."""
    configs = run.client.list(MACHINE_CONFIG)
    for pool in pools:
        if pending := pending_changes(run.client, pool, configs, own_configs, own_parts):
            run.refuse(
                "pending-changes",
                f"Pool {pool.name} has changes from someone else that its nodes have not all received, and they would "
                f"roll out with this one: {listed(pending, 12)}. "
                f"{'Have their owner unpause the pool' if pool.paused else 'Let that rollout finish'} first.",
            )


def refuse_if_not_rendering(run: ClusterRun, pools: Iterable[Pool], rejected: Sequence[Json]) -> None:
    for pool in pools:
        if reason := why_not_rendering(pool, rejected):
            run.refuse("render-blocked", reason)


def refuse_if_held(run: ClusterRun, pools: Iterable[Pool], own_configs: Collection[str]) -> None:
    """For a write that is to be watched. One that corrects its own unfinished rollout may be the fix, and passes."""
    for pool in pools:
        unfinished = pool.outdated or any(map(has_failed_update, pool.nodes))
        if not pool.nodes or (unfinished and set(own_configs) & set(sources(pool))):
            continue
        out = [node for node in pool.held_by if not phase_of(node).updating and not _is_back_by_then(run, node)]
        reaches, otherwise = f"The change reaches pool {pool.name}", "or set wait to false to save it unwatched."
        if pool.paused:
            run.refuse("pool-paused", f"{reaches}, which is {describe_pause(pool.raw)}. Unpause it first, {otherwise}")
        elif fault := _fault(pool, own_configs):
            run.refuse(
                "pool-degraded", f"{reaches}, which is degraded. {fault.rstrip('.')}. Fix that first, {otherwise}"
            )
        elif out:
            run.refuse("pool-stalled", f"{describe_stall(pool, out)} Bring it back before this change, {otherwise}")


def _fault(pool: Pool, own_configs: Collection[str]) -> str | None:
    if node := next(filter(is_degraded, pool.nodes), None):
        return f"{node.name} reports: {annotation(node, 'reason') or annotation(node, 'state')}"
    # NodeDegraded lags behind the nodes, and a config that cannot be rendered may be the one being corrected.
    reason = pool.degraded_reason() or ""
    return None if reason.startswith("NodeDegraded") or any(name in reason for name in own_configs) else reason


def _is_back_by_then(run: ClusterRun, node: Node) -> bool:
    """A repair lifts its own cordon just before it writes, which a rehearsal of the write does not see."""
    record = cordon_record(node)
    return run.check_mode and node.ready and record is not None and record.owner not in (MAINTENANCE, OPERATOR)


def pending_changes(
    source: Source,
    pool: Pool,
    configs: Sequence[Json],
    own_configs: Collection[str] = (),
    own_parts: Collection[str] = (),
) -> list[str]:
    """What the pool's nodes have yet to receive, as phrases that quote no file's content.

    Left out are the MachineConfigs named in `own_configs` and, once one of those is in the pool, the `own_parts` of the
    rendered config that they write, such as "kernelArguments" or "file /etc/kubernetes/kubelet.conf".
    """
    if not pool.nodes:
        return []
    selected = {name_of(config): config for config in configs if selects_config(pool, config)}
    target = sources(pool)
    reached = sources(pool, "status") if pool.outdated else target
    # The operator renders some seconds after a write, so the configs themselves are compared, not only its target.
    changes = [f"{name} (added)" for name in selected if reached and name not in reached and name not in own_configs]
    changes += [f"{name} (removed)" for name in reached if name not in selected and name not in own_configs]
    if not pool.outdated:
        return changes
    old = source.get(MACHINE_CONFIG, annotation(pool.outdated[0], "currentConfig"))
    new = source.get(MACHINE_CONFIG, pool.target)
    if old is None or new is None:
        return changes or [f"the rendered config {pool.target}"]
    booted = set(kernel_arguments(old))
    changes += [
        f"{name} (kernelArguments edited)"
        for name in reached
        if name not in own_configs and not booted.issuperset(kernel_arguments(selected.get(name)))
    ]
    ours = own_parts if set(own_configs) & {*target, *reached} else ()
    before, after = _parts(old), _parts(new)
    return changes + [
        f"a change to {part}"
        for part in {**before, **after}
        if before.get(part) != after.get(part) and part not in ours
    ]


def _parts(rendered: Json) -> dict[str, Any]:
    ignition = dig(rendered, "spec", "config", default={})
    return {
        **{field: dig(rendered, "spec", field) or None for field in _OWN_FIELDS},
        **{f"file {file.get('path')}": file for file in dig(ignition, "storage", "files", default=[])},
        **{f"unit {unit.get('name')}": unit for unit in dig(ignition, "systemd", "units", default=[])},
        "the users and their keys": dig(ignition, "passwd") or None,
    }


def named_pool(pools: Mapping[str, Pool], name: str) -> Pool:
    if name not in pools:
        raise NodecareError(
            f"There is no MachineConfigPool named {name!r}.{suggestion(name, pools)} "
            f"The pools are: {listed(sorted(pools)) or 'none'}."
        )
    return pools[name]
