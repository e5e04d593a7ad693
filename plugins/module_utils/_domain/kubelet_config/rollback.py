"""A watchdog on the node that restores the old files if the kubelet does not come back from its next restart.

Ansible may be locked out by then: a debug pod's connection runs through that kubelet.
"""

from __future__ import annotations

import contextlib
import os
import shlex
from collections.abc import Sequence

from ..._host.atomic_write import write_atomically
from ..._host.files import HostFiles, RootFiles
from ..._host.programs import Programs
from ..._model.errors import NodecareError
from .kubelet_process import Kubelet

BACKUP = ".nodecare-backup"
UNIT = "nodecare-kubelet-rollback"
STEADY_SECONDS = 10
# Under /run, since a reboot restarts the kubelet and ends the watchdog alike.
_MARKER = "run/nodecare/kubelet-before-change"
_SCRIPT = "run/nodecare/kubelet-rollback.sh"
_PATIENCE_SECONDS = 3600

# systemd restarts a kubelet that fails, so "active" proves little: one process must last, and answer.
_WATCHDOG = """\
main_pid() { systemctl show -p MainPID -- "$service" | sed -n 's/^MainPID=//p'; }
answers() { [ -z "$health" ] || ! command -v curl >/dev/null || curl -fs --noproxy '*' -m 2 -o /dev/null "$health"; }

while [ "$(main_pid)" = "$old_pid" ]; do
  [ $((patience -= 1)) -gt 0 ] || exit 0
  sleep 1
done
last= steady=0
while [ $((seconds -= 1)) -ge 0 ]; do
  pid=$(main_pid)
  if [ "${pid:-0}" != 0 ] && [ "$pid" = "$last" ]; then steady=$((steady + 1)); else steady=0; fi
  [ "$steady" -ge "$needed" ] && answers && exit 0
  last=$pid
  sleep 1
done
echo "The kubelet did not come back, so its old settings are restored."
for file in "$@"; do
  cp -p "$file$backup" "$file.restoring" && mv -f "$file.restoring" "$file"
done
systemctl daemon-reload
systemctl reset-failed -- "$service"
systemctl restart -- "$service"
"""


def change_is_pending(files: HostFiles, kubelet: Kubelet | None) -> bool:
    """The files were changed under the kubelet that is still running."""
    return kubelet is not None and files.read(_MARKER) == kubelet.identity


def mark_pending(files: RootFiles, kubelet: Kubelet) -> None:
    write_atomically(files.locate(_MARKER), kubelet.identity.encode())


class Rollback:
    def __init__(self, files: RootFiles, service: str) -> None:
        self._files, self._programs, self._service = files, Programs(files), service

    @property
    def possible(self) -> bool:
        """Without systemd as process 1, as in a container, its programs are there and do nothing."""
        with contextlib.suppress(NodecareError):
            state = self._programs.run("systemctl", "show", "-p", "LoadState", "--", self._service)
            return bool(self._programs.find("systemd-run")) and "=not-found" not in state
        return False

    @property
    def armed(self) -> bool:
        return self._main_pid(UNIT) not in ("", "0")

    def arm(self, paths: Sequence[str], seconds: int, health_url: str) -> None:
        """Each of the paths must have its backup."""
        values = {
            "service": self._service,
            "old_pid": self._main_pid(self._service),
            "health": health_url,
            "backup": BACKUP,
            "patience": _PATIENCE_SECONDS,
            "seconds": seconds,
            "needed": STEADY_SECONDS,
        }
        lines = [f"{name}={shlex.quote(str(value))}" for name, value in values.items()]
        targets = shlex.join(os.path.realpath(self._files.locate(path)) for path in paths)
        script = self._files.locate(_SCRIPT)
        for verb in ("stop", "reset-failed"):
            with contextlib.suppress(NodecareError):
                self._programs.run("systemctl", verb, UNIT)
        write_atomically(script, "\n".join([*lines, f"set -- {targets}", _WATCHDOG]).encode())
        self._programs.run("systemd-run", f"--unit={UNIT}", "--collect", "/bin/sh", script)

    def _main_pid(self, unit: str) -> str:
        shown = self._programs.run("systemctl", "show", "-p", "MainPID", "--", unit)
        return "".join(shown.partition("MainPID=")[2].split()[:1])
