"""What the drain checks can find."""

from __future__ import annotations

from ...._model.findings import FindingType

UNCORDONED = FindingType(
    "drain-uncordoned",
    "error",
    "The Machine Config Operator is draining a node, or has drained it, and the node is schedulable. "
    "New pods replace the evicted ones, so the drain never ends or the node reboots with pods on it.",
    "`fix_drains` puts the cordon back, and needs no consent. Only the audit log shows who lifted it. "
    "If it keeps happening, leave `cordon_guard` running.",
)
BLOCKED = FindingType(
    "drain-blocked",
    "error",
    "Pods cannot leave a node that the Machine Config Operator is draining. "
    "It is only a note while a young drain waits for a budget that can still open.",
    "The evidence names each pod and what holds it. Mend that: nodecare bypasses no budget and force-deletes no pod.",
)
NODE_DEGRADED = FindingType(
    "drain-node-degraded",
    "error",
    "The Machine Config Operator has marked a node Degraded or Unreconcilable, and no other finding explains why.",
    "Start from the reason in the evidence, then read the log of the node's machine-config-daemon.",
)
POOL_DEGRADED = FindingType(
    "drain-pool-degraded",
    "error",
    "A MachineConfigPool is Degraded, and none of its nodes is. Usually its configs cannot be rendered.",
    "Correct or delete the MachineConfig that the reason names.",
)
POOL_STALLED = FindingType(
    "drain-pool-stalled",
    "error",
    "A pool has nodes to update and can take none, because nodes that are cordoned or unwell use up its "
    "maxUnavailable, or are the only ones left.",
    "Bring the named nodes back. nodecare lifts no cordon that someone else set.",
)
POOL_PAUSED = FindingType(
    "drain-pool-paused",
    "warning",
    "A pool is paused while some of its nodes lack its current config.",
    "Unpause it when its nodes may reboot. nodecare never unpauses a pool by itself.",
)
OLD_CORDON = FindingType(
    "drain-old-cordon",
    "warning",
    "A cordon that nodecare set has stood for more than a day, or the update that it was restored for is over.",
    "If the work is done, run `release_nodes` for the node. The cordon is never lifted unasked.",
)
FOREIGN_CORDON = FindingType(
    "drain-foreign-cordon",
    "info",
    "Something other than nodecare or a Machine Config Operator update has cordoned a node.",
    "If nobody needs the cordon, have its owner lift it. A cordoned node is never updated.",
)
IN_PROGRESS = FindingType(
    "drain-in-progress",
    "info",
    "The Machine Config Operator is draining a node, and nothing that could be seen is in its way.",
    "Wait.",
)
POOL_UPDATING = FindingType("drain-pool-updating", "info", "A pool is rolling out a config.", "Wait.")

ALL = (
    UNCORDONED,
    BLOCKED,
    NODE_DEGRADED,
    POOL_DEGRADED,
    POOL_STALLED,
    POOL_PAUSED,
    OLD_CORDON,
    FOREIGN_CORDON,
    IN_PROGRESS,
    POOL_UPDATING,
)
