"""Finding each node's configuration, and setting aside the nodes that are between two."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...._domain.observation import Cluster
from ...._domain.pools.configs import MACHINE_CONFIGS, in_merge_order, kernel_arguments
from ...._domain.pools.phase import annotation, is_degraded, phase_of
from ...._domain.pools.pools import POOLS, Pool
from ...._kube.nodes import Node
from ...._model.data import Json, dig
from .command_line import masked_words
from .facts import HUGEPAGES_FACT, NUMA_FACT
from .intent import Intent
from .kernels import Kernel, kernel_of
from .profiles import TUNED_ANNOTATION
from .survey import Configuration, Survey

_USUAL_REBOOT_SECONDS = 30 * 60  # After this, lost pages may be what keeps a node from coming back.


@dataclass
class FleetSurvey:
    settled: list[Survey] = field(default_factory=list)
    in_transit: list[Node] = field(default_factory=list)
    updating_pools: frozenset[str] = frozenset()


def survey_fleet(cluster: Cluster) -> FleetSurvey:
    pools = cluster.optional(POOLS) or {}
    pool_of = {node.name: pool for pool in pools.values() for node in pool.nodes}
    fleet = FleetSurvey(updating_pools=frozenset(name for name, pool in pools.items() if pool.updating))
    configurations = _Configurations(cluster.optional(MACHINE_CONFIGS) or {})
    for node in cluster.nodes:
        if configurations.are_changing(node) and not is_stuck(node, cluster.now):
            fleet.in_transit.append(node)
            continue
        facts, pool = cluster.fact(node, HUGEPAGES_FACT) or {}, pool_of.get(node.name)
        kernel = kernel_of(facts.get("kernel") or node.info("kernelVersion"), node.info("architecture"))
        numa = dig(cluster.fact(node, NUMA_FACT), "nodes", default=[])
        survey = Survey(node, kernel, pool, configurations.of(node, pool, kernel), facts, numa)
        if configurations.are_changing(node):
            ahead = Survey(node, kernel, pool, configurations.of(node, pool, kernel, "desiredConfig"), facts, numa)
            survey = ahead if _has_rebooted(survey, ahead) else survey
        fleet.settled.append(survey)
    return fleet


def _has_rebooted(current: Survey, desired: Survey) -> bool:
    """Whether a stuck node already runs the config that it has yet to confirm."""
    if current.booted:
        return current.drifted and not desired.drifted
    return bool(desired.stale) and not desired.node.ready


def is_stuck(node: Node, now: float) -> bool:
    return is_degraded(node) or node.seconds_down(now) > _USUAL_REBOOT_SECONDS


class _Configurations:
    """A pool's nodes share one, so each is parsed once."""

    def __init__(self, configs: Mapping[str, Json]) -> None:
        self._configs = configs
        self._known: dict[object, Configuration | None] = {}

    def are_changing(self, node: Node) -> bool:
        """Whether the node may be rebooting, or have rebooted into other arguments."""
        if not phase_of(node).updating:
            return False
        old, new = (self._configs.get(annotation(node, name)) for name in ("currentConfig", "desiredConfig"))
        return not node.ready or old is None or new is None or old.get("spec") != new.get("spec")

    def of(self, node: Node, pool: Pool | None, kernel: Kernel, which: str = "currentConfig") -> Configuration | None:
        key = annotation(node, which), node.annotations.get(TUNED_ANNOTATION, ""), pool, kernel
        if key not in self._known:
            self._known[key] = self._read(*key)
        return self._known[key]

    def _read(self, name: str, tuned: str, pool: Pool | None, kernel: Kernel) -> Configuration | None:
        if name in self._configs:
            return Configuration(
                f"Its rendered config {name}", Intent.of([self._configs[name]], kernel), self._configs[name]
            )
        if pool and pool.target and name not in ("", pool.target):
            return None
        selected = in_merge_order(pool, self._configs.values(), None) if pool else []
        if pool and any(map(kernel_arguments, selected)):
            return Configuration(f"The configuration of its pool {pool.name}", Intent.of(selected, kernel))
        return (
            Configuration(f"Its annotation {TUNED_ANNOTATION}", Intent(masked_words(tuned), kernel)) if tuned else None
        )
