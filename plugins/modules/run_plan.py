#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: run_plan
short_description: Choose the changes that a run may make
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Applies consents, approvals and limits to the diagnosis registered as C(nodecare_diagnosis).
  - This is a step of the collection's roles, and not part of its public interface.
extends_documentation_fragment:
  - nodecare.core.common.reads
"""

EXAMPLES = r"""
- name: Read the settings
  nodecare.core.run_settings:
  register: nodecare_run

- name: Diagnose
  nodecare.core.diagnosis_info:
  register: nodecare_diagnosis

- name: Plan
  nodecare.core.run_plan:
"""

RETURN = r""" # """
