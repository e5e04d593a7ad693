#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: machine_set
short_description: Set a MachineSet's replicas, or the capacity that scaling from zero needs
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Changes only what is given, on a MachineSet that exists in C(openshift-machine-api).
  - It never sends a null for C(spec.replicas), which the API server would store as 1, deleting the other machines.
  - It does not wait for machines to come or go.
  - "Refusals: C(count-unconfirmed), C(not-authoritative), C(owned-by-gitops), C(owned-by-hive) and
    C(owned-by-operator). docs/autoscaling.md describes them."
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
  - nodecare.core.common.manifests
options:
  name:
    description: The MachineSet.
    type: str
    required: true
  replicas:
    description:
      - A number, or V(observed) for as many machines as the set has now, so that none is added or removed.
      - V(observed) requires that C(status.replicas) agrees with the set's Machines that are not being deleted.
    type: raw
  capacity:
    description: What one machine offers. The autoscaler needs the CPUs and the memory to start a set from zero.
    type: dict
    suboptions:
      cpu:
        description: The number of virtual CPUs.
        type: int
        aliases: [vcpu, vCPU]
      memory:
        description: The memory with its unit, such as V(16Gi).
        type: str
      memory_mb:
        description: The memory in MiB, instead of O(capacity.memory).
        type: int
        aliases: [memoryMb]
      gpu:
        description: The number of GPUs.
        type: int
        aliases: [gpus, GPU]
      max_pods:
        description: How many pods a node takes.
        type: int
        aliases: [maxPods]
      labels:
        description:
          - Labels that a node gets only once it has booted, such as its zone. Read from OpenShift 4.14.
          - They are merged with those that the set already declares. A null value removes one.
        type: dict
"""

EXAMPLES = r"""
- name: Restore an unset replica count, adding and removing no machine
  nodecare.core.machine_set:
    name: worker-us-east-2c
    replicas: observed

- name: Let the autoscaler start the set from zero
  nodecare.core.machine_set:
    name: worker-us-east-2a
    capacity:
      cpu: 4
      memory: 16Gi
      labels:
        topology.kubernetes.io/zone: us-east-2a
"""

RETURN = r"""
replicas:
  description: The set's C(spec.replicas) after the task.
  returned: success
  type: int
adds:
  description: How many machines the set is short of that.
  returned: success
  type: int
removes:
  description: How many of RV(machines) the Machine API will delete.
  returned: success
  type: int
machines:
  description: The set's Machines that are not being deleted.
  returned: success
  type: list
  elements: str
manifests:
  description: The MachineSet with its whole spec, to commit to Git.
  returned: when a field is given
  type: list
  elements: dict
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.autoscaling.modules.machine_set import set_machine_set

MODULE = ClusterModule(
    set_machine_set,
    declarative=True,
    options={
        "name": {"type": "str", "required": True},
        "replicas": {"type": "raw"},
        "capacity": {
            "type": "dict",
            "options": {
                "cpu": {"type": "int", "aliases": ["vcpu", "vCPU"]},
                "memory": {"type": "str"},
                "memory_mb": {"type": "int", "aliases": ["memoryMb"]},
                "gpu": {"type": "int", "aliases": ["gpus", "GPU"]},
                "max_pods": {"type": "int", "aliases": ["maxPods"]},
                "labels": {"type": "dict"},
            },
            "mutually_exclusive": [("memory", "memory_mb")],
        },
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
