#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: run_machine
short_description: Read what a Node says of its machine
version_added: 0.3.0
author: nodecare contributors (!UNKNOWN)
description:
  - Gives the ids with which M(nodecare.core.run_host) compares a host, before a repair.
  - This is a step of the collection's roles, and not part of its public interface.
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.reads
options:
  name:
    description: The Node's name.
    type: str
    required: true
"""

EXAMPLES = r"""
- name: Read the ids
  nodecare.core.run_machine:
    name: worker-1
"""

RETURN = r""" # """

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._engine.modules.run_machine import describe_machine

MODULE = ClusterModule(describe_machine, changes=False, options={"name": {"type": "str", "required": True}})


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
