"""A stand-in for a node with a kubelet: its process, its config, its log and its mount table, as files."""

import json
import shutil
import time

from .host import Host
from .kubelet_log import Log

CONFIG = "var/lib/kubelet/config.yaml"
AKS_FLAGS = "etc/default/kubelet"
LOG = "var/log/kubelet.log"
HEAD = "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration"
_UMOUNT = """for path; do :; done
for table in "$ROOT"/proc/*/mountinfo; do
  grep -vF " $path " "$table" > "$table.new"; mv "$table.new" "$table"
done
"""


def mount_line(number, path, filesystem="tmpfs", source=None, *, parent=1, root="/", device=None, tags=""):
    place = f"{number} {parent} {device or f'0:{number}'} {root} {path}"
    return f"{place} rw,relatime{tags and ' '}{tags} - {filesystem} {source or filesystem} rw"


def pod_path(uid, volume="token", plugin="projected", root="/var/lib/kubelet"):
    return f"{root}/pods/{uid}/volumes/kubernetes.io~{plugin}/{volume}"


def mount_table(*mounts):
    """Each mount is a path, or (path, file system, source)."""
    lines = [mount_line(number, *((one,) if isinstance(one, str) else one)) for number, one in enumerate(mounts, 100)]
    return "\n".join([mount_line(1, "/", "ext4", "/dev/sda1", parent=0, device="8:1"), *lines])


class KubeletHost(Host):
    """With `flags`, its kubelet has no config file and takes them from /etc/default/kubelet, as on AKS."""

    def __init__(self, root, config="", flags=None, mounts=(), sandboxes=("uid-of-kube-proxy",)):
        super().__init__(root)
        self.pid = 4100
        self.write(*((CONFIG, f"{HEAD}\n{config}".strip()) if flags is None else (AKS_FLAGS, f"KUBELET_FLAGS={flags}")))
        self.write("proc/sys/fs/mount-max", 100000)
        self.write("proc/1/mountinfo", mount_table(*mounts))
        self.program("sh")  # The rollback's watchdog is noted and not run. A deep test runs it.
        self.program("umount", _UMOUNT)
        items = json.dumps({"items": [{"metadata": {"uid": uid}} for uid in sandboxes]})
        self.program("crictl", f"echo '{items}'")
        self.write(LOG, "")
        self._run_kubelet()
        self.on_kubelet_restart = self.restart_kubelet

    def log(self, log):
        with open(self.root / LOG, "a") as file:
            file.write(log.text())

    def flags(self):
        """Those that the running kubelet has."""
        return self.read(f"proc/{self.pid}/cmdline").split("\0")[1:]

    def restart_kubelet(self):
        shutil.rmtree(self.root / f"proc/{self.pid}")
        self.pid += 1
        self.log(Log(start=time.time(), pid=self.pid - 1).started_kubelet(0))
        self._run_kubelet()

    def _run_kubelet(self):
        aks = (self.root / AKS_FLAGS).exists()
        flags = self.read(AKS_FLAGS).partition("=")[2].split() if aks else [f"--config=/{CONFIG}"]
        self.write(f"proc/{self.pid}/mountinfo", self.read("proc/1/mountinfo"))
        self.write(f"proc/{self.pid}/cmdline", "\0".join(["/usr/bin/kubelet", *flags]))
        self.write(f"proc/{self.pid}/comm", "kubelet")
