#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: pod_eviction
short_description: Evict pods one at a time, so that they are scheduled again
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Evicts within the pods' disruption budgets, and never deletes by force. A pod that is gone counts as done.
  - "Refusals: C(no-controller), C(no-node-matches) and C(runs-a-vm). docs/placement.md describes them."
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
options:
  namespace:
    description: The pods' namespace.
    type: str
    required: true
  name:
    description: The pods, in the order in which they go.
    type: list
    elements: str
    required: true
  uid:
    description:
      - Evict a pod only if it has one of these UIDs.
      - A StatefulSet gives the replacement the same name, so without this a second run evicts it again.
    type: list
    elements: str
  wait:
    description: Wait after each pod until it is gone and its workload has as many Ready pods as before.
    type: bool
    default: true
  timeout:
    description: Seconds to wait for a pod's disruption budget, and again for its replacement.
    type: int
    default: 300
"""

EXAMPLES = r"""
- name: Have a pod scheduled again
  nodecare.core.pod_eviction:
    namespace: openshift-cnv
    name: virt-controller-5d7c9b6f4-x2k8q
"""

RETURN = r"""
evicted:
  description: The pods that were evicted, as namespace/name.
  returned: unless refused
  type: list
  elements: str
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.placement.modules.pod_eviction import evict_pods

MODULE = ClusterModule(
    evict_pods,
    options={
        "namespace": {"type": "str", "required": True},
        "name": {"type": "list", "elements": "str", "required": True},
        "uid": {"type": "list", "elements": "str"},
        "wait": {"type": "bool", "default": True},
        "timeout": {"type": "int", "default": 300},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
