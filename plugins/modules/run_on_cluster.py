#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: run_on_cluster
short_description: The action that runs every cluster module
version_added: 0.3.0
author: nodecare contributors (!UNKNOWN)
description:
  - A local task of a cluster module runs inside the controller, which is faster and can print progress.
  - Ansible wants a page for each action. Call the modules themselves; this name is no part of the public interface.
extends_documentation_fragment:
  - nodecare.core.common.reads
"""

EXAMPLES = r"""
- name: Any cluster module goes through this action
  nodecare.core.diagnosis_info:
"""

RETURN = r""" # """
