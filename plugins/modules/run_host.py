#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: run_host
short_description: Refuse work on a host that is not its Node's machine
version_added: 0.3.0
author: nodecare contributors (!UNKNOWN)
description:
  - Compares the host with what its Node reports, and waits for the tasks that a killed run has left running there.
  - This is a step of the collection's roles, and not part of its public interface.
extends_documentation_fragment:
  - nodecare.core.common.changes
  - nodecare.core.common.root
options:
  machine:
    description: What the Node says of its machine. Without it, the host's boot id is only returned.
    type: dict
  earlier_work:
    description: Wait until no process has this value of E(NODECARE_WORK).
    type: str
  timeout:
    description: Seconds to wait for that.
    type: int
    default: 1800
  reboots:
    description: Also refuse if the kubelet may not start after a reboot.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Note the boot id
  nodecare.core.run_host:
"""

RETURN = r""" # """

from ..module_utils._ansible.module import Module
from ..module_utils._engine.modules.run_host import vet_host

MODULE = Module(
    vet_host,
    options={
        "machine": {"type": "dict"},
        "earlier_work": {"type": "str"},
        "timeout": {"type": "int", "default": 1800},
        "reboots": {"type": "bool", "default": False},
        "root": {"type": "path", "default": "/"},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
