"""A real kubelet and containerd in private namespaces, joined to a lab of their own.

The node shares this machine's files, apart from /etc, /run and node_init.PRIVATE_FOLDERS. It makes no cgroups, so
limits and eviction do not work, and its pods have no network. systemd and the CNI plugin are stand-ins.
"""

import contextlib
import hashlib
import io
import json
import os
import platform
import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import yaml
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE, POD
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import holds
from ansible_collections.nodecare.core.plugins.module_utils._model.data import dig, merged

from tests.lab import objects, processes
from tests.lab.lab import Lab

from . import node_init
from .tunnels import Tunnels, egress_flag

IMAGE = "localhost/busybox:1"
CONFIG_FILE = "/var/lib/kubelet/config.yaml"
_ENVIRONMENT = {"PATH": "/usr/local/sbin:/usr/sbin:/usr/bin:/sbin:/bin", "LC_ALL": "C.UTF-8"}
_SETTINGS = {
    "apiVersion": "kubelet.config.k8s.io/v1beta1",
    "kind": "KubeletConfiguration",
    "address": node_init.ADDRESS,
    "authentication": {"anonymous": {"enabled": True}, "webhook": {"enabled": False}},
    "authorization": {"mode": "AlwaysAllow"},
    "cgroupsPerQOS": False,
    "enforceNodeAllocatable": [],
    "evictionHard": {"memory.available": "1Mi"},
    "failSwapOn": False,
    "imageGCHighThresholdPercent": 100,
    "makeIPTablesUtilChains": False,
    "oomScoreAdj": 0,
    "resolvConf": "",
}
_CONTAINERD = f"""
version = 2
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "{IMAGE}"
restrict_oom_score_adj = true
disable_cgroup = true
disable_apparmor = true
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "/opt/cni/bin"
conf_dir = "/opt/cni/conf"
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc.options]
BinaryName = "/opt/runc-without-cgroups"
"""
_CNI_PLUGIN = """#!/bin/sh
cat >/dev/null
[ "$CNI_COMMAND" = ADD ] || exit 0
printf '{"cniVersion": "0.3.1", "interfaces": [{"name": "%s", "sandbox": "%s"}],' "$CNI_IFNAME" "$CNI_NETNS"
printf '"ips": [{"version": "4", "interface": 0, "address": "198.51.100.9/24"}]}'
"""


class RealNode:
    """A context manager. `settings` adds to the kubelet's config file, and `flags` to its command line."""

    def __init__(self, name="real-1", settings=None, flags=()):
        self.name, self._settings, self._flags = name, settings or {}, flags

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            self.folder = Path(tempfile.mkdtemp(prefix="nodecare-node-"))
            stack.callback(shutil.rmtree, self.folder, ignore_errors=True)
            self.lab = stack.enter_context(Lab([egress_flag(self.folder)]))
            self._lay_out_files()
            self._boot(stack)
            self._tunnels = stack.enter_context(contextlib.closing(Tunnels(self.pid)))
            self._tunnels.outward(self.lab.control_plane.port)
            self._tunnels.carry_egress(self.folder)
            self._join()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def path(self, path):
        """Where a file of the node is seen from outside."""
        return Path(f"/proc/{self.pid}/root{path}")

    def enter(self, *command):
        """The command line that runs a command inside the node's namespaces."""
        return ["nsenter", f"--target={self.pid}", "--mount", "--net", "--pid", "--uts", "--ipc", *map(str, command)]

    def run(self, *command, check=True):
        """A command's output."""
        done = subprocess.run(self.enter(*command), env=_ENVIRONMENT, capture_output=True, text=True, timeout=120)
        assert not (check and done.returncode), f"{command}: {done.stdout}{done.stderr}"
        return done.stdout

    def start(self, unit, *command):
        """Runs a server inside until the node stops. Its output is `log(unit)`."""
        self.run("systemd-run", f"--unit={unit}", *command)

    def expose(self, port):
        """A port of this machine's loopback that leads to that port of the node's."""
        return self._tunnels.inward(port)

    def log(self, unit="kubelet"):
        return self.path(f"/var/log/{unit}.log").read_text(errors="replace")

    def calls(self):
        """What systemctl and systemd-run were asked so far."""
        return (self.folder / "calls").read_text().splitlines()

    def kubelet_pid(self):
        """As the node sees it, or 0."""
        return int(self.run("systemctl", "show", "kubelet").rpartition("=")[2])

    def variables(self, **more):
        """Its entry in an inventory: a local connection whose Python runs inside the node."""
        return {"ansible_connection": "local", "ansible_python_interpreter": str(self.folder / "python"), **more}

    def pod(self, name, container=None, **spec):
        """A pod for this node that sleeps. `container` and `spec` add to its container and its spec."""
        main = {"name": "main", "image": IMAGE, "imagePullPolicy": "Never", **(container or {})}
        spec = {"containers": [main], "terminationGracePeriodSeconds": 0, **spec}
        return merged(objects.pod(name, self.name), {"spec": spec})

    def wait_until_running(self, name, namespace=objects.NAMESPACE, seconds=120):
        def running():
            pod = self.lab.get(POD, name, namespace)
            return dig(pod, "status", "phase") == "Running" and pod

        return self._eventually(running, f"pod {name}", seconds)

    def _eventually(self, probe, what, seconds=120):
        try:
            return processes.eventually(probe, seconds, what)
        except AssertionError as error:
            logs = [self.folder / "init.log", *self.folder.glob("root/var/log/*.log")]
            tails = "".join(f"\n--- {log.name}\n{log.read_text(errors='replace')[-3000:]}" for log in logs)
            raise AssertionError(f"{error}{tails}") from None

    def _lay_out_files(self):
        for folder in ("etc", "work", *(f"root{path}" for path in node_init.PRIVATE_FOLDERS)):
            (self.folder / folder).mkdir(parents=True)
        flags = [
            f"--config={CONFIG_FILE}",
            f"--kubeconfig={self.lab.control_plane.kubeconfig('admin')}",
            f"--node-ip={node_init.ADDRESS}",
            "--container-runtime-endpoint=unix:///run/containerd/containerd.sock",
            "--v=2",
            *self._flags,
        ]
        self._write("containerd.toml", _CONTAINERD)
        self._write(f"root{CONFIG_FILE}", yaml.safe_dump({**_SETTINGS, **self._settings}))
        self._write(f"root{node_init.FLAGS_FILE}", f'KUBELET_KUBEADM_ARGS="{" ".join(flags)}"\n')
        self._write("root/opt/runc-without-cgroups", '#!/bin/sh\nexec runc --rootless=true "$@"\n')
        self._write("root/opt/cni/conf/10.conf", json.dumps({"cniVersion": "0.3.1", "name": "none", "type": "none"}))
        for plugin in ("none", "loopback"):
            self._write(f"root/opt/cni/bin/{plugin}", _CNI_PLUGIN)
        (self.folder / "image.tar").write_bytes(_busybox_image())

    def _write(self, path, text):
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        file.chmod(0o755 if text.startswith("#!") else 0o644)

    def _boot(self, stack):
        private = ("--mount", "--propagation=private", "--net", "--pid", "--mount-proc", "--uts", "--ipc")
        kubelet = self.lab.control_plane.programs / "kubelet"
        init = (sys.executable, "-IS", node_init.__file__, "boot", self.folder, self.name, kubelet)
        command = ["unshare", *private, "--fork", "--kill-child", *init]
        parent = processes.start(command, self.folder / "init.log", env=_ENVIRONMENT, cwd="/")
        stack.callback(processes.stop, parent)
        self._eventually(lambda: (self.folder / "booted").exists() or parent.poll() is not None, "the namespaces")
        assert parent.poll() is None, (self.folder / "init.log").read_text()
        self.pid = int(Path(f"/proc/{parent.pid}/task/{parent.pid}/children").read_text())
        # The end of process 1 ends all else in the namespaces, and its parent waits for that.
        stack.callback(parent.wait)
        stack.callback(os.kill, self.pid, signal.SIGKILL)
        python = " ".join(self.enter(sys.executable))
        self._write("python", f'#!/bin/sh\nPATH={_ENVIRONMENT["PATH"]} exec {python} "$@"\n')

    def _join(self):
        self._eventually(self.path("/run/containerd/containerd.sock").exists, "containerd")
        self.run("ctr", "--namespace=k8s.io", "images", "import", self.folder / "image.tar")
        self.run("systemctl", "start", "kubelet")
        self._eventually(lambda: holds(self.lab.get(NODE, self.name) or {}, "Ready"), "the Node to be Ready")


def _busybox_image():
    """An archive as `docker save` writes it, of Debian's static busybox."""
    busybox = shutil.which("busybox")
    applets = subprocess.check_output([busybox, "--list"], text=True).split()
    layer = _tar({"bin/busybox": Path(busybox).read_bytes()}, [f"bin/{name}" for name in applets if name != "busybox"])
    config = {
        "architecture": {"x86_64": "amd64", "aarch64": "arm64"}[platform.machine()],
        "os": "linux",
        "config": {"Env": ["PATH=/bin"], "Cmd": ["sleep", "86400"]},
        "rootfs": {"type": "layers", "diff_ids": [f"sha256:{hashlib.sha256(layer).hexdigest()}"]},
    }
    manifest = [{"Config": "config.json", "RepoTags": [IMAGE], "Layers": ["layer.tar"]}]
    documents = {"config.json": json.dumps(config).encode(), "manifest.json": json.dumps(manifest).encode()}
    return _tar({"layer.tar": layer, **documents})


def _tar(files, links_to_busybox=()):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(content), 0o755
            archive.addfile(member, io.BytesIO(content))
        for name in links_to_busybox:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = tarfile.SYMTYPE, "busybox"
            archive.addfile(member)
    return packed.getvalue()
