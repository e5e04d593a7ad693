#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_drain
short_description: Drain nodes, holding their cordon until they are empty
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Decides a verdict for every pod before touching any, cordons, and evicts within the disruption budgets.
  - If the cordon is lifted, it is put back at once, and what landed meanwhile is evicted too.
  - It succeeds only when a final read shows the node cordoned and empty. DaemonSet and mirror pods stay.
  - It first makes the forecast of M(nodecare.core.drain_forecast_info), and refuses a blocker or an outage.
  - A pod that tolerates the cordon or names its node is evicted once. If it comes back, it is named and stays.
  - A control-plane node is always claimed with a Lease, so that no two runs have one out each.
  - Its refusals are C(single-node), C(control-plane-down), C(own-node), C(mco-releasing), C(unmanaged-pod),
    C(emptydir-data), C(vm-would-stop), C(vm-cannot-migrate), C(several-budgets), C(max-unavailable),
    C(mco-updating), C(drain-would-block), C(drain-would-cause-outage), C(surge-cannot-run),
    C(surge-would-be-reverted), C(surge-would-not-help), C(surge-without-probe) and C(denied-by-workload).
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
  - nodecare.core.common.limit
  - nodecare.core.common.per_node
options:
  name:
    description: One Node or a list. All are checked first, and then drained together.
    type: list
    elements: str
    required: true
  reason:
    description: Why, for whoever finds the cordon.
    type: str
  owner:
    description: Whom the cordon is recorded for. By default V(maintenance), which no repair lifts.
    type: str
  timeout:
    description: Seconds for the drain. The task then fails, naming what blocks it, and the nodes stay cordoned.
    type: int
    default: 600
  force:
    description: Also evict pods that no controller would replace. Nothing is ever force-deleted.
    type: bool
    default: false
  delete_emptydir_data:
    description: Also evict pods that have an emptyDir volume, whose data is lost.
    type: bool
    default: false
  stop_vms:
    description: Also evict virtual machines that will be shut down rather than migrated.
    type: bool
    default: false
  terminate_grace_period:
    description: Seconds that each pod gets to stop. By default, or if negative, its own. V(0) is taken as V(1).
    type: int
  skip_wait_for_delete_timeout:
    description:
      - Stop waiting for a pod that is still terminating this many seconds after its grace period.
      - For a node that is known to be off, where no kubelet will confirm that its pods have stopped.
    type: int
  pod_selectors:
    description: Evict only the pods that match all of these label selectors.
    type: list
    elements: str
    default: []
    aliases: [label_selectors]
  on_outage:
    description:
      - With V(refuse), a forecast of C(blocked) or C(outage) stops the task before its first write.
      - A workload's annotation C(nodecare.core/allow=outage) accepts an outage of that workload alone.
    type: str
    choices: [warn, refuse]
    default: refuse
    version_added: 0.2.0
  surge:
    description:
      - For a Deployment that has one replica, or whose budget can never open, add a replica, wait until it is
        available, evict, and restore the count. The minimum of its HPA or ScaledObject is raised meanwhile.
    type: bool
    default: false
    version_added: 0.2.0
  protect:
    description:
      - Keep the cluster autoscaler, MachineHealthChecks and NodeHealthChecks from deleting the nodes, until
        M(nodecare.core.node_cordon) uncordons them. A node in a Machine Config Operator update is refused.
    type: bool
    default: false
    version_added: 0.2.0
  wait_for_workloads:
    description: Then wait, up to O(timeout) again, until the evicted workloads have as many Ready pods as before.
    type: bool
    default: false
    version_added: 0.2.0
  wait_for_volumes:
    description: Then wait, up to O(timeout) again, until the volumes that no remaining pod uses have detached.
    type: bool
    default: false
    version_added: 0.2.0
"""

EXAMPLES = r"""
- name: Empty a node for maintenance
  nodecare.core.node_drain:
    name: worker-1
    reason: A DIMM is to be replaced
    delete_emptydir_data: true
    timeout: 900
"""

RETURN = r"""
pods:
  description: Every pod that was on the nodes, or landed there.
  returned: always
  type: list
  elements: dict
  contains:
    namespace:
      description: Its namespace.
      type: str
    name:
      description: Its name.
      type: str
    uid:
      description: Its UID.
      type: str
    node:
      description: Its node.
      type: str
    verdict:
      description: V(evict), V(keep), V(refuse), or V(wait) for a pod that was already terminating.
      type: str
    reason:
      description: Why.
      type: str
    gone:
      description: Whether it has left the node.
      type: bool
nodes:
  description: What became of each node.
  returned: always
  type: list
  elements: dict
  version_added: 0.2.0
  contains:
    name:
      description: The Node.
      type: str
    state:
      description:
        - V(drained), V(partial) where O(pod_selectors) left pods on it, V(failed) where it is cordoned and not empty,
          or V(untouched).
      type: str
    pods_evicted:
      description: How many pods left it.
      type: int
    pods_left:
      description: How many are still on it, apart from those that stay in any drain.
      type: int
workloads:
  description: Who would be down, interrupted or reduced, as M(nodecare.core.drain_forecast_info) returns it.
  returned: once the drain has been forecast
  type: list
  elements: dict
  version_added: 0.3.0
not_checked:
  description: What the forecast could not check of the replacements.
  returned: if there is any
  type: str
  version_added: 0.3.0
forecast:
  description: For each node, what M(nodecare.core.drain_forecast_info) returns in C(nodes), from before the drain.
  returned: always
  type: list
  elements: dict
  version_added: 0.2.0
stranded:
  description: As namespace/name, each evicted pod whose replacement has no node. In check mode, as forecast.
  returned: always
  type: list
  elements: str
  version_added: 0.2.0
recordon_count:
  description: How often a lifted cordon was put back.
  returned: always
  type: int
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.drain.modules.node_drain import drain_nodes
from ..module_utils._domain.disruption.options import NODE_OPTIONS

MODULE = ClusterModule(
    drain_nodes,
    options={
        "name": {"type": "list", "elements": "str", "required": True},
        "owner": {"type": "str"},
        "per_node": {"type": "dict"},
        **NODE_OPTIONS,
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
