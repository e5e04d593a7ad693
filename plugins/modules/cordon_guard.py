#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cordon_guard
short_description: Put back the cordons that the Machine Config Operator needs
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Cordons every node that the operator is draining, or has drained and not yet released. The operator lifts that
    cordon itself.
  - The write holds only if the Node is still as it was judged, so a node that the operator wants back stays open.
  - The Node annotation C(nodecare.core/suspend-guard=true) suspends the guard for that node.
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
options:
  nodes:
    description: Guard only these Nodes. By default, all.
    type: list
    elements: str
  duration:
    description: Seconds to keep watching. V(0) makes one pass, as check mode does, and V(-1) watches until stopped.
    type: int
    default: 0
"""

EXAMPLES = r"""
- name: Restore lost cordons now
  nodecare.core.cordon_guard:

- name: Hold them through a maintenance window
  nodecare.core.cordon_guard:
    duration: 3600
"""

RETURN = r"""
recordoned:
  description: The Nodes that were cordoned again.
  returned: always
  type: list
  elements: str
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.drain.modules.cordon_guard import guard_cordons

MODULE = ClusterModule(
    guard_cordons,
    options={"nodes": {"type": "list", "elements": "str"}, "duration": {"type": "int", "default": 0}},
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
