# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations


class ModuleDocFragment:
    DOCUMENTATION = r"""
options:
  nodes:
    description: Report findings about these Nodes only. The whole cluster is still read.
    type: list
    elements: str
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
  state_name:
    description: Names O(desired). What that state has made, and no longer describes, is then drift too.
    type: str
    version_added: 0.3.0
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
  causes:
    description:
      - Known causes of your own, which outrank the built-in ones. Each has an C(id), a regular expression as
        C(pattern), a C(meaning) and C(advice). C(docs/causes.md) has the optional keys.
    type: list
    elements: dict
    version_added: 0.3.0
  ignore:
    description:
      - Findings that are accepted. Each has the C(id) of a finding or of a cause, and a C(reason). It may have a
        C(subject), as a name or a pattern.
      - They are still returned, with the reason in C(ignored).
    type: list
    elements: dict
"""
