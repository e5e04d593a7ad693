"""The hugepages area's registry."""

from __future__ import annotations

from ...._domain.observation import PODS, PODS_BY_NODE, Area
from ...._domain.pools.configs import MACHINE_CONFIG, MACHINE_CONFIGS, RELEASE
from ...._domain.pools.generators import PERFORMANCE_PROFILE, PERFORMANCE_PROFILES
from ...._domain.pools.pools import MACHINE_CONFIG_POOL, POOLS
from ...._kube.kinds import CLUSTER_VERSION, EVENT, VIRTUAL_MACHINE_INSTANCE
from ..model.profiles import PROFILES
from . import (
    admission_checks,
    argument_checks,
    boot_checks,
    capacity_checks,
    drift_checks,
    findings,
    inputs,
    page_checks,
    pending_checks,
    profile_checks,
    run_checks,
    state_checks,
    use_checks,
)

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
        state_checks.stale_state_files,
        boot_checks.fleeting_pages,
        profile_checks.unapplied_profiles,
        admission_checks.invalid_requests,
        admission_checks.rejected_pods,
        pending_checks.unschedulable_pods,
        pending_checks.immovable_vms,
        use_checks.crashing_pods,
        use_checks.used_outside_pods,
        drift_checks.pool_drift,
        profile_checks.profile_drift,
        boot_checks.node_drift,
    ),
    findings=findings.ALL,
    inputs=(
        POOLS,
        MACHINE_CONFIGS,
        inputs.FLEET,
        RELEASE,
        inputs.RUNS_AT_WORK,
        PERFORMANCE_PROFILES,
        PROFILES,
        PODS,
        PODS_BY_NODE,
        inputs.POD_EVENTS,
        inputs.VMS,
        inputs.ALL_PODS_KNOWN,
    ),
    kinds=(MACHINE_CONFIG_POOL, MACHINE_CONFIG, CLUSTER_VERSION, PERFORMANCE_PROFILE, EVENT, VIRTUAL_MACHINE_INSTANCE),
)
