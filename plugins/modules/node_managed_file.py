#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_managed_file
short_description: Restore a file from the node's rendered MachineConfig
version_added: 0.2.0
author: nodecare contributors (!UNKNOWN)
description:
  - Gives a file, a systemd unit or a drop-in the content and mode that it has in the rendered config. The Machine
    Config Daemon then clears the node's Degraded state by itself, with no reboot.
  - The content comes from the daemon's own copy on the node, C(/etc/machine-config-daemon/currentconfig). It never
    leaves the node, and is in no result or diff.
  - The changed file is kept under C(/var/lib/nodecare/backups), readable by root alone. No service is restarted.
  - It refuses if the node's copy is not of the config O(config) (C(other-config)), and for the CA bundles that
    the daemon renews by itself (C(rotated-file)).
extends_documentation_fragment:
  - nodecare.core.common.changes
  - nodecare.core.common.root
options:
  path:
    description: The file, as the Node's reason annotation names it.
    type: str
    required: true
  config:
    description: The rendered config that the node is expected to have.
    type: str
"""

EXAMPLES = r"""
- name: Undo an edit of chrony's settings
  nodecare.core.node_managed_file:
    path: /etc/chrony.conf
  become: true
"""

RETURN = r"""
config:
  description: The rendered config on the node.
  returned: when it can be read
  type: str
backup:
  description: Where the changed file is kept.
  returned: when a file was replaced
  type: str
"""

from ..module_utils._ansible.module import Module
from ..module_utils._areas.health.modules.node_managed_file import restore_file

MODULE = Module(
    restore_file,
    options={
        "path": {"type": "str", "required": True},
        "config": {"type": "str"},
        "root": {"type": "path", "default": "/"},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
