"""Whether a drain by the Machine Config Operator is still worth waiting for."""

from __future__ import annotations

from dataclasses import dataclass

from ...._domain.cordons.record import cordon_record
from ...._domain.disruption.verdicts import why_it_stays
from ...._domain.observation import Cluster
from ...._domain.pools.ages import step_age
from ...._domain.pools.phase import Phase, phase_of
from ...._domain.pools.pools import POOLS
from ...._kube.nodes import Node
from ...._kube.objects import full_name
from ...._kube.pods import is_active, runs_a_vm
from ..model.obstacles import obstacles_on
from .inputs import OCCUPANTS, OPERATOR_ERRORS

# After this long the operator itself takes a drain to be failing, and its next attempt is due within it.
SLOW_DRAIN_SECONDS = 600
_LONGEST_DRAIN_SECONDS = 3600  # The daemon gives up after this long.


@dataclass(frozen=True)
class DrainProgress:
    age: float
    unevicted: list[str]  # Pods that should have begun to stop at once. A VM may take its time to migrate.
    denied: bool  # The operator's own last error is an admission denial.

    @classmethod
    def of(cls, node: Node, cluster: Cluster) -> DrainProgress:
        pool = next((pool for pool in (cluster.optional(POOLS) or {}).values() if node in pool.nodes), None)
        age = step_age(node, pool, cluster.now) or 0
        if record := cordon_record(node):  # The drain could begin again only when its cordon was put back.
            age = min(age, cluster.now - record.time)
        occupants = cluster.optional(OCCUPANTS)
        pods = occupants.pods.get(node.name, []) if occupants else []
        unevicted = [full_name(pod) for pod in pods if is_active(pod) and not why_it_stays(pod) and not runs_a_vm(pod)]
        error = (cluster.optional(OPERATOR_ERRORS) or {}).get(node.name, "")
        # KubeVirt's webhook denies an eviction in order to start a migration.
        return cls(age, unevicted, " denied " in error and "kubevirt" not in error.lower())

    @property
    def overdue(self) -> bool:
        return self.denied or self.age > (SLOW_DRAIN_SECONDS if self.unevicted else _LONGEST_DRAIN_SECONDS)


def drain_cannot_end(node: Node, cluster: Cluster) -> bool:
    if phase_of(node) is not Phase.DRAINING:
        return False
    lasting = any(not obstacle.may_pass for obstacle in obstacles_on(node, cluster))
    return lasting or DrainProgress.of(node, cluster).overdue
