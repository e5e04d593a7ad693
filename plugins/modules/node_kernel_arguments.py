#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_kernel_arguments
short_description: Make one node's boot entry hold kernel arguments, in order
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Sets the arguments of a node that has no Machine Config Operator, or repairs one that lost arguments of its
    rendered config, which that operator never restores. To change a pool, use M(nodecare.core.pool_kernel_arguments).
  - Uses C(rpm-ostree kargs), C(bootc loader-entries), C(grubby), or a file in C(/etc/default/grub.d) and
    C(update-grub). It reads the entry back, and takes the change back if that is not as predicted. It does not reboot.
  - Other values of a given key are removed, except for keys that add up, such as C(console). Hugepage arguments
    depend on each other, so giving one replaces them all.
  - Its refusals are C(boot-argument), C(managed-by-mco), C(too-little-memory), C(pending-deployment),
    C(count-overridden), C(argument-ignored), C(cpu-list), C(owned-by-tuned), C(image-argument) and
    C(static-memory-manager).
extends_documentation_fragment:
  - nodecare.core.common.changes
  - nodecare.core.common.root
options:
  arguments:
    description:
      - A list of the arguments, in order. A single string is split at spaces, never at commas.
      - Required unless O(hugepages) is given.
    type: raw
  hugepages:
    description: Hugepages, which are written after O(arguments) in the one order that every kernel reads alike.
    type: dict
    version_added: 0.2.0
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
  reset_memory_manager:
    description:
      - Under the Static memory manager, have the kubelet's C(memory_manager_state) removed at each boot, as OpenShift
        does. Without that, the kubelet does not start after a boot with other pages.
      - It writes C(/etc/tmpfiles.d/nodecare-memory-manager.conf).
    type: bool
    default: false
    version_added: 0.2.0
"""

EXAMPLES = r"""
- name: Put the lost hugepagesz back
  nodecare.core.node_kernel_arguments:
    arguments:
      - default_hugepagesz=1G
      - hugepagesz=1G
      - hugepages=40

- name: Give a Debian node 16 pages of 1 GiB at its next boot
  nodecare.core.node_kernel_arguments:
    hugepages:
      pages:
        - size: 1G
          count: 16
  become: true
"""

RETURN = r"""
reboot_required:
  description: Whether the running kernel lacks the arguments. It stays true until the reboot.
  returned: success
  type: bool
arguments:
  description: The whole boot entry.
  returned: success
  type: list
  elements: str
hugepages:
  description: What the kernel will make of that entry, as P(nodecare.core.hugepages_layout#filter) gives it.
  returned: success
  type: dict
  version_added: 0.2.0
boot_tool:
  description: One of V(rpm-ostree), V(bootc), V(grubby) and V(update-grub).
  returned: when the entry could be read
  type: str
  version_added: 0.2.0
"""

from ..module_utils._ansible.module import Module
from ..module_utils._areas.hugepages.model.wanted_pages import HUGEPAGES_OPTION
from ..module_utils._areas.hugepages.modules.node_kernel_arguments import set_node_kernel_arguments

MODULE = Module(
    set_node_kernel_arguments,
    options={
        "arguments": {"type": "raw"},
        "hugepages": HUGEPAGES_OPTION,
        "reset_memory_manager": {"type": "bool", "default": False},
        "root": {"type": "path", "default": "/"},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
