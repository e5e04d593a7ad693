"""A stand-in for a node whose units can be stopped, with the output of `systemctl show` and of `journalctl`."""

import json

from .host import Host

_STATES = {
    "running": ("loaded", "active", "running", "success"),
    "stopped": ("loaded", "inactive", "dead", "success"),
    "exits": ("loaded", "activating", "auto-restart", "exit-code"),
    "masked": ("masked", "inactive", "dead", "success"),
}
_SYSTEMCTL = """case "$1" in
  show) cat "$ROOT/run/kubelet.unit"; echo; cat "$ROOT/run/crio.unit";;
  start) cp "$ROOT/run/started.unit" "$ROOT/run/new.unit"; mv "$ROOT/run/new.unit" "$ROOT/run/kubelet.unit";;
esac
"""


def _shown(name, state):
    values = zip(("LoadState", "ActiveState", "SubState", "Result"), _STATES[state])
    return "\n".join([f"Id={name}.service", "UnitFileState=enabled", *map("=".join, values)])


class SickHost(Host):
    def __init__(self, root):
        super().__init__(root)
        self.program("systemctl", _SYSTEMCTL)
        self.program("journalctl", 'case "$*" in *--unit=kubelet*) cat "$ROOT/run/journal";; esac')
        self.write("run/started.unit", _shown("kubelet", "running"))
        self.set_units()
        self.log()

    def set_units(self, kubelet="running", runtime="running"):
        self.write("run/kubelet.unit", _shown("kubelet", kubelet))
        self.write("run/crio.unit", _shown("crio", runtime))

    def log(self, *lines):
        self.write("run/journal", "\n".join(f"1772452740.000000 w1 kubelet[7]: {line}" for line in lines))

    def set_rendered(self, name, *files):
        config = {"metadata": {"name": name}, "spec": {"config": {"storage": {"files": files}}}}
        self.write("etc/machine-config-daemon/currentconfig", json.dumps(config))

    def starts(self):
        return sum(call.startswith("systemctl start") for call in self.calls("systemctl"))
