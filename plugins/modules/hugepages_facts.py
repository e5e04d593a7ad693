#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: hugepages_facts
short_description: Read a node's hugepages of every size, its command line and its kernel release
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Reads the per-size counters in sysfs, since C(/proc/meminfo) counts the default size only.
  - O(root) may also be a partial capture, or a packed one such as the C(sysinfo.tgz) of a must-gather.
    What the capture lacks is null.
extends_documentation_fragment:
  - nodecare.core.common.reads
  - nodecare.core.common.root
"""

EXAMPLES = r"""
- name: Read the hugepages
  nodecare.core.hugepages_facts:

- name: Show what the kernel made of its command line
  ansible.builtin.debug:
    msg: "{{ nodecare_hugepages.cmdline | nodecare.core.hugepages_layout(kernel=nodecare_hugepages.kernel) }}"
"""

RETURN = r"""
ansible_facts:
  description: The facts.
  returned: success
  type: dict
  contains:
    nodecare_hugepages:
      description: The node's hugepages.
      type: dict
      contains:
        cmdline:
          description: The command line that it booted with.
          type: str
        kernel:
          description: The kernel's release.
          type: str
        memory_manager_policy:
          description: The policy of the kubelet's memory manager, V(Static) or V(None). Null where it cannot be read.
          type: str
          version_added: 0.2.0
        default_size_kb:
          description: The default page size.
          type: int
        sizes:
          description:
            - Each size that the kernel offers, with C(size_kb), C(total), C(free), C(reserved) and C(surplus).
            - Its C(per_node) lists C(node), C(total), C(free) and C(surplus) for each NUMA node.
          type: list
          elements: dict
        complete:
          description: False for a capture without sysfs, which shows the default size at most.
          type: bool
        memory_kb:
          description: All memory, hugepages included.
          type: int
        available_kb:
          description: The memory that could be had without swapping.
          type: int
        next_cmdline:
          description: The arguments of the entry that boots next. Null where its files cannot be read.
          type: str
        boot_tool:
          description: What M(nodecare.core.node_kernel_arguments) would change that entry with, or null.
          type: str
        transparent:
          description: The modes C(enabled) and C(defrag) of transparent hugepages, and their C(used_kb).
          type: dict
"""

from ..module_utils._ansible.module import Module
from ..module_utils._areas.hugepages.modules.fact_modules import report_hugepages

MODULE = Module(report_hugepages, changes=False, options={"root": {"type": "path", "default": "/"}})


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
