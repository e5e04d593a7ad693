#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_autoscaler
short_description: Turn the cluster autoscaler on, and set its limits
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Manages the ClusterAutoscaler C(default), the only one that the operator uses, and checks it as the operator
    would. An omitted option leaves its field alone, and a given list replaces the old one.
  - A new autoscaler does not remove nodes unless O(scale_down.enabled) says so.
  - A field that this release of OpenShift does not know fails the task before anything is written.
  - "Refusals: C(owned-by-gitops). docs/autoscaling.md describes it."
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
  - nodecare.core.common.manifests
  - nodecare.core.common.state
options:
  unset:
    description: Options to remove, by their dotted paths, such as V(resource_limits.max_nodes_total).
    type: list
    elements: str
    version_added: 0.3.0
  resource_limits:
    description: Limits for the whole cluster, the control plane and nodes that are not autoscaled included.
    type: dict
    suboptions:
      max_nodes_total:
        description: The most nodes. 0 means any number.
        type: int
        aliases: [maxNodesTotal]
      cores:
        description: The range of CPU cores.
        type: dict
        suboptions:
          min:
            description: Scale-down stops at this many cores. 0 for a new range.
            type: int
          max:
            description: Scale-up stops at this many cores. Required for a new range.
            type: int
      memory:
        description: The range of memory.
        type: dict
        suboptions:
          min:
            description: Scale-down stops at this many GiB. 0 for a new range.
            type: int
          max:
            description: Scale-up stops at this many GiB. Required for a new range.
            type: int
      gpus:
        description: A range for each type of GPU.
        type: list
        elements: dict
        suboptions:
          type:
            description: The value of the label C(cluster-api/accelerator) on the nodes that have it.
            type: str
            required: true
          min:
            description: Scale-down stops at this many. 0 if omitted.
            type: int
          max:
            description: Scale-up stops at this many.
            type: int
            required: true
  scale_down:
    description: When nodes are removed. Durations are written like V(90s), V(10m) or V(1h30m).
    type: dict
    suboptions:
      enabled:
        description: Whether nodes are removed at all.
        type: bool
      delay_after_add:
        description: How long to remove none after adding one.
        type: str
        aliases: [delayAfterAdd]
      delay_after_delete:
        description: How long to remove none after removing one.
        type: str
        aliases: [delayAfterDelete]
      delay_after_failure:
        description: How long to remove none after a removal failed.
        type: str
        aliases: [delayAfterFailure]
      unneeded_time:
        description: How long a node must be unneeded.
        type: str
        aliases: [unneededTime]
      utilization_threshold:
        description: The share of a node's resources in request below which it may go. Above 0 and below 1.
        type: str
        aliases: [utilizationThreshold]
      cordon_node_before_terminating:
        description: Whether a node is cordoned before it is removed.
        type: str
        choices: [Enabled, Disabled]
        aliases: [cordonNodeBeforeTerminating]
  scale_up:
    description: When nodes are added.
    type: dict
    suboptions:
      new_pod_scale_up_delay:
        description: How old a Pending pod must be to count.
        type: str
        aliases: [newPodScaleUpDelay]
  max_pod_grace_period:
    description: Seconds that a pod gets to stop when its node is removed.
    type: int
  max_node_provision_time:
    description: How long a new machine may take to become a node.
    type: str
  pod_priority_threshold:
    description: Pods of a lower priority cause no scale-up.
    type: int
  balance_similar_node_groups:
    description: Whether sets that are alike are kept the same size.
    type: bool
  balancing_ignored_labels:
    description: Labels in which sets may differ and still be alike.
    type: list
    elements: str
  ignore_daemonsets_utilization:
    description: Whether DaemonSet pods are left out of a node's utilization.
    type: bool
  skip_nodes_with_local_storage:
    description: Whether a pod with an emptyDir or hostPath volume keeps its node.
    type: bool
  log_verbosity:
    description: The autoscaler's log level. From 4 up it says why it skips a group.
    type: int
  expanders:
    description: How a group is chosen among several that fit, in order. From OpenShift 4.16.
    type: list
    elements: str
    choices: [LeastWaste, Priority, Random]
  enforce_node_group_min_size:
    description: Whether the autoscaler raises a set that is below its minimum. From OpenShift 4.23.
    type: str
    choices: [Enabled, Disabled]
  startup_taints:
    description: The keys of taints that a node has only while it starts.
    type: list
    elements: str
  state:
    description: With V(absent), all autoscaling stops, and every set keeps its size.
    type: str
    choices: [present, absent]
    default: present
"""

EXAMPLES = r"""
- name: Allow up to 40 nodes
  nodecare.core.cluster_autoscaler:
    resource_limits:
      max_nodes_total: 40

- name: Remove nodes that have been idle for 20 minutes
  nodecare.core.cluster_autoscaler:
    scale_down:
      enabled: true
      unneeded_time: 20m
"""

RETURN = r"""
scale_down_enabled:
  description: Whether the autoscaler removes nodes.
  returned: when O(state=present)
  type: bool
exposure:
  description:
    - For each C(machine_set) that the autoscaler sees, what its bounds allow.
    - C(may_add) and C(may_remove) count machines, and C(candidates) names those that it would choose from.
  returned: when O(state=present)
  type: list
  elements: dict
manifests:
  description: The ClusterAutoscaler, to commit to Git.
  returned: when O(state=present)
  type: list
  elements: dict
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.autoscaling.model.settings import OPTIONS, UNSET_OPTION
from ..module_utils._areas.autoscaling.modules.cluster_autoscaler import set_cluster_autoscaler

MODULE = ClusterModule(
    set_cluster_autoscaler,
    declarative=True,
    governed=True,
    options={
        **OPTIONS,
        **UNSET_OPTION,
        "state": {"type": "str", "choices": ["present", "absent"], "default": "present"},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
