#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: pool_kubelet_config
short_description: Change the kubelet settings of an OpenShift pool, and wait for the rollout
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - This drains and reboots every node of the pool, and of each pool that gets one of the files that change.
  - Of several KubeletConfigs for a pool, only the last takes effect. So where the pool has one, the settings are added
    to that one, which records what they replaced in its annotation C(nodecare.core/replaced-settings).
  - Only the given settings change. If the Machine Config Operator rejects the write, it is taken back.
  - Where C(nodes/proxy) is granted, each updated node's C(configz) must show the settings, or the pool is paused.
  - "Refusals: C(empty-pool), C(operator-rejects), C(other-pools), C(owned-by-gitops), C(owned-by-operator),
    C(pending-changes), C(pool-degraded), C(pool-paused), C(pool-stalled), C(render-blocked),
    C(replaces-kubelet-conf), C(setting-dropped), C(shadowed), C(shared-config) and C(unknown-setting).
    docs/startup.md describes them."
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
  - nodecare.core.common.manifests
options:
  name:
    description: The name of the KubeletConfig or, where an existing one is extended, of this set of settings in it.
    type: str
    required: true
  pool:
    description: The MachineConfigPool. Required with O(state=present).
    type: str
  settings:
    description: Fields of KubeletConfiguration, merged into those that are there. Required with O(state=present).
    type: dict
  state:
    description: V(absent) deletes the KubeletConfig of that name or, in an extended one, puts the old values back.
    type: str
    choices: [present, absent]
    default: present
  wait:
    description: Wait until every node runs with the change.
    type: bool
    default: true
  timeout:
    description: Seconds that the rollout may go without progress.
    type: int
    default: 3600
"""

EXAMPLES = r"""
- name: Let the kubelets of a pool with many claims ask the API server more often
  nodecare.core.pool_kubelet_config:
    name: api-limits
    pool: worker-pvc
    settings:
      kubeAPIQPS: 100
      kubeAPIBurst: 200
"""

RETURN = r"""
reboots:
  description: The nodes that the change reboots.
  returned: success
  type: list
  elements: str
kubelet_config:
  description: The name of the KubeletConfig that holds the settings.
  returned: when O(state=present)
  type: str
already_picked:
  description: Other nodes that the operator had picked before the pause, and that still get the change.
  returned: when an updated node fails its check and pools are paused
  type: list
  elements: str
  version_added: 0.2.0
manifests:
  description: That KubeletConfig, as it is meant to be.
  returned: unless it is deleted
  type: list
  elements: dict
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.startup.modules.pool_kubelet_config import set_pool_kubelet_config

MODULE = ClusterModule(
    set_pool_kubelet_config,
    declarative=True,
    options={
        "name": {"type": "str", "required": True},
        "pool": {"type": "str"},
        "settings": {"type": "dict"},
        "state": {"type": "str", "choices": ["present", "absent"], "default": "present"},
        "wait": {"type": "bool", "default": True},
        "timeout": {"type": "int", "default": 3600},
    },
    rules={"required_if": [("state", "present", ("pool", "settings"))]},
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
