"""What a forecast can find."""

from __future__ import annotations

from ...._model.findings import FindingType

BLOCKED = FindingType(
    "forecast-blocked",
    "error",
    "A drain could not end: a pod cannot be evicted, or cannot stop.",
    "Make the change that the finding names, before the drain or the upgrade begins.",
)
OUTAGE = FindingType(
    "forecast-outage",
    "error",
    "A drain would end, and leave a replacement with no node, or destroy work such as a Job with no retry left. "
    "Or the replacement would not be made, admitted or started.",
    "Add capacity, relax the pod's requirements, drain fewer nodes together, or wait for the Job.",
)
POOL_HELD = FindingType(
    "forecast-pool-held",
    "error",
    "An upgrade would not get through a pool, as it is paused or degraded, or has nodes that are out of service.",
    "Unpause or fix the pool, or bring those nodes back.",
)
TIGHT = FindingType(
    "forecast-tight",
    "warning",
    "The replacements find nodes only in some orders, by preempting other pods, or if the autoscaler adds a node. "
    "Or a pod comes straight back to the drained node.",
    "Add capacity before the drain, or drain with `nodecare_wait_for_workloads` and watch the result.",
)
UNKNOWN = FindingType(
    "forecast-unknown",
    "warning",
    "The result depends on something that is not modelled or could not be read. "
    "It is only a note where a rollout or an operator is expected to open a budget by itself.",
    "The evidence says what is missing. Supply it, or check that pod by hand.",
)
ACCEPTED_LOSS = FindingType(
    "forecast-accepted-loss",
    "info",
    "A drain would end a pod that nothing replaces, or shut a VM down, as `force` or `stop_vms` allows. "
    "An upgrade does both unasked, so there a VM that it would shut down is a warning.",
    "Start it again afterwards, if it is still needed.",
)
MIGRATIONS = FindingType(
    "forecast-migrations",
    "info",
    "Where a node's VMs could migrate, and about how long that takes. It is a warning if the drain has less time.",
    "Set the drain's timeout well above the estimate. A busy VM takes longer, as it changes pages that were copied.",
)
