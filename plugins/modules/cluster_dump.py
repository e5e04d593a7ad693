#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_dump
short_description: Save what the checks read of a cluster, to diagnose it elsewhere
version_added: 0.2.0
author: nodecare contributors (!UNKNOWN)
description:
  - Diagnoses a live cluster as M(nodecare.core.diagnosis_info) does, and returns the same fields.
  - Saves all that the checks read as one C(.tar.gz), which that module takes as C(must_gather).
  - The file holds no Secret, no environment value, no container command and no file content of a MachineConfig.
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.diagnosis
attributes:
  check_mode:
    description: Reads the cluster, and writes no file.
    support: full
  diff_mode:
    description: Shows how many objects of each kind are saved.
    support: full
  idempotent:
    description: Each run saves the cluster as it is then, and reports a change.
    support: none
options:
  areas:
    description: The areas to check. By default, all.
    type: list
    elements: str
    choices: [drain, health, hugepages, startup, autoscaling, placement, forecast]
  dest:
    description:
      - The C(.tar.gz) to write, or a folder for it. A file of that name is replaced.
      - By default, a file in the working directory that is named after the time.
    type: path
"""

EXAMPLES = r"""
- name: Save the cluster for a support ticket
  nodecare.core.cluster_dump:
    dest: /tmp/case-123.tar.gz
"""

RETURN = r"""
dest:
  description: The file's path.
  returned: success
  type: str
size:
  description: Its size in bytes.
  returned: success
  type: int
findings:
  description: What is wrong in the live cluster, as from M(nodecare.core.diagnosis_info).
  returned: success
  type: list
  elements: dict
"""

from ..module_utils._ansible.cluster_dump import save_collection
from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._ansible.diagnosis_info import DIAGNOSIS_OPTIONS
from ..module_utils._engine import packing  # noqa: F401 # pylint: disable=unused-import

MODULE = ClusterModule(save_collection, changes=False, options={**DIAGNOSIS_OPTIONS, "dest": {"type": "path"}})


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
