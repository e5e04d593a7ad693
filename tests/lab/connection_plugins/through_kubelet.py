"""A stand-in for a debug pod: the command that restarts a stand-in host's kubelet loses its reply."""

import os
from pathlib import Path

from ansible.errors import AnsibleConnectionFailure
from ansible.plugins.connection import local

DOCUMENTATION = local.DOCUMENTATION.replace("name: local", "name: through_kubelet")


class Connection(local.Connection):
    transport = "through_kubelet"

    def exec_command(self, cmd, in_data=None, sudoable=True):
        calls = Path(os.environ["LAB_HOST_ROOT"]) / "run/calls"
        restarts = calls.read_text().count("systemctl restart")
        result = super().exec_command(cmd, in_data, sudoable)
        if calls.read_text().count("systemctl restart") > restarts:
            raise AnsibleConnectionFailure("the kubelet went away")
        return result
