#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: pool_kernel_arguments
short_description: Set the kernel arguments or hugepages of a pool, and watch the rollout
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Manages the C(kernelArguments) of one MachineConfig and keeps its other fields. Any change to that list reboots
    every pool that selects the config, so one that already means the same is not rewritten.
  - Before writing, it predicts each pool's merged command line and what the nodes' kernels will make of it.
  - It refuses pages with which the pool's pods would no longer fit (C(workloads-do-not-fit), C(pages-in-use)), and CPU
    lists that the nodes do not have (C(cpu-list), C(cpu-conflict)).
  - For a pool with a PerformanceProfile, use M(nodecare.core.performance_profile).
  - If an updated node comes back without its pages, the pool is paused and the task fails. A rerun reattaches to the
    rollout.
  - Its refusals are C(too-little-memory), C(count-overridden), C(argument-ignored), C(mixed-sizes),
    C(owned-by-operator), C(owned-by-gitops), C(no-pool), C(other-pool), C(empty-pool), C(pending-changes),
    C(argument-overridden), C(render-blocked), C(pool-paused), C(pool-degraded) and C(pool-stalled).
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
  - nodecare.core.common.manifests
  - nodecare.core.common.state
options:
  name:
    description: The MachineConfig. By default C(50-POOL-kernel-arguments).
    type: str
  pool:
    description: The config's role label, which is normally the name of a pool. Required for O(state=present).
    type: str
  arguments:
    description:
      - A list of the config's arguments, in order. A single string is never split at commas.
      - What is not named stays, be it the config's pages or its other arguments. An empty list removes the latter.
      - An argument or a page count that the pool already gets from another config is not written again.
    type: raw
  replaces:
    description: Configs that the same run removes afterwards, as when one is renamed. Their arguments are disregarded.
    type: list
    elements: str
    version_added: 0.3.0
  hugepages:
    description:
      - Hugepages, which are written in the one order that every kernel reads alike.
      - An empty O(hugepages.pages) removes them.
    type: dict
    suboptions:
      default_size:
        description: The default page size, with a unit.
        type: str
      pages:
        description: The pages of each size.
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
            description: The NUMA node that gets them. This needs RHEL 9 or Linux 5.16.
            type: int
            version_added: 0.2.0
  state:
    description: V(absent) removes the arguments, and the config too if it holds nothing else.
    type: str
    choices: [present, absent]
    default: present
  wait:
    description: Wait until every node has the arguments. A paused, degraded or stalled pool is then refused.
    type: bool
    default: true
  timeout:
    description: Seconds that the rollout may go without progress.
    type: int
    default: 3600
"""

EXAMPLES = r"""
- name: Give each node of the pool 48 pages of 1 GiB
  nodecare.core.pool_kernel_arguments:
    name: 05-worker-hp-kernelarg-hugepage-1g
    pool: worker-hp
    hugepages:
      default_size: 1G
      pages:
        - size: 1G
          count: 48

- name: Turn on the IOMMU
  nodecare.core.pool_kernel_arguments:
    name: 50-worker-hp-iommu
    pool: worker-hp
    arguments:
      - intel_iommu=on
      - iommu=pt
"""

RETURN = r"""
reboots:
  description: The nodes that this change reboots. Empty if nothing is written.
  returned: when the cluster could be read
  type: list
  elements: str
kernel_arguments:
  description: The config's arguments.
  returned: when the options are valid
  type: list
  elements: str
pools:
  description: Each pool that selects the config, with its C(name), merged C(kernel_arguments) and their C(hugepages).
  returned: when the options are valid
  type: list
  elements: dict
paused_pools:
  description: The pools that were paused because a node came back without its pages.
  returned: when that happened
  type: list
  elements: str
already_picked:
  description: Other nodes that the operator had picked before the pause, and that still get the change.
  returned: when an updated node fails its check and pools are paused
  type: list
  elements: str
  version_added: 0.2.0
manifests:
  description: The MachineConfig, with only the fields that this module manages, to commit to Git.
  returned: unless the config is removed
  type: list
  elements: dict
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.hugepages.model.wanted_pages import HUGEPAGES_OPTION
from ..module_utils._areas.hugepages.modules.pool_kernel_arguments import set_pool_kernel_arguments

MODULE = ClusterModule(
    set_pool_kernel_arguments,
    declarative=True,
    governed=True,
    options={
        "name": {"type": "str"},
        "pool": {"type": "str"},
        "arguments": {"type": "raw"},
        "replaces": {"type": "list", "elements": "str"},
        "hugepages": HUGEPAGES_OPTION,
        "state": {"type": "str", "choices": ["present", "absent"], "default": "present"},
        "wait": {"type": "bool", "default": True},
        "timeout": {"type": "int", "default": 3600},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
