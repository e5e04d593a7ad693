"""Whether a drain by the Machine Config Operator is still worth waiting for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...._domain.cordons.record import cordon_record
from ...._domain.disruption.holds import BudgetHold, Hold
from ...._domain.disruption.verdicts import why_it_stays
from ...._domain.observation import Cluster
from ...._domain.pools.ages import step_age
from ...._domain.pools.phase import Phase, phase_of
from ...._domain.pools.pools import POOLS
from ...._kube.nodes import Node
from ...._kube.objects import full_name
from ...._kube.pods import is_active, runs_a_vm
from ...._model.findings import Remedy
from ...._model.text import counted, listed
from .inputs import OCCUPANTS, OPERATOR_ERRORS, holds_on, may_pass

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
    lasting = any(not may_pass(hold) for hold in holds_on(node, cluster))
    return lasting or DrainProgress.of(node, cluster).overdue


def describe_holds(held: Mapping[Hold, Sequence[str]], is_passing: bool) -> str:
    """The end of a sentence that begins with the drain."""
    (hold, pods), count = next(iter(held.items())), sum(map(len, held.values()))
    state = "waits for" if is_passing else "is blocked by"
    return f"{state} {counted(count, 'pod')}. {pods[0]} is held: {hold.reason()}."


def quote_holds(held: Mapping[Hold, Sequence[str]]) -> Iterator[str]:
    for hold, pods in held.items():
        yield f"{listed(pods, 20)}: {hold.reason()}."
        if isinstance(hold, BudgetHold) and hold.budget.raw.get("status"):
            yield f"It is under {hold.budget.describe()}."


def remedy_for_holds(held: Iterable[Hold]) -> Remedy:
    return Remedy(" ".join(dict.fromkeys(hold.cure(None) for hold in held)))
