#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_facts
short_description: Gather all that a diagnosis needs from a node, in one task
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Gathers the facts of M(nodecare.core.node_health_facts), M(nodecare.core.hugepages_facts),
    M(nodecare.core.numa_facts),
    M(nodecare.core.mount_pressure_facts) and M(nodecare.core.pod_startup_facts).
  - A fact that cannot be read does not fail the task, and is named in RV(ansible_facts.nodecare_unavailable).
extends_documentation_fragment:
  - nodecare.core.common.reads
  - nodecare.core.common.root
options:
  areas:
    description: The areas to gather for. By default, all. V(health), V(hugepages) and V(startup) have node facts.
    type: list
    elements: str
    choices: [drain, health, hugepages, startup, autoscaling, placement, forecast]
"""

EXAMPLES = r"""
- name: Gather what the hugepages checks need
  nodecare.core.node_facts:
    areas: [hugepages]
"""

RETURN = r"""
ansible_facts:
  description: The facts of the modules above, and the kubelet's settings as C(nodecare_kubelet).
  returned: success
  type: dict
  contains:
    nodecare_unavailable:
      description: For each fact that could not be read, the reason.
      returned: success
      type: dict
"""

from ..module_utils._ansible.module import Module
from ..module_utils._engine.node_facts import report_facts
from ..module_utils._engine.registry import NAMES

MODULE = Module(
    report_facts,
    changes=False,
    options={
        "areas": {"type": "list", "elements": "str", "choices": list(NAMES)},
        "root": {"type": "path", "default": "/"},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
