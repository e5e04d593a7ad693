#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: numa_facts
short_description: Read a node's NUMA layout and how fragmented its memory is
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Lists every NUMA node, including those without memory or without CPUs.
  - O(root) may also be a partial capture, or a packed one such as the C(sysinfo.tgz) of a must-gather.
    What the capture lacks is null or empty.
extends_documentation_fragment:
  - nodecare.core.common.reads
  - nodecare.core.common.root
"""

EXAMPLES = r"""
- name: Read the NUMA layout
  nodecare.core.numa_facts:

- name: Show the NUMA nodes that have memory
  ansible.builtin.debug:
    msg: "{{ nodecare_numa.nodes | selectattr('memory_kb') | map(attribute='node') }}"
"""

RETURN = r"""
ansible_facts:
  description: The facts.
  returned: success
  type: dict
  contains:
    nodecare_numa:
      description: Its one key, C(nodes), lists the NUMA nodes, each with these fields.
      type: dict
      contains:
        node:
          description: Its number.
          type: int
        cpus:
          description: Its CPUs.
          type: list
          elements: int
        memory_kb:
          description: Its memory, which is 0 for a memoryless node.
          type: int
        free_kb:
          description: Its free memory.
          type: int
        distances:
          description: Its distance to each NUMA node.
          type: list
          elements: int
        free_blocks:
          description: The number of free blocks of each order, from C(/proc/buddyinfo).
          type: list
          elements: int
        fragmentation:
          description: The share of its free memory, from 0 to 1, that is in blocks of fewer than 512 base pages.
          type: float
"""

from ..module_utils._ansible.module import Module
from ..module_utils._areas.hugepages.modules.fact_modules import report_numa

MODULE = Module(report_numa, changes=False, options={"root": {"type": "path", "default": "/"}})


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
