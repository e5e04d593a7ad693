#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: hco_placement
short_description: Place OpenShift Virtualization's components, and prove that each one followed
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Sets the node placement of the HyperConverged CR, in either API version, and reads back what was stored.
  - An omitted side is left alone. A given side replaces the old one whole, so a selector key that is left out goes.
  - With neither side, it changes nothing, and traces the placement that is there.
  - Check mode lists the components that would move, and where they could go.
  - "Refusals: C(no-node-matches), C(orphans-vms), C(vms-unknown) and C(owned-by-gitops). docs/placement.md
    describes them."
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
  - nodecare.core.common.manifests
  - nodecare.core.common.state
  - nodecare.core.placement
  - nodecare.core.placement.sides
options:
  state:
    description: V(absent) clears the sides that are named, as in C(infra={}), or both if neither is.
    type: str
    choices: [present, absent]
    default: present
"""

EXAMPLES = r"""
- name: Run the infrastructure components on the infra nodes
  nodecare.core.hco_placement:
    infra:
      node_selector:
        node-role.kubernetes.io/infra: ""
      tolerations:
        - key: node-role.kubernetes.io/infra
          operator: Exists

- name: See what each component follows, and whether it has
  nodecare.core.hco_placement:
    wait: false
  register: placement

- name: Clear the workloads placement only
  nodecare.core.hco_placement:
    workloads: {}
    state: absent
"""

RETURN = r"""
components:
  description:
    - Every Deployment and DaemonSet of the namespace, with its C(name), C(kind) and the C(nodes) that it runs on.
    - C(class) is what it follows, one of V(infra), V(workloads), V(subscription), V(nothing) and V(unclassified).
    - C(broken_link) is where it first departs from what was asked, one of V(operand), V(template), V(pod) and
      V(node), or null. C(reason) says how, and C(trace) has every link.
  returned: when the installation was found
  type: list
  elements: dict
moves:
  description: The components that had yet to follow, each with the nodes that it moves C(from) and could go C(to).
  returned: unless refused
  type: list
  elements: dict
manifests:
  description: The HyperConverged CR with only its placement, to merge into the one in Git.
  returned: when a side is given or cleared
  type: list
  elements: dict
namespace:
  description: The namespace of the CR.
  returned: unless refused
  type: str
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.placement.model.placement_options import PLACEMENT_OPTIONS, SHARED_OPTIONS
from ..module_utils._areas.placement.modules.hco_placement import set_hco_placement

MODULE = ClusterModule(
    set_hco_placement,
    declarative=True,
    governed=True,
    options={
        "infra": {"type": "dict", "options": PLACEMENT_OPTIONS},
        "workloads": {"type": "dict", "options": PLACEMENT_OPTIONS},
        **SHARED_OPTIONS,
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
