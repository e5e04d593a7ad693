#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: numa_facts
short_description: Read a node's NUMA layout, and what its kubelet has booked there
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Lists every NUMA node, including those without memory or without CPUs.
  - Warns if a state file of the kubelet's CPU or memory manager no longer matches the machine, since the kubelet will
    then fail at its next start. Only root can read those files.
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
      description:
        - C(kubelet) has C(cpu_policy), C(cpu_policy_options), C(reserved_cpus), C(memory_policy), C(topology_policy)
          and C(topology_scope). A policy that cannot be read is null.
        - C(stale_state) lists each state C(file) that the kubelet would not accept at its next start, with the
          C(differences).
        - C(network_devices) lists the C(name) and NUMA C(node) of each network device that has hardware behind it.
        - C(threads_per_core) is the number of CPUs of one core.
        - C(nodes) lists the NUMA nodes, each with the fields below.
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
          description: The share of its free memory, from 0 to 1, in blocks of fewer than 512 base pages.
          type: float
        booked_cpus:
          description: The CPUs that containers have for themselves. Null unless the CPU manager is static.
          type: list
          elements: int
        bookings:
          description: The Static memory manager's C(resource), C(total_kb), C(booked_kb) and C(free_kb).
          type: list
          elements: dict
        booked_with:
          description: The other NUMA nodes that its memory bookings span.
          type: list
          elements: int
"""

from ..module_utils._ansible.module import Module
from ..module_utils._areas.hugepages.modules.fact_modules import report_numa

MODULE = Module(report_numa, changes=False, options={"root": {"type": "path", "default": "/"}})


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
