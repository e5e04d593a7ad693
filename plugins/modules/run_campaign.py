#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: run_campaign
short_description: Take one step of a campaign of rolling maintenance
version_added: 0.2.0
author: nodecare contributors (!UNKNOWN)
description:
  - Plans the batches, claims their nodes, keeps each node's record, and holds the gate between batches.
  - This is a step of the role C(maintain), and not part of the collection's public interface.
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
options:
  step:
    description: Which step.
    type: str
    choices: [plan, begin, drained, worked, returned, gate, finish]
    required: true
  settings_from:
    description: The variable that holds the role's settings.
    type: raw
    required: true
  hosts:
    description: For the plan, the host of each Node. The role's diagnosis gives it.
    type: dict
  nodes:
    description: All the Nodes of the campaign. The plan gives them.
    type: list
    elements: str
  unhealthy:
    description: What was unhealthy before the run. The plan gives it.
    type: str
  batch:
    description: The batch, as the plan has it.
    type: dict
  node:
    description: The Node that a step is about.
    type: str
  reboot:
    description: Whether the node is to be rebooted.
    type: bool
    default: false
  boot_id:
    description: The boot that the node's host is in.
    type: str
  holder:
    description: The name of this run. By default, that of this ansible-playbook process.
    type: str
"""

EXAMPLES = r"""
- name: Plan the batches
  nodecare.core.run_campaign:
    step: plan
    settings_from: nodecare_run
"""

RETURN = r""" # """

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._engine.campaign.steps import STEPS, take_step

MODULE = ClusterModule(
    take_step,
    options={
        "step": {"type": "str", "choices": list(STEPS), "required": True},
        "settings_from": {"type": "raw", "required": True},
        **{name: {"type": "dict"} for name in ("hosts", "batch")},
        **{name: {"type": "str"} for name in ("unhealthy", "node", "boot_id", "holder")},
        "nodes": {"type": "list", "elements": "str"},
        "reboot": {"type": "bool", "default": False},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
