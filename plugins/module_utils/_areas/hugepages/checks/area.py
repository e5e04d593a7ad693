"""The hugepages area's registry."""

from __future__ import annotations

from ...._domain.observation import Area
from ...._domain.pools.configs import MACHINE_CONFIG, MACHINE_CONFIGS, RELEASE
from ...._domain.pools.pools import MACHINE_CONFIG_POOL, POOLS
from ...._kube.kinds import CLUSTER_VERSION
from . import argument_checks, capacity_checks, drift_checks, findings, inputs, page_checks, run_checks

AREA = Area(
    "hugepages",
    checks=(
        run_checks.configured_pages,
        page_checks.missing_pages,
        page_checks.uneven_pages,
        page_checks.unlike_pool,
        argument_checks.drifted_arguments,
        argument_checks.ignored_arguments,
        capacity_checks.stale_resources,
        capacity_checks.unaware_kubelets,
        capacity_checks.mixed_sizes,
        run_checks.unfinished_repairs,
        drift_checks.pool_drift,
    ),
    findings=findings.ALL,
    inputs=(POOLS, MACHINE_CONFIGS, inputs.FLEET, RELEASE, inputs.RUNS_AT_WORK),
    kinds=(MACHINE_CONFIG_POOL, MACHINE_CONFIG, CLUSTER_VERSION),
)
