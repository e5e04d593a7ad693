#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_export
short_description: Write what a cluster has as desired state
version_added: 0.3.0
author: nodecare contributors (!UNKNOWN)
description:
  - Writes the pools' kernel arguments and hugepages, the PerformanceProfiles, the autoscalers and the placement of
    OpenShift Virtualization as a file of variables, with which the playbook apply changes nothing.
  - What an operator or a GitOps tool owns is left out, and named in a comment.
extends_documentation_fragment:
  - nodecare.core.cluster
attributes:
  check_mode:
    description: Reads the cluster, and writes no file.
    support: full
  diff_mode:
    description: Shows the file.
    support: full
  idempotent:
    description: A file that already has this content is left alone.
    support: full
options:
  dest:
    description:
      - The file to write, or a folder for it. A file of that name is replaced.
      - By default, a file in the working directory that is named after the time.
    type: path
  must_gather:
    description: Read this dump, and contact nothing.
    type: path
  settings_from:
    description: For the collection's own roles.
    type: raw
"""

EXAMPLES = r"""
- name: Adopt a running cluster
  nodecare.core.cluster_export:
    dest: /tmp/desired-state.yml
"""

RETURN = r"""
dest:
  description: The file's path.
  returned: success
  type: str
desired:
  description: The variables that it holds.
  returned: success
  type: dict
left_out:
  description: A sentence for each thing that it does not hold.
  returned: success
  type: list
  elements: str
findings:
  description: Any drift of the cluster from that file, such as a rollout that has not ended.
  returned: success
  type: list
  elements: dict
"""

from ..module_utils._ansible.cluster_export import save_export
from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._engine import packing  # noqa: F401 # pylint: disable=unused-import

MODULE = ClusterModule(
    save_export,
    changes=False,
    options={"dest": {"type": "path"}, "must_gather": {"type": "path"}, "settings_from": {"type": "raw"}},
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
