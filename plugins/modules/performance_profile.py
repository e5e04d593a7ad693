#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: performance_profile
short_description: Set the hugepages or additional kernel arguments of a PerformanceProfile, and watch the rollout
version_added: 0.2.0
author: nodecare contributors (!UNKNOWN)
description:
  - Edits C(spec.hugepages) and C(spec.additionalKernelArgs) of a profile that exists. Any change reboots its pool, so
    a profile that already means the same is left alone.
  - It first checks what the operator's webhook does not, namely the memory of each node and NUMA node, the requests
    of the pool's pods, CPU lists, and counts in other configs.
  - If both of the profile's MachineConfigs change, the pool is paused until both are rendered, so that each node
    reboots once.
  - If an updated node comes back without its pages, the pool is paused and the task fails. A rerun reattaches to the
    rollout.
  - Its refusals are C(profile-paused), C(profile-not-applied), C(owned-by-gitops), C(too-little-memory),
    C(no-numa-node), C(workloads-do-not-fit), C(pages-in-use), C(cpu-list), C(cpu-conflict), C(count-overridden),
    C(argument-ignored), C(argument-overridden), C(mixed-sizes), C(empty-pool), C(pending-changes), C(render-blocked),
    C(pool-paused), C(pool-degraded) and C(pool-stalled).
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
  - nodecare.core.common.manifests
  - nodecare.core.common.state
options:
  name:
    description: The PerformanceProfile. Give this or O(pool).
    type: str
  pool:
    description: The MachineConfigPool whose profile is meant.
    type: str
  hugepages:
    description: The profile's hugepages. If this is left out, they stay.
    type: dict
    suboptions:
      default_size:
        description: The default page size. If this is left out, it stays, or is the kernel's own.
        type: str
      pages:
        description: The whole list, which replaces the profile's. If this is left out, it stays.
        type: list
        elements: dict
        suboptions:
          size:
            description: The page size, with a unit, such as V(1G), V(1Gi), V(1024M) or V(2048kB).
            type: str
            required: true
          count:
            description: How many each node gets.
            type: int
            required: true
          node:
            description: The NUMA node that gets them. Without it, the kernel spreads them.
            type: int
  additional_arguments:
    description: The whole list of C(additionalKernelArgs). If this is left out, it stays.
    type: raw
  numa_facts:
    description:
      - By Node name, the fact C(nodecare_numa) of M(nodecare.core.numa_facts). One node of each kind is enough.
      - The API shows NUMA nodes only as a NodeResourceTopology. With neither, they are not checked before the rollout.
    type: dict
  wait:
    description: Wait until every node has the change. A paused, degraded or stalled pool is then refused.
    type: bool
    default: true
  timeout:
    description: Seconds that the rollout may go without progress.
    type: int
    default: 3600
"""

EXAMPLES = r"""
- name: Put 16 pages of 1 GiB on the NUMA node of the network card
  nodecare.core.performance_profile:
    pool: worker-cnf
    hugepages:
      default_size: 1G
      pages:
        - size: 1G
          count: 16
          node: 1
    numa_facts:
      cnf1: "{{ hostvars['cnf1'].nodecare_numa }}"
"""

RETURN = r"""
reboots:
  description: The nodes that this change reboots. Empty if nothing is written.
  returned: when the profile was found
  type: list
  elements: str
name:
  description: The PerformanceProfile.
  returned: when the profile was found
  type: str
pool:
  description: Its MachineConfigPool.
  returned: when the options are valid
  type: str
hugepages:
  description: Its C(spec.hugepages).
  returned: when the options are valid
  type: dict
kernel_arguments:
  description: The predicted arguments of the pool's nodes.
  returned: when the options are valid
  type: list
  elements: str
paused_pools:
  description: The pools that were paused because a node came back without its pages.
  returned: when that happened
  type: list
  elements: str
already_picked:
  description: Other nodes that the operator had picked before the pause, and that still get the change.
  returned: when that happened
  type: list
  elements: str
manifests:
  description: The whole PerformanceProfile, to commit to Git.
  returned: when the options are valid
  type: list
  elements: dict
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.hugepages.model.wanted_pages import HUGEPAGES_OPTION
from ..module_utils._areas.hugepages.modules.performance_profile import set_performance_profile

MODULE = ClusterModule(
    set_performance_profile,
    declarative=True,
    governed=True,
    options={
        "name": {"type": "str"},
        "pool": {"type": "str"},
        "hugepages": HUGEPAGES_OPTION,
        "additional_arguments": {"type": "raw"},
        "numa_facts": {"type": "dict"},
        "wait": {"type": "bool", "default": True},
        "timeout": {"type": "int", "default": 3600},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
