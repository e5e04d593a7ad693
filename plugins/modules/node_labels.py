#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_labels
short_description: Label nodes, and say which of them that reboots
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Sets or removes the given labels on the named nodes, and leaves their other labels alone.
  - A label that moves a node to another MachineConfigPool makes the Machine Config Operator drain and reboot it.
    Check mode says so beforehand.
  - "Refusals: C(no-pool), C(orphans-vms), C(vms-unknown) and C(owned-by-gitops). docs/placement.md describes them."
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
  - nodecare.core.common.manifests
  - nodecare.core.common.state
options:
  name:
    description: The Nodes, by their exact names.
    type: list
    elements: str
    required: true
  labels:
    description: The labels. Write an empty value as V(""). With O(state=absent), only the keys count.
    type: dict
    required: true
  state:
    description: Whether the nodes have the labels.
    type: str
    choices: [present, absent]
    default: present
  wait:
    description: Wait until the nodes that change pool are on their new pool's config.
    type: bool
    default: true
  timeout:
    description: Seconds that the rollout may go without progress.
    type: int
    default: 3600
"""

EXAMPLES = r"""
- name: Make a worker an infra node
  nodecare.core.node_labels:
    name: virt-worker-1
    labels:
      node-role.kubernetes.io/infra: ""
"""

RETURN = r"""
reboots:
  description: The nodes that reboot for their new pool.
  returned: when the nodes exist
  type: list
  elements: str
pool_changes:
  description: For each C(node) that changes pool, the pool that it goes C(from) and C(to).
  returned: when the nodes exist
  type: list
  elements: dict
manifests:
  description: Each Node with only these labels, for a server-side apply.
  returned: when O(state=present)
  type: list
  elements: dict
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.placement.modules.node_labels import set_node_labels

MODULE = ClusterModule(
    set_node_labels,
    declarative=True,
    governed=True,
    options={
        "name": {"type": "list", "elements": "str", "required": True},
        "labels": {"type": "dict", "required": True},
        "state": {"type": "str", "choices": ["present", "absent"], "default": "present"},
        "wait": {"type": "bool", "default": True},
        "timeout": {"type": "int", "default": 3600},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
