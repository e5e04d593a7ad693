"""What the hugepages checks read."""

from __future__ import annotations

import time

from ...._domain.cordons.record import cordon_record
from ...._domain.leases.lease import NAMESPACE, SECONDS, holder_of, is_live, lease_name
from ...._domain.observation import Cluster, Input, Observer, listing
from ...._domain.pools.configs import MACHINE_CONFIGS
from ...._domain.pools.pools import POOLS
from ...._kube.kinds import EVENT, LEASE, VIRTUAL_MACHINE_INSTANCE
from ...._kube.nodes import Node
from ...._model.data import Json, dig
from ..model.facts import HUGEPAGES_FACT, NUMA_FACT
from ..model.fleet_survey import survey_fleet
from ..model.numa import Machine
from ..model.profiles import PROFILES, Profile

CORDON_OWNER = "fix_hugepages"


def has_our_cordon(node: Node) -> bool:
    record = cordon_record(node)
    return record is not None and record.owner == CORDON_OWNER


def _runs_at_work(observer: Observer) -> dict[str, str]:
    """By node that we cordoned, the run that still renews its Lease. A killed run's Lease looks live for a while."""

    def read(name: str) -> Json:
        return observer.source.get(LEASE, lease_name(name), NAMESPACE) or {}

    leases = {node.name: read(node.name) for node in observer.nodes if observer.live and has_our_cordon(node)}
    holders, deadline = {}, time.monotonic() + SECONDS + 1
    for name, first in leases.items():
        lease = first
        while is_live(lease, observer.source.now()):
            if dig(lease, "spec", "renewTime") != dig(first, "spec", "renewTime") or time.monotonic() > deadline:
                holders[name] = holder_of(lease)
                break
            time.sleep(0.5)
            lease = read(name)
    return holders


def machine_of(cluster: Cluster, node: Node) -> Machine | None:
    numa = cluster.fact(node, NUMA_FACT)
    return Machine(node.name, numa, cluster.fact(node, HUGEPAGES_FACT) or {}) if numa else None


def profile_of(cluster: Cluster, node: Node | None) -> Profile | None:
    pools = (cluster.optional(POOLS) or {}).values()
    profiles = cluster.optional(PROFILES) or ()
    return next((one for one in profiles if any(node in pool.nodes for pool in one.pools(pools))), None)


FAILED_CREATES = Input(lambda observer: observer.source.list(EVENT, fields="reason=FailedCreate"), needs=[EVENT])
VMS = listing(VIRTUAL_MACHINE_INSTANCE)
ALL_PODS_KNOWN = Input(lambda observer: not observer.source.partial)
FLEET = Input(survey_fleet, needs=[POOLS, MACHINE_CONFIGS])
RUNS_AT_WORK = Input(
    lambda observer: observer.source.derived("runs at work", lambda: _runs_at_work(observer)), needs=[LEASE]
)
