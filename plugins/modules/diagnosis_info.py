#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: diagnosis_info
short_description: Find out why nodes misbehave
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Runs every check against a live cluster or a dump, and changes nothing.
  - A check that lacks its input is listed in RV(skipped_checks), and never stops the others.
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.reads
  - nodecare.core.diagnosis
options:
  areas:
    description: The areas to check. By default, all.
    type: list
    elements: str
    choices: [drain, health, hugepages, startup, autoscaling, placement, forecast]
  must_gather:
    description:
      - Read this instead of the API, and contact nothing.
      - A must-gather, a sosreport, an Insights archive, a support bundle, what M(nodecare.core.cluster_dump) saved, or
        the output of C(kubectl cluster-info dump) or C(oc get -o yaml), as a file, a folder, or a tar or zip archive.
    type: path
"""

EXAMPLES = r"""
- name: Look for stuck drains
  nodecare.core.diagnosis_info:
    areas: [drain]
  register: diagnosis

- name: Show what was found
  ansible.builtin.debug:
    msg: "{{ diagnosis.findings | map(attribute='summary') }}"
"""

RETURN = r"""
findings:
  description: What is wrong, worst first. The fields are described in docs/findings.md.
  returned: success
  type: list
  elements: dict
skipped_checks:
  description: What could not be checked, each with its C(check), C(area), C(reason) and, where it has one, C(subject).
  returned: success
  type: list
  elements: dict
cluster:
  description:
    - The cluster's C(id) and C(name), its number of C(nodes), when it was C(observed_at), and whether it is C(live).
    - Where Nodes were read, C(states) has how many are C(ready), C(not_ready), C(cordoned) and C(updating).
    - For a dump, C(dump) says what it held. The fields are described in docs/dumps.md.
  returned: success
  type: dict
scope:
  description: The Nodes that the diagnosis was narrowed to, or null.
  returned: success
  type: list
  elements: str
nodes:
  description: Every Node's C(name) and, where they are known, its C(host) and its C(pool).
  returned: success
  type: list
  elements: dict
  version_added: 0.2.0
node_map:
  description: For each C(pool) and C(zone), its C(nodes) by name, each with its state.
  returned: success
  type: list
  elements: dict
  version_added: 0.3.0
forecast:
  description: With the area V(forecast), each node's C(name), C(verdict) and C(reason), and where its pods could land.
  returned: success
  type: list
  elements: dict
  version_added: 0.2.0
node_hosts:
  description: For each Node whose facts were gathered, its key in O(node_facts).
  returned: success
  type: dict
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._ansible.diagnosis_info import DIAGNOSIS_OPTIONS, report_diagnosis
from ..module_utils._engine import packing  # noqa: F401 # pylint: disable=unused-import

MODULE = ClusterModule(
    report_diagnosis,
    changes=False,
    options={**DIAGNOSIS_OPTIONS, "must_gather": {"type": "path"}},
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
