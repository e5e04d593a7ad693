"""What the tracing of causes may read, once some check has found a fault."""

from __future__ import annotations

from ...._domain.machines import CAPI_MACHINES
from ...._domain.observation import PODS_BY_NODE, Cluster, Input, check
from ...._domain.pools.pools import POOLS
from ...._domain.troubles import EVENTS, NODE_EVENTS, TROUBLED
from ...._model.findings import Skipped
from ..model import kinds
from .inputs import HOSTS

_READ_WHEN_NEEDED = Input(
    lambda observer: None, needs=[kinds.METAL_HOST, kinds.NETWORK_ENACTMENT, *kinds.INFRASTRUCTURE.values()]
)


@check(needs=[_READ_WHEN_NEEDED, PODS_BY_NODE, TROUBLED, EVENTS, NODE_EVENTS, HOSTS, POOLS, CAPI_MACHINES])
def evidence_for_tracing(cluster: Cluster) -> list[Skipped]:
    """Its needs make a dump keep those kinds, and the example roles allow them."""
    return []
