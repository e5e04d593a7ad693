"""Checks of MachineConfigs against the inventory's desired kernel arguments."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...._domain.observation import PODS_BY_NODE, Cluster, check
from ...._domain.pools.configs import MACHINE_CONFIG, MACHINE_CONFIGS, RELEASE, ROLE_LABEL, kernel_arguments
from ...._domain.pools.phase import annotation
from ...._domain.pools.pools import POOLS
from ...._kube.objects import labels_of, name_of
from ...._model.data import Json
from ...._model.findings import Finding, Reach, Remedy, Subject
from ...._model.options import as_switch
from ...._model.text import counted, listed, suggestion
from ..actions import WriteKernelArguments
from ..model.command_line import split, texts
from ..model.desired import POOL_VARIABLE, pool_entries
from ..model.edits import edits_of
from ..model.kernels import EVERY_SIZE
from ..model.objections import harm_to_nodes, objections
from ..model.prediction import Prediction
from ..model.profiles import PROFILES, generating
from ..model.wanted_arguments import read_request
from .findings import POOL_DRIFT
from .prune_checks import abandoned_configs, removal_of


@check(POOL_DRIFT, needs=[MACHINE_CONFIGS, POOLS, RELEASE, PODS_BY_NODE, PROFILES])
def pool_drift(cluster: Cluster) -> Iterator[Finding]:
    for _name, entry in pool_entries(cluster.desired.get("pool_kernel_arguments") or []):
        request, configs, pools = read_request(entry), cluster[MACHINE_CONFIGS], cluster[POOLS]
        prediction = Prediction(request, pools, list(configs.values()), configs.get(request.name), cluster[RELEASE])
        subject, changes = Subject(MACHINE_CONFIG.kind, request.name), [WriteKernelArguments(entry).change()]
        if replaced := _renamed_from(prediction, cluster):
            entry = {**entry, "replaces": replaced}
            prediction = Prediction(read_request(entry), pools, list(configs.values()), None, cluster[RELEASE])
            changes = [WriteKernelArguments(entry).change(), *map(removal_of, replaced)]
        reach = Reach(pools=tuple(sorted(change.pool.name for change in prediction.changes)))
        wanted = f"{POOL_VARIABLE} asks for {' '.join(prediction.wanted) or 'no arguments'}."
        if request.present and not prediction.selecting:
            yield POOL_DRIFT.about(
                subject,
                f"No pool selects a config for {request.role!r}.{suggestion(request.role or '', pools)}",
                evidence=[wanted, f"The pools are: {listed(sorted(pools)) or 'none'}."],
                remedy=Remedy("Correct the pool's name, or create the pool.", tuple(changes)),
            )
        elif prediction.write_is_due:
            nodes = prediction.reboots
            stored = (
                f"holds {' '.join(prediction.stored) or 'no arguments'}" if prediction.current else "does not exist"
            )
            generated = generating(cluster.optional(PROFILES) or (), pools)
            pods = cluster.optional(PODS_BY_NODE) or {}
            found = [*objections(prediction, generated), *harm_to_nodes(prediction, generated, pods)]
            refusals = [f"This would be refused ({one}): {why}" for one, why in found]
            yield POOL_DRIFT.about(
                subject,
                f"MachineConfig {request.name} is not as the inventory describes it.",
                evidence=[wanted, f"The config {stored}.", f"This reboots {listed(nodes) or 'no node'}.", *refusals],
                remedy=Remedy(
                    f"Write it, which reboots {counted(len(nodes), 'node')}.", tuple(changes), reach=reach
                ).editing(*edits_of(prediction), reboots=nodes),
            )
        elif as_switch(entry.get("wait", True)) and (behind := sorted(_nodes_behind(prediction, configs))):
            yield POOL_DRIFT.about(
                subject,
                f"MachineConfig {request.name} has not yet reached {counted(len(behind), 'node')}.",
                evidence=[wanted, f"The currentConfig of {listed(behind)} has other arguments."],
                remedy=Remedy("Resume watching the rollout, and check each updated node.", tuple(changes), reach=reach),
            )


def _renamed_from(prediction: Prediction, cluster: Cluster) -> list[str]:
    """For a new config, those of its role that have left the state and set some of the same arguments."""
    request = prediction.request
    if prediction.current is not None or not request.present:
        return []
    words = split(
        [*(request.arguments or []), *(word for group in request.hugepage_groups(EVERY_SIZE) for word in group)]
    )
    return [
        name_of(config)
        for config in abandoned_configs(cluster)
        if labels_of(config).get(ROLE_LABEL) == request.role
        and {word.key for word in words} & {word.key for word in split(kernel_arguments(config))}
    ]


def _nodes_behind(prediction: Prediction, configs: Mapping[str, Json]) -> Iterator[str]:
    """Those that have yet to boot the merged arguments of a pool that the config is in, or is leaving."""
    for change in prediction.changes:
        merged = sorted(texts(change.after.words))
        for node in change.pool.nodes:
            current = configs.get(annotation(node, "currentConfig"))
            if current and sorted(texts(split(kernel_arguments(current)))) != merged:
                yield node.name
