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
options:
  areas:
    description: The areas to check. By default, all.
    type: list
    elements: str
    choices: [drain, health, hugepages, startup, autoscaling, placement]
  nodes:
    description: Report findings about these Nodes only. The whole cluster is still read.
    type: list
    elements: str
  must_gather:
    description:
      - Read this instead of the API, and contact nothing.
      - A must-gather, an C(oc adm inspect) folder, a sosreport, or saved C(oc get -o yaml) or C(-o json) output,
        as a file, a folder, or a tar or zip archive.
    type: path
  node_facts:
    description:
      - What M(nodecare.core.node_facts) gathered, by the node's name, short name or address.
    type: dict
  node_facts_from:
    description:
      - The variable in which the play's hosts registered M(nodecare.core.node_facts). It takes the place of
        O(node_facts), and is far faster than building that in a template.
    type: str
  settings_from:
    description: For the collection's own roles. The variable that holds their settings, in place of the other options.
    type: raw
    version_added: 0.2.0
  only_hosts:
    description: Report findings only about the Nodes that O(node_facts) has an entry for.
    type: bool
    default: false
  desired:
    description:
      - The desired state to report drift from, keyed by C(pool_kernel_arguments), C(cluster_autoscaler),
        C(machine_autoscalers) and C(placement), each as in the C(nodecare_) variable of that name.
    type: dict
  rules:
    description:
      - Checks of your own. Each has an C(id), a C(kind), a JMESPath C(condition) that is true of a faulty object, and
        a C(message). It may add C(severity) (V(warning) by default), C(remedy), C(api_version) and C(namespace).
    type: list
    elements: dict
  ignore:
    description:
      - Findings that are accepted. Each has an C(id), a C(reason), and may have a C(subject), as a name or a pattern.
      - They are still returned, with the reason in C(ignored).
    type: list
    elements: dict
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
    - The cluster's C(id), its number of C(nodes), the time it was C(observed_at), and whether it is C(live).
    - Where Nodes were read, C(states) has how many are C(ready), C(not_ready), C(cordoned) and C(updating).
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
node_hosts:
  description: For each Node whose facts were gathered, its key in O(node_facts).
  returned: success
  type: dict
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._ansible.diagnosis_info import report_diagnosis
from ..module_utils._engine import packing  # noqa: F401 # pylint: disable=unused-import
from ..module_utils._engine.registry import NAMES

MODULE = ClusterModule(
    report_diagnosis,
    changes=False,
    options={
        "areas": {"type": "list", "elements": "str", "choices": list(NAMES)},
        "nodes": {"type": "list", "elements": "str"},
        "must_gather": {"type": "path"},
        "node_facts": {"type": "dict"},
        "node_facts_from": {"type": "str"},
        "settings_from": {"type": "raw"},
        "only_hosts": {"type": "bool", "default": False},
        "desired": {"type": "dict"},
        "rules": {"type": "list", "elements": "dict"},
        "ignore": {"type": "list", "elements": "dict"},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
