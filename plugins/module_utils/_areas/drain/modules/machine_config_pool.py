"""The machine_config_pool module: pausing, unpausing, maxUnavailable, and recovering stranded nodes."""

from __future__ import annotations

import re

from ...._domain.pools.configs import MACHINE_CONFIG, kernel_arguments, selects_config, sources
from ...._domain.pools.pause import pausing, unpausing
from ...._domain.pools.pools import MACHINE_CONFIG_POOL, Pool, share_of
from ...._domain.pools.preflight import named_pool, pending_changes, read_pools, refuse_if_empty
from ...._domain.pools.rollout import IsRendered, wait_for_rollout
from ...._domain.pools.stranded import retarget, vet_retargeting, wait_for_recovery
from ...._kube.objects import name_of
from ...._kube.run import ClusterRun
from ...._model.data import Json, dig, merged
from ...._model.errors import NodecareError

OWNER = "machine_config_pool"


def set_machine_config_pool(run: ClusterRun) -> None:
    name, paused = run.params["name"], run.params["paused"]
    limit = _max_unavailable(run.params["max_unavailable"])
    pool = named_pool(read_pools(run.client), name)
    stays_paused = pool.paused if paused is None else paused
    waits = run.params["wait"] and not stays_paused
    configs = run.client.list(MACHINE_CONFIG)
    run.result["pending_changes"] = pending_changes(run.client, pool, configs)
    run.result["reboots"] = [] if stays_paused else sorted(node.name for node in pool.outdated)
    named = run.params["retarget"] or []
    stranded = vet_retargeting(run, pool, named, stays_paused)
    only_retargets = bool(named) and paused is None and limit is None
    if only_retargets:
        run.result["reboots"] = []
    run.result["reboots"] = sorted({*run.result["reboots"], *(node.name for node in stranded)})
    if waits and paused is None and limit is None:
        refuse_if_empty(run, [pool])

    def decide(current: Json) -> Json:
        patch: Json = {}
        if paused is not None:
            patch = pausing(current, OWNER, run.params["reason"], run.client.now()) if paused else unpausing(current)
        if limit is not None and limit != dig(current, "spec", "maxUnavailable", default=1):
            _refuse_losing_quorum(run, pool, limit)
            patch = merged(patch, {"spec": {"maxUnavailable": limit}})
        for field in patch.get("spec", ()):
            run.refuse_if_in_git(current, "spec", field)
        return patch

    wanted = {field: value for field, value in (("paused", paused), ("maxUnavailable", limit)) if value is not None}
    if wanted:
        head = {"apiVersion": MACHINE_CONFIG_POOL.api_version(), "kind": MACHINE_CONFIG_POOL.kind}
        selectors = {key: value for key, value in dig(pool.raw, "spec", default={}).items() if key.endswith("Selector")}
        run.declare({**head, "metadata": {"name": name}, "spec": {**selectors, **wanted}})
    run.update(MACHINE_CONFIG_POOL, name, decide)
    run.result["retargeted"] = [node.name for node in stranded if retarget(run, pool, node)]
    if waits and not only_retargets:
        wait_for_rollout(run, [pool], timeout=run.params["timeout"], owner=OWNER, is_rendered=_caught_up(run))
    elif run.params["wait"] and named:
        wait_for_recovery(run, pool, named, run.params["timeout"])


def _caught_up(run: ClusterRun) -> IsRendered:
    """Whether a target holds the configs that were added, removed or given arguments a moment ago."""
    confirmed: set[str] = set()

    def is_rendered(pool: Pool, rendered: Json) -> bool:
        if pool.target not in confirmed:
            selected = [config for config in run.client.list(MACHINE_CONFIG) if selects_config(pool, config)]
            arguments = {entry for config in selected for entry in kernel_arguments(config)}
            if set(map(name_of, selected)) == set(sources(pool)) and arguments <= set(kernel_arguments(rendered)):
                confirmed.add(pool.target)
        return pool.target in confirmed

    return is_rendered


def _max_unavailable(value: str | None) -> int | str | None:
    if value is None:
        return None
    text = value.replace(" ", "")
    if not re.fullmatch(r"[1-9]\d{0,5}|([1-9]\d?|100)%", text):
        raise NodecareError(
            f"max_unavailable is {value!r}. Give a number from 1 up, or a share such as 10%. "
            "To stop a rollout, set paused: the operator reads 0 as 1."
        )
    return text if text.endswith("%") else int(text)


def _refuse_losing_quorum(run: ClusterRun, pool: Pool, limit: int | str) -> None:
    members = sum(node.is_control_plane for node in pool.nodes)
    if members and share_of(limit, len(pool.nodes)) > max(1, (members - 1) // 2):
        run.refuse(
            "control-plane-quorum",
            f"With max_unavailable {limit}, pool {pool.name} could reboot so many of its {members} control-plane "
            "nodes at once that etcd loses its quorum. Leave it at 1.",
        )
