"""A stand-in for a node: a folder with its files, and stand-in programs that only note how they were called."""

import os
import subprocess
import sys
import threading
import uuid
from pathlib import Path

from .base import StandIn

BOOT_ID = "proc/sys/kernel/random/boot_id"
# It runs at once, and only a program of the stand-in's own folder: never this machine's systemctl.
_SYSTEMD_RUN = """
while [ "${1#-}" != "$1" ]; do shift; done
program="$ROOT/usr/bin/${1##*/}"; shift
exec "$program" "$@"
"""


def stand_in_host(root, **variables):
    """Inventory variables for a node that is only a folder."""
    return {
        "ansible_connection": "local",
        "ansible_python_interpreter": os.environ.get("NODECARE_LAB_NODE_PYTHON", sys.executable),
        "nodecare_root": str(root),
        **variables,
    }


class Host:
    """Set `on_kubelet_restart` and `on_reboot`, and pass it to `attend`, to have the node react."""

    def __init__(self, root, boot_id=None):
        self.root = Path(root)
        self.on_kubelet_restart = self.on_reboot = self.on_tick = lambda: None
        self.write(BOOT_ID, boot_id or uuid.uuid4())
        self.write("run/calls", "")
        self.program("systemctl")
        self.program("systemd-run", _SYSTEMD_RUN)

    def write(self, path, text):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{text}\n" if text != "" else "")
        return file

    def read(self, path):
        return (self.root / path).read_text().strip()

    def program(self, name, script=""):
        """A shell script in usr/bin, in which $ROOT is this folder."""
        note = f'printf "%s\\n" "{name} $*" >> "$ROOT/run/calls"'
        self.write(f"usr/bin/{name}", f'#!/bin/sh\nROOT="${{0%/usr/bin/*}}"\n{note}\n{script}').chmod(0o755)

    def call(self, program):
        subprocess.run([self.root / "usr/bin" / program], check=True)

    def calls(self, program=None):
        """The command lines so far, of one program or of all."""
        lines = self.read("run/calls").splitlines()
        return [line for line in lines if program in (None, line.split()[0])]

    def restarts(self):
        """The target of each restart so far: kubelet or machine."""
        targets = {"restart": "kubelet", "reboot": "machine"}
        return [targets[word] for call in self.calls("systemctl") for word in call.split() if word in targets]

    @property
    def boot_id(self):
        return self.read(BOOT_ID)

    def variables(self, **more):
        """Its entry in an inventory."""
        return stand_in_host(self.root, **more)


class _Systemd(StandIn):
    def setup(self):
        self.handled, self.lock = {}, threading.Lock()

    def reconcile(self):
        with self.lock:
            for host, count in self.handled.items():
                for target in host.restarts()[count:]:
                    if target == "machine":
                        host.write(BOOT_ID, uuid.uuid4())
                    (host.on_reboot if target == "machine" else host.on_kubelet_restart)()
                    self.handled[host] += 1
                host.on_tick()


def attend(lab, host):
    """Until the lab's next reset, runs the host's callbacks shortly after each restart that is asked of it."""
    systemd = lab.start(_Systemd())
    with systemd.lock:
        systemd.handled[host] = len(host.restarts())
    return host
