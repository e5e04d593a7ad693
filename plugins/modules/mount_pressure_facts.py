#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: mount_pressure_facts
short_description: Sum up the kubelet's mount table without touching a mount
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Reads the kubelet's C(/proc/PID/mountinfo) or, with no kubelet, that of process 1.
  - No mount point is opened or examined, so a dead NFS server cannot hang it.
extends_documentation_fragment:
  - nodecare.core.common.reads
  - nodecare.core.common.root
options:
  timeout:
    description: Seconds after which reading stops, and the part that was read is summed up.
    type: float
    default: 20
"""

EXAMPLES = r"""
- name: Sum up the mounts
  nodecare.core.mount_pressure_facts:

- name: Show the mount points that are mounted more than once
  ansible.builtin.debug:
    var: nodecare_mounts.stacked
"""

RETURN = r"""
ansible_facts:
  description: The facts.
  returned: success
  type: dict
  contains:
    nodecare_mounts:
      description: The summary. Each breakdown holds its 20 largest entries.
      type: dict
      contains:
        total:
          description: The number of mounts.
          type: int
        complete:
          description: False if O(timeout) passed first. All counts are then lower bounds.
          type: bool
        stacked:
          description: The C(path) and C(count) of each mount point that is mounted more than once.
          type: list
          elements: dict
        duplicates:
          description: The mounts that lie on another of the same path.
          type: int
        by_type:
          description: Mounts by file system type.
          type: dict
        by_plugin:
          description: Pods' mounts by volume plugin.
          type: dict
        by_pod:
          description: Mounts by pod UID.
          type: dict
        subpaths:
          description: The number of subPath mounts.
          type: int
        nfs_servers:
          description: NFS mounts by server.
          type: dict
        pod_count:
          description: The number of pods that have a mount.
          type: int
        pod_uids:
          description: Up to 700 of their UIDs.
          type: list
          elements: str
        network_pod_uids:
          description: Up to 250 UIDs of pods with a network or FUSE mount.
          type: list
          elements: str
        kubelet_root:
          description: The folder that holds the kubelet's C(pods).
          type: str
        mount_max:
          description: The kernel's C(fs.mount-max), or null if it is not known.
          type: int
        headroom:
          description: How many more mounts that allows, or null.
          type: int
        systemd_total:
          description: The mounts that process 1 sees, or null. It is less than the total under kubens.
          type: int
        unreadable_lines:
          description: The lines of a saved table that are not in the kernel's format.
          type: int
        source:
          description: The table that was read.
          type: str
        of_kubelet:
          description: Whether that is the kubelet's own.
          type: bool
"""

from ..module_utils._ansible.module import Module
from ..module_utils._areas.startup.model.mount_facts import DEFAULT_TIMEOUT
from ..module_utils._areas.startup.modules.mount_pressure_facts import report_mounts

MODULE = Module(
    report_mounts,
    changes=False,
    options={"timeout": {"type": "float", "default": DEFAULT_TIMEOUT}, "root": {"type": "path", "default": "/"}},
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
