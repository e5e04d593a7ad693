#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: operator_placement
short_description: Place OpenShift Virtualization's operators, through their Subscription
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Sets the placement in the Subscription's C(spec.config), which only the operators' own pods follow. The given
    placement replaces the old one whole, and the rest of the config is left alone.
  - An operator keeps its own required node affinity unless C(affinity.nodeAffinity) is given, and that of
    virt-operator asks for the control plane. An empty C(nodeAffinity) clears it.
  - "Refusals: C(no-node-matches) and C(owned-by-gitops). docs/placement.md describes them."
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
  - nodecare.core.common.manifests
  - nodecare.core.common.state
  - nodecare.core.placement
  - nodecare.core.placement.fields
options:
  state:
    description: V(absent) clears the placement.
    type: str
    choices: [present, absent]
    default: present
"""

EXAMPLES = r"""
- name: Run the operators on the infra nodes
  nodecare.core.operator_placement:
    node_selector:
      node-role.kubernetes.io/infra: ""
    affinity:
      nodeAffinity: {}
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
  description: The Subscription, less its C(config.env), to merge into the one in Git.
  returned: when the Subscription was found
  type: list
  elements: dict
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.placement.model.placement_options import PLACEMENT_OPTIONS, SHARED_OPTIONS
from ..module_utils._areas.placement.modules.operator_placement import set_operator_placement

MODULE = ClusterModule(
    set_operator_placement, declarative=True, governed=True, options={**PLACEMENT_OPTIONS, **SHARED_OPTIONS}
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
