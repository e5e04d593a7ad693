#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: run_clusters
short_description: Diagnose the cluster that each host stands for
version_added: 0.2.0
author: nodecare contributors (!UNKNOWN)
description:
  - Checks the inventory, diagnoses one host's cluster, or writes the index of all clusters.
  - This is a step of the collection's roles, and not part of its public interface.
extends_documentation_fragment:
  - nodecare.core.common.reads
options:
  step:
    description: Which of the three to do.
    type: str
    choices: [begin, read, finish]
    required: true
  purpose:
    description: What to do with each cluster.
    type: str
    choices: [diagnose, forecast]
    default: diagnose
"""

EXAMPLES = r"""
- name: Diagnose the cluster
  nodecare.core.run_clusters:
    step: read
  register: nodecare_cluster_read
"""

RETURN = r""" # """
