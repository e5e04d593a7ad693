#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: pod_startup_facts
short_description: Time each stage of each pod's start, from the kubelet's log
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Streams the log, so its size does not matter, and returns the slowest pods and the node's percentiles.
  - Reads the klog text of Kubernetes 1.18 to 1.34 and JSON logs, bare or as C(journalctl) prints them, also with
    C(-o json). The file may be gzipped, hold several nodes' lines, or be an excerpt amid other text.
  - A pod's first stage is timed exactly only if the kubelet runs with C(-v=2) or more.
extends_documentation_fragment:
  - nodecare.core.common.reads
  - nodecare.core.common.root
options:
  path:
    description: A log file. By default the journal is read or, where that has no kubelet, C(/var/log/kubelet.log).
    type: path
  since:
    description:
      - Leave out what was over before this, given as an age such as V(2h) or a UTC time such as V(2026-01-20 18:30).
      - By default, all of a file and six hours of the journal.
    type: str
  timeout:
    description: Seconds after which reading stops, with C(complete) false.
    type: int
    default: 120
"""

EXAMPLES = r"""
- name: Time the pods of the last two hours
  nodecare.core.pod_startup_facts:
    since: 2h

- name: Show the slowest
  ansible.builtin.debug:
    msg: "{{ nodecare_startup.pods[:3] }}"
"""

RETURN = r"""
ansible_facts:
  description: The facts.
  returned: success
  type: dict
  contains:
    nodecare_startup:
      description: What the log shows. docs/startup.md explains the stages.
      type: dict
      contains:
        pods:
          description:
            - Up to 50 pods, the one with the longest stage first. Each has C(namespace), C(name), C(uid), C(node),
              C(state), C(timeouts), the seconds of its C(stages), and the times C(seen), C(first_volume_operation),
              C(mounted) and C(started).
            - C(slow_stage) is its longest stage if that took a minute or the pod timed out, else null.
            - C(wait_for_volumes_seconds) runs from the kubelet seeing it to its first volume operation or, while
              there is none, to the end of the log.
          type: list
          elements: dict
        percentiles:
          description: For each stage, the C(p50), C(p90), C(p99) and C(max) of its seconds.
          type: dict
        pod_count:
          description: The pods behind the percentiles. Those that a restarting kubelet announced again are left out.
          type: int
        slow_pod_count:
          description: How many of them had a slow stage.
          type: int
        kubelets:
          description: For each host in the log, its kubelet's version, starts, and troubles since the last start.
          type: list
          elements: dict
        complete:
          description: Whether the log was read to its end.
          type: bool
        source:
          description: The file, or V(the journal).
          type: str
"""

from ..module_utils._ansible.module import Module
from ..module_utils._areas.startup.modules.pod_startup_facts import report_startup
from ..module_utils._domain.kubelet_log.sources import DEFAULT_TIMEOUT

MODULE = Module(
    report_startup,
    changes=False,
    options={
        "path": {"type": "path"},
        "since": {"type": "str"},
        "timeout": {"type": "int", "default": DEFAULT_TIMEOUT},
        "root": {"type": "path", "default": "/"},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
