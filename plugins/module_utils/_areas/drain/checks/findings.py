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
    "Pods cannot leave a node that is being drained or removed, or the Machine Config Operator's drain has outlasted "
    "its time. On a node that is only known to be cordoned, it is a warning. "
    "It is only a note while a young drain waits for a budget that can still open.",
    "The evidence names each pod and what holds it. Fix that: nodecare bypasses no budget and force-deletes no pod.",
)
NODE_DEGRADED = FindingType(
    "drain-node-degraded",
    "error",
    "The Machine Config Operator has marked a node Degraded or Unreconcilable, and no other finding explains why.",
    "Start from the reason in the evidence, then read the log of the node's machine-config-daemon.",
)
NODE_STRANDED = FindingType(
    "drain-node-stranded",
    "error",
    "A node failed on a config after its drain, and its pool has moved on to another. The Machine Config Operator "
    "never picks a cordoned node, so it stays set to the failed one.",
    "`fix_drains` points it at the pool's config, with the consent `reboot`.",
)
NODE_STUCK = FindingType(
    "drain-node-stuck",
    "error",
    "A node's update has not moved for far longer than its step takes, and the node reports no error.",
    "Look at the node's machine-config-daemon, or at the controller where the evidence says that it owes an answer.",
)
POOL_CONFLICT = FindingType(
    "drain-pool-conflict",
    "error",
    "Two custom pools select a node, so it is never updated. It is a warning where a custom pool selects a master, "
    "which then ignores that pool's configs and fires MCCPoolAlert.",
    "Remove a label from the node, or narrow a pool's nodeSelector. A node that changes pools reboots.",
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
    "A pool has nodes to update and can take none, because nodes that are cordoned or unhealthy use up its "
    "maxUnavailable, or are the only ones left. Or it has taken none for an hour, as when its image is never built.",
    "Bring the named nodes back, or fix the build or the controller. nodecare lifts nobody else's cordon.",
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
    "If the work is done, run `release_nodes` for the node. The cordon is lifted only when you ask.",
)
MAINTENANCE_CORDON = FindingType(
    "drain-maintenance-cordon",
    "info",
    "nodecare cordoned the node for maintenance. The work may be under way, or its run failed or was stopped.",
    "Run the drain again to finish it, or `release_nodes` to give the node back. Until then, the cordon stays.",
)
CORDON_LIFTED = FindingType(
    "drain-cordon-lifted",
    "warning",
    "Something else has lifted a cordon that nodecare set for maintenance within the last day.",
    "If the work is not done, drain the node again. Otherwise run `release_nodes`, which removes the record.",
)
OPT_OUT_LEFT = FindingType(
    "drain-opt-out-left",
    "warning",
    "nodecare kept the autoscaler and the health checks away from a node, and that has outlived the node's cordon.",
    "Run `release_nodes` for the node. It removes only what nodecare set.",
)
REPLICA_LEFT = FindingType(
    "drain-replica-left",
    "warning",
    "A Deployment has an extra replica for a drain that no longer runs. It is a note while that drain may still run.",
    "Run the drain again, or `release_nodes` for the node. Both restore the count.",
)
CAMPAIGN = FindingType(
    "drain-campaign",
    "warning",
    "A campaign of `maintain` has stopped with nodes half done. It is a note while the campaign is under way.",
    "Run `maintain` again with the same name, or give up with `release_nodes`.",
)
WENT_AHEAD = FindingType(
    "drain-went-ahead",
    "warning",
    "A drain of this run went ahead in spite of a risk or a harm: an accepted outage, a stranded replacement, a pod "
    "that came back or was not waited for, or a refusal that was overridden. Only that run's report has it.",
    "Check that the workloads that it names are serving.",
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
    "Wait. After 10 minutes with pods that nothing evicts, or an hour in all, it becomes `drain-blocked`.",
)
POOL_UPDATING = FindingType(
    "drain-pool-updating",
    "info",
    "A pool is rolling out a config.",
    "Wait. After an hour without progress, it becomes an error.",
)
BAD_RECORD = FindingType(
    "drain-bad-record",
    "warning",
    "An annotation in which nodecare keeps a record holds something that this version cannot have written. Nothing in "
    "it is used, so what it stands for is not undone. Only maintain stops at one, if it is its own campaign's.",
    "Find out who changed it, undo by hand what it stood for, and remove it.",
)
