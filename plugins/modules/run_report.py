#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: run_report
short_description: Write the report of a run
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Compares the diagnoses of a run, prints the summary and writes the report files.
  - This is a step of the collection's roles, and not part of its public interface.
extends_documentation_fragment:
  - nodecare.core.common.reads
options:
  purpose:
    description: What the run is for, in case its settings could not be read.
    type: str
    default: diagnose
"""

EXAMPLES = r"""
- name: Read the settings
  nodecare.core.run_settings:
  register: nodecare_run

- name: Diagnose
  nodecare.core.diagnosis_info:
  register: nodecare_diagnosis

- name: Report
  nodecare.core.run_report:
"""

RETURN = r""" # """
