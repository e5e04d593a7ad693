#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_health_facts
short_description: Gather the state of a node's kubelet, runtime, disks, clock and kernel
version_added: 0.2.0
author: nodecare contributors (!UNKNOWN)
description:
  - Each part is read in a process of its own with a deadline, so a dead mount costs only that part.
  - Without become, the logs, the certificates and the kernel's faults are usually not readable, and are left empty.
  - M(nodecare.core.node_facts) gathers the same fact.
extends_documentation_fragment:
  - nodecare.core.common.reads
  - nodecare.core.common.root
options:
  timeout:
    description: Seconds for each part.
    type: int
    default: 20
"""

EXAMPLES = r"""
- name: Gather the node's health
  nodecare.core.node_health_facts:
  become: true

- name: Show why its kubelet died
  ansible.builtin.debug:
    var: nodecare_health.logs.kubelet.fatal
"""

RETURN = r"""
ansible_facts:
  description: The fact C(nodecare_health). Its times are seconds since the epoch.
  returned: success
  type: dict
  contains:
    nodecare_health:
      description: A part that could not be read is null.
      returned: success
      type: dict
      contains:
        units:
          description:
            - For C(kubelet) and C(runtime), its C(name), C(state), C(detail), C(result) and C(restarts).
            - If it runs, when it C(started) and whether it is C(frozen). A kubelet that does not may be C(held_by)
              another unit.
          type: dict
        logs:
          description:
            - For C(kubelet) and C(runtime), the C(fatal) line with which it last died unless it has run since, its
              recent known C(complaints), and its C(last_errors).
          type: dict
        filesystems:
          description:
            - For each filesystem of the kubelet and the runtime, its C(paths), C(used_percent) and
              C(inodes_used_percent), or that it C(hangs). From 80%, also its largest C(consumers).
          type: list
          elements: dict
        clock:
          description: Whether it is C(synchronized), its C(offset_seconds), and whether a C(daemon) or C(ptp) keeps it.
          type: dict
        certificates:
          description: For C(client) and C(serving), the C(path), and C(from) and C(until) when it is valid.
          type: dict
        swap:
          description: The C(path) and C(size_kb) of each swap area.
          type: list
          elements: dict
        kernel_faults:
          description: The last C(line) of each known kind since boot, with its C(count) and C(seconds_ago).
          type: list
          elements: dict
        kernel_lines:
          description: The latest other warnings of the kernel, in the same form.
          type: list
          elements: dict
        failed_units:
          description: The systemd units that have failed, each with its C(name) and its last C(line).
          type: list
          elements: dict
        traits:
          description: What is compared with other nodes, such as kernel arguments, sysctls and packages.
          type: dict
        changes:
          description: The C(time) at which its configs and packages last changed, and C(what) that was.
          type: list
          elements: dict
        cgroup_drivers_differ:
          description: Whether the kubelet's and containerd's configs name different cgroup drivers.
          type: bool
        system_memory_bytes:
          description: The anonymous memory of C(system.slice).
          type: int
        network:
          description:
            - Its C(links) with their MTUs, the largest C(pod_link), a C(bad_config) file of the CNI, and how many
              addresses host-local has C(reserved).
          type: dict
        hung_mounts:
          description: The pods' network and FUSE mounts that fail, or give no answer in 5 s.
          type: list
          elements: dict
        full_process_limits:
          description: The cgroups of the pods, the kubelet and the runtime that have next to no process ids left.
          type: list
          elements: dict
        kubeadm:
          description: Whether kubeadm set the node up.
          type: bool
        booted:
          description: When the node booted, or null for a copy of its files.
          type: float
        time:
          description: The node's own time, or null for a copy of its files.
          type: float
        unread:
          description: For each part that could not be read, the reason.
          type: dict
"""

from ..module_utils._ansible.module import Module
from ..module_utils._areas.health.model.facts import DEFAULT_TIMEOUT
from ..module_utils._areas.health.modules.node_health_facts import report_health

MODULE = Module(
    report_health,
    changes=False,
    options={
        "timeout": {"type": "int", "default": DEFAULT_TIMEOUT},
        "root": {"type": "path", "default": "/"},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
