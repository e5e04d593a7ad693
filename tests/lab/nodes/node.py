"""One whole node, as a test handles it."""

import json
import subprocess
import sys
from pathlib import Path

import yaml

from tests.lab.binaries import kubernetes_programs
from tests.lab.processes import eventually
from tests.lab.running import CHECKOUT

from .images import CONTROL_PLANE, control_plane_image
from .network import GATEWAY, address_of, pod_prefix_of

KUBELET_CONFIG = "/var/lib/kubelet/config.yaml"
CNI_CONFIG = "/etc/cni/net.d/10-bridge.conflist"
_ENVIRONMENT = {"PATH": "/usr/sbin:/usr/bin", "LC_ALL": "C.UTF-8", "HOME": "/root"}


class WholeNode:
    def __init__(self, name, number, folder, built):
        self.name, self.address, self.pod_prefix = name, address_of(number), pod_prefix_of(number)
        self._number, self._folder, self._built = number, folder / name, built
        self._machine = None

    def power_on(self, network, files, disk_size):
        """`files` are written to its disk first, by path."""
        addresses = {"type": "host-local", "ranges": [[{"subnet": f"{self.pod_prefix}.0/24"}]]}
        bridge = {"type": "bridge", "bridge": "cni0", "isDefaultGateway": True, "ipam": addresses}
        links = ["link set eth0 up", f"address add {self.address}/24 dev eth0", f"route add default via {GATEWAY}"]
        own = {
            "/etc/hostname": f"{self.name}\n",
            "/etc/resolv.conf": f"nameserver {GATEWAY}\n",
            "/etc/eth0.ip": "\n".join([*links, ""]),
            CNI_CONFIG: json.dumps({"cniVersion": "1.0.0", "name": "pods", "plugins": [bridge]}),
        }
        spec = {
            "name": self.name,
            "mac": f"02:00:00:00:00:{self._number:02x}",
            "cgroup": f"{self._folder.parent.name}-{self.name}",
            "network": network.path,
            "base": str(self._built / "root"),
            "disk_size": disk_size,
            "files": {**files, **own},
        }
        self._folder.mkdir()
        (self._folder / "machine.json").write_text(json.dumps(spec))
        with open(self._folder / "console.log", "wb") as console:
            self._machine = subprocess.Popen(
                [sys.executable, "-m", "tests.lab.nodes.machine", self._folder],
                cwd=CHECKOUT,
                stdin=subprocess.PIPE,
                stdout=console,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )

    def power_off(self):
        if self._machine:
            self._machine.communicate()

    def wait_for_runtime(self):
        def answers():
            assert self._machine.poll() is None, (self._folder / "console.log").read_text()
            return self._init() and self.path("/run/containerd/containerd.sock").exists()

        eventually(lambda: answers() and self.path("/run/.boot_id").exists(), 240, f"{self.name} to boot")

    def path(self, path):
        """Where a file of the node is seen from outside. Change files with `write`, which gives them an owner."""
        return Path(f"/proc/{self._init()}/root{path}")

    def run(self, script, stdin=None, check=True, arguments=()):
        """The output of a shell script, run as root. It needs neither the node's network nor its sshd."""
        command = ["nsenter", f"--target={self._init()}", "--all", "bash", "-ec", script, *arguments]
        done = subprocess.run(command, input=stdin or b"", env=_ENVIRONMENT, capture_output=True, timeout=240)
        output = done.stdout.decode(errors="replace")
        assert not (check and done.returncode), f"{self.name}: {script}\n{output}{done.stderr.decode()}"
        return output

    def write(self, path, content):
        data = content.encode() if isinstance(content, str) else content
        self.run(f"mkdir -p {Path(path).parent}; cat > {path}", data)

    def load_images(self, *names):
        for name in names or ("pause", "busybox"):
            self.run("ctr --namespace=k8s.io images import -", (self._built / f"images/{name}.tar").read_bytes())

    def install_kubernetes(self, version, with_the_control_plane):
        """In place of the newest, before the node has joined."""
        for name in ("kubeadm", "kubelet"):
            self.write(f"/usr/bin/{name}.new", (kubernetes_programs(version) / name).read_bytes())
            self.run(f"chmod +x /usr/bin/{name}.new; mv /usr/bin/{name}.new /usr/bin/{name}")
        for name in CONTROL_PLANE if with_the_control_plane else ():
            self.run("ctr --namespace=k8s.io images import -", control_plane_image(name, version, self._built / "root"))

    def configure_kubelet(self, restart=True, **settings):
        self.write(KUBELET_CONFIG, yaml.safe_dump({**yaml.safe_load(self.run(f"cat {KUBELET_CONFIG}")), **settings}))
        if restart:
            self.run("systemctl restart kubelet")

    def journal(self, unit="kubelet"):
        return self.run(f"journalctl --unit={unit} --no-pager --quiet")

    def kubelet_pid(self):
        """As the node sees it, or 0."""
        return int(self.run("systemctl show kubelet --property=MainPID --value"))

    def kubelet_is_up(self):
        """A kubelet that keeps exiting can keep its Node Ready."""
        pid = self.kubelet_pid()
        return pid and "Starting kubelet main sync loop" in self.run(f"journalctl --boot --quiet _PID={pid}")

    def boot_id(self):
        return self.run("cat /proc/sys/kernel/random/boot_id").strip()

    def _init(self):
        try:
            return (self._folder / "init.pid").read_text()
        except FileNotFoundError:
            return None
