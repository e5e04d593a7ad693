#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_resources
short_description: Remove resources that a Node advertises and no longer has
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Removes the resources from the capacity and the allocatable amounts in the Node's status.
  - Before Kubernetes 1.19, a stale hugepage size makes the API server reject the kubelet's reports.
  - It refuses to remove what running pods request (C(resource-in-use)) or what every pod needs (C(essential-resource)).
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
options:
  name:
    description: The Node.
    type: str
    required: true
  absent_resources:
    description: Resource names, such as V(hugepages-2Mi). With none, the Node is only read.
    type: list
    elements: str
    default: []
"""

EXAMPLES = r"""
- name: Let the kubelet register again
  nodecare.core.node_resources:
    name: infra3
    absent_resources: [hugepages-2Mi]
"""

RETURN = r"""
removed:
  description: The resources that were there.
  returned: success
  type: list
  elements: str
capacity:
  description: The Node's capacity afterwards.
  returned: success
  type: dict
needed_memory:
  description:
    - The bytes that the node's pods request and its kubelet reserves, for C(keep_memory) of
      M(nodecare.core.node_hugepages).
  returned: success
  type: int
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.hugepages.modules.node_resources import set_node_resources

MODULE = ClusterModule(
    set_node_resources,
    options={
        "name": {"type": "str", "required": True},
        "absent_resources": {"type": "list", "elements": "str", "default": []},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
