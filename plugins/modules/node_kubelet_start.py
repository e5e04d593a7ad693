#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_kubelet_start
short_description: Start a kubelet that is stopped
version_added: 0.2.0
author: nodecare contributors (!UNKNOWN)
description:
  - Starts the kubelet's unit, and checks that it stays up. A kubelet that runs is left alone.
  - It refuses if the kubelet's last run ended with a fatal error (C(kubelet-fatal)), and never starts a masked unit.
  - It does not ask the cluster. The role C(fix_health) leaves a cordoned node's kubelet stopped.
  - A debug pod cannot start on such a node, so this needs SSH.
extends_documentation_fragment:
  - nodecare.core.common.changes
  - nodecare.core.common.root
options:
  service:
    description: The kubelet's systemd unit.
    type: str
    default: kubelet
  timeout:
    description: Seconds to wait for the unit to be active.
    type: int
    default: 120
"""

EXAMPLES = r"""
- name: Start the kubelet, unless it died of an error
  nodecare.core.node_kubelet_start:
  become: true
"""

RETURN = r"""
"""

from ..module_utils._ansible.module import Module
from ..module_utils._areas.health.modules.node_kubelet_start import start_kubelet

MODULE = Module(
    start_kubelet,
    options={
        "service": {"type": "str", "default": "kubelet"},
        "timeout": {"type": "int", "default": 120},
        "root": {"type": "path", "default": "/"},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
