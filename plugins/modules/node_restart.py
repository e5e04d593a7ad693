#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_restart
short_description: Restart a node's kubelet, or the machine
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Hands the restart to a systemd timer and returns, so it happens even where it cuts the connection, as it does
    through a debug pod.
  - It neither drains the node nor waits. Use M(nodecare.core.node_drain) before a reboot, and
    M(nodecare.core.node_wait) afterwards.
  - It refuses if the kubelet would not accept the state file of its memory manager (C(static-memory-manager)) or its
    CPU manager (C(cpu-manager-state)) afterwards. Under the Static memory manager that goes for any reboot, unless the
    file is removed at boot, as on OpenShift.
extends_documentation_fragment:
  - nodecare.core.common.changes
  - nodecare.core.common.root
attributes:
  idempotent:
    description: Every run restarts, unless O(only_in_boot) is given.
    support: none
options:
  target:
    description: What to restart. Running containers outlive a restart of the kubelet.
    type: str
    choices: [kubelet, machine]
    required: true
  service:
    description: The systemd unit that runs the kubelet.
    type: str
    default: kubelet
  delay:
    description: Seconds until the restart, in which this task's reply gets out.
    type: int
    default: 2
  only_in_boot:
    description: Do nothing unless the machine's boot id is this one. A repeated run then never reboots it twice.
    type: str
    version_added: 0.2.0
"""

EXAMPLES = r"""
- name: Restart the kubelet, so that it sees new hugepages
  nodecare.core.node_restart:
    target: kubelet
"""

RETURN = r"""
boot_id:
  description: The id of the boot before the restart, for the C(previous_boot_id) of M(nodecare.core.node_wait).
  returned: success
  type: str
"""

from ..module_utils._ansible.module import Module
from ..module_utils._engine.modules.node_restart import restart

MODULE = Module(
    restart,
    options={
        "target": {"type": "str", "choices": ["kubelet", "machine"], "required": True},
        "service": {"type": "str", "default": "kubelet"},
        "delay": {"type": "int", "default": 2},
        "only_in_boot": {"type": "str"},
        "root": {"type": "path", "default": "/"},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
