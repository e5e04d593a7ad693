"""Process 1 of a test node's private namespaces: it hides the machine, then stands in for systemd.

Called as `systemctl` or `systemd-run`, it passes its arguments to that process. It needs the standard library only.
"""

import contextlib
import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

SOCKET = "/run/stand-in-systemd.sock"
ADDRESS = "192.0.2.1"  # From the range kept for documentation, and only on the namespace's own loopback device.
FLAGS_FILE = "/var/lib/kubelet/kubeadm-flags.env"
KUBELET_LOG = "/var/log/kubelet.log"
PRIVATE_FOLDERS = ("/var/lib", "/var/log", "/opt", "/usr/libexec", "/usr/local/sbin")
# The kubelet would set these for the whole machine, so it is shown plain files that already hold what it wants.
_SYSCTLS = {
    "vm/overcommit_memory": 1,
    "vm/panic_on_oom": 0,
    "kernel/panic": 10,
    "kernel/panic_on_oops": 1,
    "kernel/keys/root_maxkeys": 1000000,
    "kernel/keys/root_maxbytes": 25000000,
}


def call(*command):
    subprocess.run([str(part) for part in command], check=True)


def isolate(folder, name):
    socket.sethostname(name)
    call("ip", "link", "set", "lo", "up")
    call("ip", "address", "add", f"{ADDRESS}/32", "dev", "lo")
    for path in PRIVATE_FOLDERS:
        call("mount", "--bind", f"{folder}/root{path}", path)
    call("mount", "-t", "overlay", "etc", "-o", f"lowerdir=/etc,upperdir={folder}/etc,workdir={folder}/work", "/etc")
    call("mount", "-t", "tmpfs", "run", "/run")
    for key, value in _SYSCTLS.items():
        decoy = folder / key.replace("/", ".")
        decoy.write_text(f"{value}\n")
        call("mount", "--bind", decoy, f"/proc/sys/{key}")
    for line in Path("/proc/self/mounts").read_text().splitlines():
        if line.split()[2] in ("cgroup", "cgroup2"):
            call("mount", "-o", "remount,bind,ro", line.split()[1])
    for program in ("systemctl", "systemd-run"):
        stand_in = Path("/usr/local/sbin", program)
        stand_in.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-IS", __file__, program])} "$@"\n')
        stand_in.chmod(0o755)
        if Path("/usr/bin", program).exists():
            call("mount", "--bind", stand_in, f"/usr/bin/{program}")
    # The peer groups are new, so nothing propagates out of this namespace.
    call("mount", "--make-rshared", "/")


class Systemd:
    """Runs containerd, a kubelet that is restarted whenever it ends, and transient units."""

    def __init__(self, folder, kubelet):
        self.folder, self.kubelet = folder, kubelet
        self.running = {}
        self.services = {"kubelet": None, "containerd": ["containerd", "--config", f"{folder}/containerd.toml"]}
        self.due = {"containerd": (0, self.services["containerd"])}

    def serve(self):
        with socket.socket(socket.AF_UNIX) as server:
            server.bind(SOCKET)
            server.listen()
            server.settimeout(0.05)
            (self.folder / "booted").touch()
            while True:
                self._tend()
                with contextlib.suppress(OSError), server.accept()[0] as caller:
                    program, *arguments = json.loads(caller.makefile().readline())
                    with open(self.folder / "calls", "a") as calls:
                        print(program, *arguments, file=calls)
                    answer = self.systemctl(arguments) if program == "systemctl" else self.systemd_run(arguments)
                    self._tend()
                    caller.sendall(json.dumps(answer).encode())

    def systemctl(self, arguments):
        words = [word for word in arguments if word[0] != "-" and not word[0].isupper()]
        verb, units = words[0], [unit.removesuffix(".service") for unit in words[1:]]
        if verb in ("stop", "restart"):
            for unit in units:
                self._stop(unit)
        if verb in ("start", "restart") and units[0] in self.services and units[0] not in self.running:
            self.due[units[0]] = 0, self.services[units[0]]
        if verb == "is-active":
            return (0, "active") if units[0] in self.running else (3, "inactive")
        if verb == "show":
            return 0, "\n\n".join(map(self._show, units))
        known = ("start", "stop", "restart", "daemon-reload", "reset-failed")
        return (0, "") if verb in known else (1, f"The stand-in for systemd cannot {verb}.")

    def systemd_run(self, arguments):
        options = {}
        while arguments[0].startswith("-"):
            name, _sign, options[name] = arguments.pop(0).partition("=")
        unit = options.get("--unit", f"run-{time.monotonic_ns()}")
        if "--scope" in options or unit in self.running:
            return 1, "The stand-in for systemd makes no scopes, and no unit twice."
        self.due[unit] = time.monotonic() + float(options.get("--on-active", "0").rstrip("s")), arguments
        return 0, ""

    def _show(self, unit):
        load = "loaded" if unit in (*self.services, *self.running) else "not-found"
        waiting = ("activating", "auto-restart") if unit in self.due else ("inactive", "dead")
        state, detail = ("active", "running") if unit in self.running else waiting
        states = f"LoadState={load}\nActiveState={state}\nSubState={detail}"
        return f"Id={unit}.service\n{states}\nMainPID={self.running.get(unit, 0)}"

    def _stop(self, unit):
        self.due.pop(unit, None)
        if pid := self.running.pop(unit, None):
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)

    def _tend(self):
        with contextlib.suppress(ChildProcessError):
            while ended := os.waitpid(-1, os.WNOHANG)[0]:
                if self.running.get("kubelet") == ended:
                    self.due["kubelet"] = time.monotonic() + 1, None
                self.running = {unit: pid for unit, pid in self.running.items() if pid != ended}
        for unit, (moment, command) in list(self.due.items()):
            if moment <= time.monotonic():
                del self.due[unit]
                self.running[unit] = self._spawn(unit, command or self._kubelet_command())

    def _kubelet_command(self):
        flags = shlex.split(Path(FLAGS_FILE).read_text().partition("=")[2])[0]
        return [self.kubelet, *flags.split()]

    def _spawn(self, unit, command):
        log = os.POSIX_SPAWN_OPEN, 1, f"/var/log/{unit}.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o644
        return os.posix_spawnp(command[0], command, os.environ, file_actions=[log, (os.POSIX_SPAWN_DUP2, 1, 2)])


def ask(arguments):
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(SOCKET)
        connection.sendall(json.dumps(arguments).encode() + b"\n")
        status, output = json.load(connection.makefile())
    if output:
        print(output)
    sys.exit(status)


if __name__ == "__main__":
    if sys.argv[1] != "boot":
        ask(sys.argv[1:])
    if os.getpid() != 1:
        sys.exit("This must be process 1 of new namespaces.")
    isolate(Path(sys.argv[2]), sys.argv[3])
    Systemd(Path(sys.argv[2]), sys.argv[4]).serve()
