#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: run_vet
short_description: Refuse a repair whose drains would be refused later
version_added: 0.2.0
author: nodecare contributors (!UNKNOWN)
description:
  - Makes those checks of M(nodecare.core.node_drain) that do not depend on which other nodes are out.
  - This is a step of the collection's roles, and not part of its public interface.
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.reads
  - nodecare.core.common.per_node
options:
  name:
    description: The Nodes that are to be drained.
    type: list
    elements: str
    required: true
  holder:
    description: The name of this run. By default, that of this ansible-playbook process.
    type: str
"""

EXAMPLES = r"""
- name: Check the drains
  nodecare.core.run_vet:
    name: [worker-1, worker-2]
"""

RETURN = r""" # """

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.drain.modules.node_drain import vet_drains

MODULE = ClusterModule(
    vet_drains,
    changes=False,
    options={
        "name": {"type": "list", "elements": "str", "required": True},
        "per_node": {"type": "dict"},
        "holder": {"type": "str"},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
