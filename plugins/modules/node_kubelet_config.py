#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_kubelet_config
short_description: Change a kubelet's settings on the node, with a rollback
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - For nodes with no Machine Config Operator, such as those of kubeadm and AKS.
  - Changes each setting where it takes effect. A flag beats a drop-in of C(--config-dir), which beats the config file.
  - Each file is replaced atomically, and its old content is kept beside it as C(FILE.nodecare-backup).
  - Before it writes, it has systemd start a watchdog. If the kubelet is restarted within an hour and does not come
    back, the watchdog restores the backups and restarts it again, with no need of a connection.
  - It does not restart the kubelet. M(nodecare.core.node_restart) does.
  - "Refusals: C(flag-overrides), C(generated-file), C(managed-by-mco), C(no-rollback) and C(unknown-setting).
    docs/startup.md describes them."
extends_documentation_fragment:
  - nodecare.core.common.changes
  - nodecare.core.common.root
options:
  settings:
    description: Top-level fields of KubeletConfiguration. A mapping or a list replaces the field's whole value.
    type: dict
    required: true
  state:
    description:
      - V(present) writes the settings.
      - V(confirmed) writes nothing. It waits until the kubelet has restarted and the watchdog is done, and fails
        unless the kubelet then has the settings. In check mode it does not wait.
    type: str
    choices: [present, confirmed]
    default: present
  path:
    description: The config file, as the node names it. By default, the running kubelet's C(--config).
    type: str
  service:
    description: The systemd unit that runs the kubelet.
    type: str
    default: kubelet
  rollback_after:
    description: Seconds that the restarted kubelet has to run for 10 seconds without a break and answer on C(/healthz).
    type: int
    default: 90
  timeout:
    description: Seconds to wait, with O(state=confirmed).
    type: int
    default: 180
"""

EXAMPLES = r"""
- name: Let the kubelet ask the API server more often
  nodecare.core.node_kubelet_config:
    settings: &limits
      kubeAPIQPS: 50
      kubeAPIBurst: 100
  register: kubelet

- name: Restart it
  nodecare.core.node_restart:
    target: kubelet
  when: kubelet.restart_required

- name: See that it came back with them
  nodecare.core.node_kubelet_config:
    settings: *limits
    state: confirmed
"""

RETURN = r"""
restart_required:
  description: Whether the running kubelet lacks the settings. It stays true on later runs, until the restart.
  returned: success
  type: bool
files:
  description: For each setting, the file in which it takes effect.
  returned: when O(state=present)
  type: dict
backups:
  description: The backups of the files that were changed.
  returned: when O(state=present)
  type: list
  elements: str
rollback_armed:
  description: Whether the watchdog is waiting for the restart.
  returned: when a change was written and awaits its restart
  type: bool
"""

from ..module_utils._ansible.module import Module
from ..module_utils._areas.startup.modules.node_kubelet_config import set_node_kubelet_config

MODULE = Module(
    set_node_kubelet_config,
    options={
        "settings": {"type": "dict", "required": True},
        "state": {"type": "str", "choices": ["present", "confirmed"], "default": "present"},
        "path": {"type": "str"},
        "service": {"type": "str", "default": "kubelet"},
        "rollback_after": {"type": "int", "default": 90},
        "timeout": {"type": "int", "default": 180},
        "root": {"type": "path", "default": "/"},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
