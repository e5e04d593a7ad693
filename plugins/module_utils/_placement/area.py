"""The placement area's registry."""

from __future__ import annotations

from .._checks import Area
from .._kube.kinds import DAEMON_SET, DEPLOYMENT, VIRTUAL_MACHINE_INSTANCE
from .._machine_config.pools import MACHINE_CONFIG_POOL
from . import drift, findings, fit, inputs, kinds, propagation

AREA = Area(
    "placement",
    checks=(
        propagation.not_propagated,
        propagation.jsonpatch_overrides,
        propagation.unclassified,
        propagation.unread_links,
        fit.no_node_matches,
        fit.operator_pending,
        fit.helper_pods_pending,
        fit.pods_misplaced,
        fit.rollout_incomplete,
        fit.vms_orphaned,
        drift.label_drift,
        drift.hco_drift,
        drift.subscription_drift,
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
