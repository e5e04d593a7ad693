#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: run_settings
short_description: Read and check the variables of a run
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Validates the C(nodecare_) variables, and returns them in one form.
  - This is a step of the collection's roles, and not part of its public interface.
extends_documentation_fragment:
  - nodecare.core.common.reads
options:
  purpose:
    description: What the run is for.
    type: str
    choices: [diagnose, remediate, apply, drain_nodes, release_nodes, forecast, maintain, fence_nodes]
    default: diagnose
  areas:
    description: The areas that the playbook is confined to.
    type: list
    elements: str
"""

EXAMPLES = r"""
- name: Read the settings
  nodecare.core.run_settings:
  register: nodecare_run
"""

RETURN = r""" # """
