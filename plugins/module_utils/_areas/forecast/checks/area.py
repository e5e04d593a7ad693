"""The forecast area's registry."""

from __future__ import annotations

from ...._domain.forecast.survey import KINDS
from ...._domain.observation import Area
from ...._domain.pools.pools import MACHINE_CONFIG_POOL, POOLS
from .drain_checks import migrations, pod_prospects, unread_input
from .findings import ALL
from .inputs import FORECAST, OPTIONS
from .pool_checks import held_pools

AREA = Area(
    "forecast",
    checks=(pod_prospects, unread_input, migrations, held_pools),
    findings=ALL,
    inputs=(POOLS, OPTIONS, FORECAST),
    kinds=(MACHINE_CONFIG_POOL, *KINDS),
    forecast=FORECAST,
)
