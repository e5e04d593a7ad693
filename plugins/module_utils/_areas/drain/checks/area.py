"""The drain area's registry."""

from __future__ import annotations

from ...._domain.machines import CAPI_HEALTH_CHECK, CAPI_MACHINE, HEALTH_CHECK, MACHINE
from ...._domain.observation import Area
from ...._domain.pools.pools import MACHINE_CONFIG_POOL, POOLS
from ...._kube.kinds import DEPLOYMENT, DISRUPTION_BUDGET, KUBEVIRT, VIRTUAL_MACHINE_INSTANCE
from .cordon_checks import standing_cordons, uncordoned_during_drain
from .findings import ALL
from .inputs import (
    BUDGETS,
    CLAIMED_NODES,
    CONTROLLER_LOG,
    DELETED_MACHINES,
    EMPTIED_NODES,
    MACHINE_CONFIG_NODE,
    MACHINES,
    MEMBERS_OUT,
    MIGRATION_TARGETS,
    OCCUPANTS,
    OPERATOR_ERRORS,
    PAUSED_CHECKS,
    SURGED,
    UNCORDONED_NODES,
)
from .leftover_checks import campaigns, extra_replicas, lifted_cordons, paused_health_checks
from .node_checks import blocked_drains, degraded_nodes
from .other_drains import blocked_departures
from .pool_checks import conflicting_pools, degraded_pools, pool_rollouts
from .record_checks import bad_records
from .update_checks import stranded_nodes, stuck_nodes

AREA = Area(
    "drain",
    checks=(
        uncordoned_during_drain,
        blocked_drains,
        blocked_departures,
        degraded_nodes,
        stranded_nodes,
        stuck_nodes,
        standing_cordons,
        lifted_cordons,
        paused_health_checks,
        extra_replicas,
        campaigns,
        bad_records,
        conflicting_pools,
        degraded_pools,
        pool_rollouts,
    ),
    findings=ALL,
    inputs=(
        POOLS,
        UNCORDONED_NODES,
        DELETED_MACHINES,
        EMPTIED_NODES,
        OCCUPANTS,
        BUDGETS,
        MEMBERS_OUT,
        MACHINES,
        MIGRATION_TARGETS,
        OPERATOR_ERRORS,
        PAUSED_CHECKS,
        SURGED,
        CLAIMED_NODES,
    ),
    kinds=(
        MACHINE_CONFIG_POOL,
        DISRUPTION_BUDGET,
        MACHINE_CONFIG_NODE,
        KUBEVIRT,
        VIRTUAL_MACHINE_INSTANCE,
        MACHINE,
        CAPI_MACHINE,
        HEALTH_CHECK,
        CAPI_HEALTH_CHECK,
        DEPLOYMENT,
    ),
    captures=(CONTROLLER_LOG,),
)
