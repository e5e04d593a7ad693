#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: machine_autoscaler
short_description: Set the bounds within which a MachineSet is autoscaled
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Manages a MachineAutoscaler in C(openshift-machine-api), and checks it as the operator would, since the
    operator's webhook accepts anything while it is down. An omitted option leaves its field alone.
  - It also repairs what would make the bounds do nothing. An unset C(spec.replicas) of the MachineSet becomes the
    observed count, and an owner annotation that no MachineAutoscaler stands behind is removed.
  - "Refusals: C(missing-target), C(second-autoscaler), C(count-unconfirmed), C(not-authoritative),
    C(owned-by-gitops) and C(owned-by-hive). docs/autoscaling.md describes them."
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
  - nodecare.core.common.manifests
  - nodecare.core.common.state
options:
  name:
    description: The MachineAutoscaler. By default the one that O(machine_set) has, or else one named after the set.
    type: str
  machine_set:
    description: The MachineSet to scale. Required to create the autoscaler.
    type: str
  min_replicas:
    description: The fewest machines, from 0 up. Required to create the autoscaler.
    type: int
  max_replicas:
    description: The most machines, from 1 up. Required to create the autoscaler.
    type: int
  state:
    description: With V(absent), the set keeps the size that it has.
    type: str
    choices: [present, absent]
    default: present
  wait:
    description:
      - Wait until the operator has annotated the set, which is all that the autoscaler reads.
      - With O(state=absent), wait until the object is gone and any other autoscaler of the set owns it again.
    type: bool
    default: true
  timeout:
    description: Seconds to wait for the operator.
    type: int
    default: 120
"""

EXAMPLES = r"""
- name: Scale the set between 1 and 6 machines
  nodecare.core.machine_autoscaler:
    name: worker-c
    machine_set: worker-us-east-2c
    min_replicas: 1
    max_replicas: 6

- name: Stop scaling it
  nodecare.core.machine_autoscaler:
    name: worker-c
    state: absent
"""

RETURN = r"""
exposure:
  description:
    - What the autoscaler may do to the C(machine_set) under these bounds.
    - C(may_add) and C(may_remove) count machines, and C(candidates) names those that it would choose from.
  returned: when O(state=present) and the set exists
  type: dict
manifests:
  description: The MachineAutoscaler, and the MachineSet if that needs a repair, to commit to Git.
  returned: when O(state=present)
  type: list
  elements: dict
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.autoscaling.modules.machine_autoscaler import set_machine_autoscaler

MODULE = ClusterModule(
    set_machine_autoscaler,
    declarative=True,
    governed=True,
    options={
        "name": {"type": "str"},
        "machine_set": {"type": "str"},
        "min_replicas": {"type": "int"},
        "max_replicas": {"type": "int"},
        "state": {"type": "str", "choices": ["present", "absent"], "default": "present"},
        "wait": {"type": "bool", "default": True},
        "timeout": {"type": "int", "default": 120},
    },
    rules={"required_one_of": [("name", "machine_set")]},
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
