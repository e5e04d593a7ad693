"""What the hugepages checks read."""

from __future__ import annotations

import time

from ...._domain.cordons.record import cordon_record
from ...._domain.leases.lease import NAMESPACE, SECONDS, holder_of, is_live, lease_name
from ...._domain.observation import Input, Observer
from ...._kube.kinds import LEASE
from ...._kube.nodes import Node
from ...._model.data import Json, dig
from ..model.fleet_survey import survey_fleet

CORDON_OWNER = "fix_hugepages"
DESIRED = "pool_kernel_arguments"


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


FLEET = Input(survey_fleet)
RUNS_AT_WORK = Input(lambda observer: observer.source.derived("runs at work", lambda: _runs_at_work(observer)))
