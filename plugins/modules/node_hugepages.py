#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_hugepages
short_description: Allocate hugepages on a running node, all or nothing
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - The kernel reports success for a partial allocation. So this reads the counters back, compacts memory and tries
    again, and in the end restores the old counts and fails.
  - The pages last until the next boot, and the kubelet sees them only after M(nodecare.core.node_restart).
  - It refuses to go below the pages in use (C(pages-in-use)), and to starve the node (C(too-little-memory)).
  - It refuses if the policy of the kubelet's memory manager cannot be read (C(memory-policy-unknown)).
  - Under the memory manager's Static policy, it refuses any counts but those that the kubelet has recorded
    (C(static-memory-manager)).
extends_documentation_fragment:
  - nodecare.core.common.changes
  - nodecare.core.common.root
options:
  size:
    description: The page size, with a unit, such as V(1G), V(1Gi), V(1024M) or V(2048kB).
    type: str
    required: true
  count:
    description: The pages that the node is to have in all. They are spread over the NUMA nodes that have memory.
    type: int
  per_node:
    description:
      - The pages for each NUMA node, as a mapping from its number to the count, or a list of C(node) and C(count).
      - NUMA nodes that are left out keep what they have.
    type: raw
  keep_memory:
    description:
      - Memory that must stay outside hugepages, as a Kubernetes quantity.
      - M(nodecare.core.node_resources) returns what the node's pods request and its kubelet reserves.
    type: str
    default: "0"
"""

EXAMPLES = r"""
- name: Spread 40 pages over the NUMA nodes
  nodecare.core.node_hugepages:
    size: 1G
    count: 40

- name: Put pages next to the network card, and leave 64 GiB for pods
  nodecare.core.node_hugepages:
    size: 1Gi
    per_node: {0: 16, 1: 4}
    keep_memory: 64Gi
"""

RETURN = r"""
size_kb:
  description: The page size.
  returned: when the options are valid
  type: int
total:
  description: The pages that the node now has or, in check mode, would have.
  returned: when the options are valid
  type: int
per_node:
  description: The same for each NUMA node, as C(node) and C(total).
  returned: when the options are valid
  type: list
  elements: dict
persistent:
  description: Whether the command line that the node booted with gives that many pages too.
  returned: success
  type: bool
"""

from ..module_utils._ansible.module import Module
from ..module_utils._areas.hugepages.modules.node_hugepages import set_node_hugepages

MODULE = Module(
    set_node_hugepages,
    options={
        "size": {"type": "str", "required": True},
        "count": {"type": "int"},
        "per_node": {"type": "raw"},
        "keep_memory": {"type": "str", "default": "0"},
        "root": {"type": "path", "default": "/"},
    },
    rules={"mutually_exclusive": [("count", "per_node")]},
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
