#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_wait
short_description: Wait until a Node is Ready, rebooted, or has a given capacity
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Watches one Node until it is Ready and all that is asked for holds. When the time is up, it fails and says what
    was outstanding.
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.reads
attributes:
  check_mode:
    description: Reads the Node once and does not wait, since the restart to wait for has not happened.
    support: full
options:
  name:
    description: The Node's name.
    type: str
    required: true
  previous_boot_id:
    description: Wait for a boot id other than this, as M(nodecare.core.node_restart) returns it.
    type: str
  previous_boot_ids:
    description: Wait for a boot id that is none of these.
    type: list
    elements: str
    default: []
    version_added: 0.2.0
  min_allocatable:
    description: Quantities that the Node must have allocatable, by resource.
    type: dict
    version_added: 0.2.0
  daemon_sets:
    description: DaemonSets, as namespace/name, that must have a Ready pod on the Node.
    type: list
    elements: str
    default: []
    version_added: 0.2.0
  capacity:
    description: Quantities that the Node's capacity must equal, by resource. An absent resource counts as 0.
    type: dict
  min_capacity:
    description: Quantities that the Node's capacity must reach, by resource.
    type: dict
  not_degraded:
    description: Also wait until the Machine Config Daemon no longer calls the node Degraded or Unreconcilable.
    type: bool
    default: false
    version_added: 0.2.0
  timeout:
    description: Seconds to wait.
    type: int
    default: 600
"""

EXAMPLES = r"""
- name: Wait until the kubelet reports the pages
  nodecare.core.node_wait:
    name: infra3
    capacity:
      hugepages-1Gi: 40Gi
    timeout: 180
"""

RETURN = r"""
boot_id:
  description: The Node's boot id, as last seen.
  returned: when the Node exists
  type: str
capacity:
  description: The Node's capacity, as last seen.
  returned: when the Node exists
  type: dict
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._engine.modules.node_wait import wait_for_node

MODULE = ClusterModule(
    wait_for_node,
    changes=False,
    options={
        "name": {"type": "str", "required": True},
        "previous_boot_id": {"type": "str"},
        "previous_boot_ids": {"type": "list", "elements": "str", "default": []},
        "min_allocatable": {"type": "dict"},
        "daemon_sets": {"type": "list", "elements": "str", "default": []},
        "capacity": {"type": "dict"},
        "min_capacity": {"type": "dict"},
        "not_degraded": {"type": "bool", "default": False},
        "timeout": {"type": "int", "default": 600},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
