#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_stale_mounts
short_description: Unmount what pods that are gone have left mounted
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Works in the kubelet's mount namespace, in rounds, and reads the mount table again after each round.
  - It never deletes a file or a folder. The kubelet removes the pod's folder once nothing is mounted in it.
  - It asks the container runtime with C(crictl) or C(ctr), and fails without an answer.
  - It leaves the mounts of static pods and of pods that the runtime knows, raw block devices, a disk's last mount,
    and any mount whose removal would propagate outside the pod's folder. Nothing lifts these limits.
  - Network and FUSE mounts are detached lazily, so a dead server does not hang it. Any other mount that is in use
    fails the task.
extends_documentation_fragment:
  - nodecare.core.common.changes
  - nodecare.core.common.root
options:
  orphan_pod_uids:
    description: The UIDs of pods that the API server no longer has, as the finding C(startup-mount-leak) gives them.
    type: list
    elements: str
    required: true
  timeout:
    description: Seconds for all the work.
    type: int
    default: 300
"""

EXAMPLES = r"""
- name: Free the mounts of a deleted pod
  nodecare.core.node_stale_mounts:
    orphan_pod_uids:
      - 0ea0ae6a-38a0-4777-aedf-23e897428eec
"""

RETURN = r"""
unmounted:
  description: The mount points that were unmounted, in order.
  returned: when the UIDs are valid
  type: list
  elements: str
kept:
  description: The C(path) of each of those pods' mounts that was left, with the C(reason).
  returned: when the UIDs are valid
  type: list
  elements: dict
"""

from ..module_utils._ansible.module import Module
from ..module_utils._areas.startup.modules.node_stale_mounts import unmount_stale

MODULE = Module(
    unmount_stale,
    options={
        "orphan_pod_uids": {"type": "list", "elements": "str", "required": True},
        "timeout": {"type": "int", "default": 300},
        "root": {"type": "path", "default": "/"},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
