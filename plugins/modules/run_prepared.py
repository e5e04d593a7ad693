#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: run_prepared
short_description: Say whether a batch may be drained
version_added: 0.2.0
author: nodecare contributors (!UNKNOWN)
description:
  - Looks at how C(nodecare_tasks_before) has ended on each host of the batch.
  - This is a step of the collection's roles, and not part of its public interface.
extends_documentation_fragment:
  - nodecare.core.common.reads
"""

EXAMPLES = r"""
- name: Look
  nodecare.core.run_prepared:
"""

RETURN = r""" # """
