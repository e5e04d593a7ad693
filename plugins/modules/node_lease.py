#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_lease
short_description: Claim a node before taking it out of service
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Waits until the node's pool can take one more node out of service under O(max_unavailable), here 1 by default.
    It then holds a Lease that other runs count. It refuses (C(max-unavailable)) if the wait times out.
  - Of the control-plane nodes, only one at a time may be out of service (C(control-plane-down)).
  - A local task keeps the Lease renewed until it is released or ansible-playbook ends. On a bastion nothing renews it,
    so give a O(duration) that covers the work.
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
  - nodecare.core.common.limit
options:
  name:
    description: The Node.
    type: str
    required: true
  state:
    description: Whether this run holds the Lease. Another run's is never released.
    type: str
    choices: [present, absent]
    default: present
  duration:
    description: Seconds for which the Lease lasts after its last renewal.
    type: int
    default: 20
  timeout:
    description: The most seconds to wait for other runs.
    type: int
    default: 3600
"""

EXAMPLES = r"""
- name: Wait for a turn
  nodecare.core.node_lease:
    name: worker-1
    max_unavailable: 3

- name: Let the next run go ahead
  nodecare.core.node_lease:
    name: worker-1
    state: absent
"""

RETURN = r"""
holder:
  description: The name under which the Lease is held.
  returned: with O(state=present)
  type: str
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._domain.leases.admission import LIMIT_OPTIONS
from ..module_utils._domain.leases.lease import SECONDS
from ..module_utils._engine.modules.node_lease import lease_node

MODULE = ClusterModule(
    lease_node,
    options={
        "name": {"type": "str", "required": True},
        "state": {"type": "str", "choices": ["present", "absent"], "default": "present"},
        "duration": {"type": "int", "default": SECONDS},
        "timeout": {"type": "int", "default": 3600},
        **LIMIT_OPTIONS,
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
