#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: run_campaign
short_description: Advance the state machine that takes nodes out of service and back
version_added: 0.2.0
author: nodecare contributors (!UNKNOWN)
description:
  - Does all that happens on the controller, until a node's host must act, and returns the order for each such host.
  - This is a step of the collection's roles, and not part of its public interface.
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
options:
  step:
    description: Whether to plan the work, go on with it, or clean up after it.
    type: str
    choices: [start, advance, finish]
    required: true
  settings_from:
    description: The variable that holds the role's settings.
    type: raw
    required: true
  repair:
    description: In place of a campaign, the one node that a repair reboots, and its files of tasks.
    type: dict
  hosts:
    description: The host of each Node of a campaign. The action fills it in.
    type: dict
  receipts:
    description: How the last orders have ended. The action fills it in.
    type: dict
  handlers:
    description: The names of the play's handlers. The action fills it in.
    type: list
    elements: str
  notebook:
    description: The file that holds the run's state. The action fills it in.
    type: str
  holder:
    description: The name of this run. By default, that of this ansible-playbook process.
    type: str
"""

EXAMPLES = r"""
- name: Plan the batches
  nodecare.core.run_campaign:
    step: start
    settings_from: nodecare_run
"""

RETURN = r""" # """

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._engine.campaign.steps import take_step

MODULE = ClusterModule(
    take_step,
    options={
        "step": {"type": "str", "choices": ["start", "advance", "finish"], "required": True},
        "settings_from": {"type": "raw", "required": True},
        **{name: {"type": "dict"} for name in ("repair", "hosts", "receipts")},
        **{name: {"type": "str"} for name in ("notebook", "holder")},
        "handlers": {"type": "list", "elements": "str"},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
