#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: machine_config_pool
short_description: Pause or unpause a MachineConfigPool, set its pace, and wait for its rollout
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Changes only the fields that are given. With none, it just waits for the pool's rollout.
  - A pause records its owner, reason and time in the annotation C(nodecare.core/pause).
  - Unpausing releases every pending change, whoever made it. Check mode lists them, and the nodes that would reboot.
  - "Refusals: C(control-plane-quorum), C(empty-pool), C(owned-by-gitops) and C(pool-paused).
    docs/pools.md describes them."
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
  - nodecare.core.common.manifests
options:
  name:
    description: The pool, which must exist.
    type: str
    required: true
  paused:
    description: Whether the operator is kept from starting on further nodes.
    type: bool
  reason:
    description: Why the pool is paused, for the record.
    type: str
    default: paused on request
  max_unavailable:
    description: How many nodes may be out at once, as a number or a share such as V(10%).
    type: str
  retarget:
    description:
      - Nodes to recover that failed on a config after their drain, and that the operator never picks again because
        they are cordoned. Each is pointed at the pool's present config, which may reboot it.
      - Correct or remove the failed config first. A named node that is not stranded is left alone.
      - Without O(paused) and O(max_unavailable), the task waits for these nodes only.
    type: list
    elements: str
    version_added: 0.2.0
  wait:
    description:
      - Wait until every node is on the pool's rendered config, unless the pool is left paused.
      - A degraded or stalled pool fails the task as soon as no node of it can move.
    type: bool
    default: true
  timeout:
    description: Seconds that the rollout may go without progress.
    type: int
    default: 3600
"""

EXAMPLES = r"""
- name: Hold the pool while several configs are written
  nodecare.core.machine_config_pool:
    name: worker-hp
    paused: true
    reason: batching this week's changes

- name: Roll them out, two nodes at a time
  nodecare.core.machine_config_pool:
    name: worker-hp
    paused: false
    max_unavailable: "2"
"""

RETURN = r"""
pending_changes:
  description: What the pool's nodes had yet to receive when the task began.
  returned: when the pool exists
  type: list
  elements: str
reboots:
  description: The nodes that had yet to be updated. Empty if the pool is left paused.
  returned: when the pool exists
  type: list
  elements: str
retargeted:
  description: The stranded nodes that were pointed at the pool's config.
  returned: success
  type: list
  elements: str
  version_added: 0.2.0
manifests:
  description: The pool's selectors and the fields that were given, to commit to Git.
  returned: when a field is given
  type: list
  elements: dict
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.drain.modules.machine_config_pool import set_machine_config_pool

MODULE = ClusterModule(
    set_machine_config_pool,
    declarative=True,
    options={
        "name": {"type": "str", "required": True},
        "paused": {"type": "bool"},
        "reason": {"type": "str", "default": "paused on request"},
        "max_unavailable": {"type": "str"},
        "retarget": {"type": "list", "elements": "str"},
        "wait": {"type": "bool", "default": True},
        "timeout": {"type": "int", "default": 3600},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
