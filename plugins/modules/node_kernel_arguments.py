#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_kernel_arguments
short_description: Make one node's boot entry hold kernel arguments, in order
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Repairs a node that lost arguments of its rendered config, which the Machine Config Operator never restores.
    To change a pool, use M(nodecare.core.pool_kernel_arguments).
  - Makes one C(rpm-ostree kargs) transaction and reads the entry back. It does not reboot.
  - Other values of a given key are removed, except for keys that add up, such as C(console). Hugepage arguments
    depend on each other, so giving one replaces them all.
  - It refuses to replace what the node needs to boot (C(boot-argument)) or what its rendered config holds
    (C(managed-by-mco)), pages that would starve it (C(too-little-memory)), and to extend an update that someone has
    staged (C(pending-deployment)).
extends_documentation_fragment:
  - nodecare.core.common.changes
  - nodecare.core.common.root
options:
  arguments:
    description: A list of the arguments, in order. A single string is split at spaces, never at commas.
    type: raw
    required: true
"""

EXAMPLES = r"""
- name: Put the lost hugepagesz back
  nodecare.core.node_kernel_arguments:
    arguments:
      - default_hugepagesz=1G
      - hugepagesz=1G
      - hugepages=40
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
"""

from ..module_utils._ansible.module import Module
from ..module_utils._areas.hugepages.modules.node_kernel_arguments import set_node_kernel_arguments

MODULE = Module(
    set_node_kernel_arguments,
    options={"arguments": {"type": "raw", "required": True}, "root": {"type": "path", "default": "/"}},
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
