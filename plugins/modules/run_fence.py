#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: run_fence
short_description: Check that silent nodes may be fenced, and taint those that were powered off
version_added: 0.3.0
author: nodecare contributors (!UNKNOWN)
description:
  - This is a step of the role C(fence_nodes), and not part of the collection's public interface.
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
  - nodecare.core.common.per_node
options:
  step:
    description: Whether the power-off tasks are still to run, or have run.
    type: str
    choices: [vet, fence]
    required: true
  name:
    description: The Nodes. The action fills it in.
    type: list
    elements: str
  receipts:
    description: By node, why its tasks failed, or an empty text if they passed. The action fills it in.
    type: dict
  timeout:
    description: The seconds that the workloads have to run elsewhere. The action fills it in.
    type: int
"""

EXAMPLES = r"""
- name: Refuse what must not be fenced
  nodecare.core.run_fence:
    step: vet
"""

RETURN = r""" # """

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._engine.fencing.steps import take_step

MODULE = ClusterModule(
    take_step,
    options={
        "step": {"type": "str", "choices": ["vet", "fence"], "required": True},
        "name": {"type": "list", "elements": "str"},
        **{name: {"type": "dict"} for name in ("per_node", "receipts")},
        "timeout": {"type": "int"},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
