#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_cordon
short_description: Cordon nodes with an owner and a reason, or lift our own cordons
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - A cordon is recorded in the Node's annotation C(nodecare.core/cordon). Someone else's cordon is never taken over.
  - It refuses to lift a cordon that is not ours (C(foreign-cordon)), that the Machine Config Operator needs
    (C(mco-needs-cordon)), or that the cluster autoscaler needs (C(autoscaler-needs-cordon)).
  - It refuses to uncordon a node that a campaign is working on (C(node-at-work)), or where a task of a killed one may
    still run (C(task-may-run)).
  - It refuses to cordon a node that the Machine Config Operator is just releasing (C(mco-releasing)).
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
  - nodecare.core.common.limit
  - nodecare.core.common.per_node
options:
  name:
    description: One Node or a list. If any is unknown or refused, none is changed.
    type: list
    elements: str
    required: true
  state:
    description: Whether the nodes take new pods.
    type: str
    choices: [cordoned, uncordoned]
    default: cordoned
  reason:
    description: Why, for whoever finds the cordon.
    type: str
  owner:
    description:
      - Whom a new cordon is recorded for. By default V(maintenance), which no repair lifts.
      - With O(state=uncordoned), only this owner's cordons are lifted, and any other is left with a warning.
        V(*) stands for every owner within nodecare, and also removes the taint that the role C(fence_nodes) has set,
        unless the node is not back and clean (C(fenced-node-not-back)).
    type: str
  timeout:
    description: The most seconds to wait for other runs, under O(max_unavailable).
    type: int
    default: 600
"""

EXAMPLES = r"""
- name: Keep new pods off a node
  nodecare.core.node_cordon:
    name: worker-1
    reason: A DIMM is to be replaced

- name: Let them back
  nodecare.core.node_cordon:
    name: worker-1
    state: uncordoned
"""

RETURN = r"""
uncordoned:
  description: The nodes whose cordon was lifted.
  returned: with O(state=uncordoned)
  type: list
  elements: str
  version_added: 0.2.0
out_of_service:
  description: The nodes that have the out-of-service taint, and so take no pods.
  returned: with O(state=uncordoned)
  type: list
  elements: str
  version_added: 0.3.0
not_ready:
  description: The nodes that are now schedulable, but not Ready.
  returned: with O(state=uncordoned)
  type: list
  elements: str
  version_added: 0.2.0
left_cordoned:
  description: The nodes whose cordon is another owner's, and so stays.
  returned: with O(state=uncordoned)
  type: list
  elements: str
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.drain.modules.node_cordon import NODE_OPTIONS, cordon_nodes

MODULE = ClusterModule(
    cordon_nodes,
    options={
        "name": {"type": "list", "elements": "str", "required": True},
        "state": {"type": "str", "choices": ["cordoned", "uncordoned"], "default": "cordoned"},
        "owner": {"type": "str"},
        "per_node": {"type": "dict"},
        **NODE_OPTIONS,
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
