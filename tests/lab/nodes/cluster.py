"""A kubeadm cluster of whole nodes, each with real systemd, journald, sshd, containerd, a kubelet and an ext4 disk.

It needs root. The kernel is this machine's, so hugepages, kernel arguments and the kernel's log need a QEMU guest.
"""

import contextlib
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.lab import objects
from tests.lab.binaries import NEWEST_KUBERNETES, kubernetes_programs
from tests.lab.data import merged
from tests.lab.kinds import NODE, POD
from tests.lab.lab import Lab
from tests.lab.processes import eventually
from tests.lab.running import CHECKOUT

from .base import USER, node_files
from .images import BUSYBOX
from .kubeadm import Kubeadm
from .network import Network
from .node import WholeNode

WAYS = ("ssh", "node_debug")


class WholeCluster:
    """A context manager, inside which this thread is on the nodes' network. `lab` is never reset."""

    def __init__(self, workers=2, version=NEWEST_KUBERNETES):
        self._version = version
        self._names = ["cp-1", *(f"w-{number}" for number in range(1, workers + 1))]

    def __enter__(self):
        built = node_files()
        kubernetes_programs(self._version)  # The nodes' network reaches no package.
        with contextlib.ExitStack() as stack:
            self.folder = Path(tempfile.mkdtemp(prefix="nodecare-nodes-"))
            self.network = stack.enter_context(contextlib.closing(Network(len(self._names), self.folder)))
            self.nodes = {name: WholeNode(name, number, self.folder, built) for number, name in enumerate(self._names)}
            self.master, *self.workers = self.nodes.values()
            stack.callback(for_each, self.nodes.values(), WholeNode.power_off)
            stack.enter_context(self.network.entered())
            self._boot()
            plane = Kubeadm(self.folder / "lab", self.master, self._version)
            self.lab = stack.enter_context(Lab(control_plane=plane))
            self._join(plane.join_command())
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def reach(self, way="ssh"):
        """The settings of `Lab.playbook` for the shipped inventory: as an ordinary user over SSH, or by debug pods."""
        options = ["-i", CHECKOUT / "inventory/nodes.yml", "--forks=12"]
        if way == "node_debug":
            return {"options": options, "environment": {"NODECARE_CONNECTION": "node_debug"}}
        return {"options": [*options, f"--user={USER}", "--become"], "environment": self.ssh_environment()}

    def play(self, node, tasks, way="ssh", **settings):
        plays = [{"hosts": node.name, "gather_facts": False, "tasks": tasks}]
        return self.lab.playbook(plays, **self.reach(way), **settings)

    def ssh_environment(self):
        return {
            "ANSIBLE_SSH_COMMON_ARGS": f"-F {self.folder}/ssh_config",
            "ANSIBLE_SSH_CONTROL_PATH_DIR": str(self.folder),
            "ANSIBLE_PYTHON_INTERPRETER": "auto_silent",
        }

    def readiness(self, node):
        """The status of its Ready condition."""
        return self.condition(node, "Ready").get("status")

    def condition(self, node, name):
        conditions = (self.lab.get(NODE, node.name) or {}).get("status", {}).get("conditions", ())
        return next((one for one in conditions if one["type"] == name), {})

    def wait_until_ready(self, *nodes):
        for node in nodes:
            eventually(lambda node=node: self.readiness(node) == "True", 180, f"{node.name} to be Ready", every=0.3)

    def pod(self, name, node, container=None, **spec):
        """A pod that sleeps on this node. `container` and `spec` add to its container and its spec."""
        main = {"name": "main", "image": BUSYBOX, "command": ["sleep", "86400"], **(container or {})}
        spec = {"containers": [main], "terminationGracePeriodSeconds": 1, **spec}
        return merged(objects.pod(name, node.name, owner=None), {"spec": spec})

    def wait_until_running(self, name, seconds=120):
        def running():
            pod = self.lab.get(POD, name, objects.NAMESPACE)
            return pod["status"].get("phase") == "Running" and pod

        return eventually(running, seconds, f"pod {name} to run", every=0.3)

    def _boot(self):
        key = self.folder / "key"
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
        aliases = "".join(f"Host {node.name}\n  HostName {node.address}\n" for node in self.nodes.values())
        trust = "StrictHostKeyChecking no\n  UserKnownHostsFile /dev/null\n  LogLevel ERROR"
        (self.folder / "ssh_config").write_text(f"{aliases}Host *\n  User {USER}\n  IdentityFile {key}\n  {trust}\n")
        hosts = "".join(f"{node.address} {node.name}\n" for node in self.nodes.values())
        files = {
            "/etc/hosts": f"127.0.0.1 localhost\n{hosts}",
            "/etc/ssh/authorized_keys": key.with_suffix(".pub").read_text(),
        }
        for node in self.nodes.values():
            node.power_on(self.network, files, "4G" if node is self.master else "1500M")
        for_each(self.nodes.values(), WholeNode.wait_for_runtime)
        for_each(self.nodes.values(), WholeNode.load_images)
        if self._version != NEWEST_KUBERNETES:
            for_each(self.nodes.values(), lambda node: node.install_kubernetes(self._version, node is self.master))

    def _join(self, command):
        for_each(self.workers, lambda node: node.run(command))
        self.wait_until_ready(*self.nodes.values())
        for node in self.workers:
            self.lab.patch(NODE, node.name, {"metadata": {"labels": {"node-role.kubernetes.io/worker": ""}}})
        self.lab.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": objects.NAMESPACE}})
        account = f"/api/v1/namespaces/{objects.NAMESPACE}/serviceaccounts/default"
        eventually(lambda: self.lab.api.send("GET", account).status == 200, 60, "the default ServiceAccount")


def for_each(items, work):
    """All at once."""
    with ThreadPoolExecutor(32) as pool:
        return list(pool.map(work, items))
