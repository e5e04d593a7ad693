"""The placement area's registry."""

from __future__ import annotations

from ...._domain.observation import Area
from ...._domain.pools.pools import MACHINE_CONFIG_POOL
from ...._kube.kinds import DAEMON_SET, DEPLOYMENT, VIRTUAL_MACHINE_INSTANCE
from ..model import kinds
from . import drift_checks, findings, fit_checks, inputs, propagation_checks

AREA = Area(
    "placement",
    checks=(
        propagation_checks.not_propagated,
        propagation_checks.jsonpatch_overrides,
        propagation_checks.unclassified,
        propagation_checks.unread_links,
        fit_checks.no_node_matches,
        fit_checks.operator_pending,
        fit_checks.helper_pods_pending,
        fit_checks.pods_misplaced,
        fit_checks.rollout_incomplete,
        fit_checks.vms_orphaned,
        drift_checks.label_drift,
        drift_checks.hco_drift,
        drift_checks.subscription_drift,
    ),
    findings=findings.ALL,
    inputs=(
        inputs.DESIRED,
        inputs.INSTALLATION,
        inputs.COMPONENTS,
        inputs.VMS,
        inputs.IMPORTERS,
        inputs.PLANS,
        inputs.POOLS,
    ),
    kinds=(
        kinds.HYPERCONVERGED,
        kinds.SUBSCRIPTION,
        kinds.INSTALL_PLAN,
        *(operand.kind for operand in kinds.OPERANDS),
        DEPLOYMENT,
        DAEMON_SET,
        VIRTUAL_MACHINE_INSTANCE,
        MACHINE_CONFIG_POOL,
    ),
    captures=(inputs.RULED_FILES,),
)
