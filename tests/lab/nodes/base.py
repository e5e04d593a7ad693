"""The files that every whole node starts with: Debian, a kubelet and what is in files/. Built once, in the cache."""

import fcntl
import hashlib
import os
import shutil
import stat
import subprocess
from pathlib import Path

from tests.lab.binaries import CACHE, NEWEST_KUBERNETES, kubernetes_programs

from . import images
from .machine import NODE_ROOT_UID

USER = "ops"
_FILES = Path(__file__).with_name("files")
_RELEASE = "bookworm"
_PACKAGES = (
    "systemd,systemd-sysv,dbus,libpam-systemd,openssh-server,python3,sudo,containerd,runc,containernetworking-plugins,"
    "iptables,iproute2,conntrack,procps,util-linux,mount,busybox-static,openssl,ca-certificates,curl"
)
# With a writable /sys, systemd-networkd waits for udev for ever, so eth0.service does its work.
_MASKED = (
    "systemd-networkd.service systemd-networkd.socket systemd-networkd-wait-online.service sys-kernel-debug.mount "
    "sys-kernel-config.mount sys-kernel-tracing.mount dev-hugepages.mount systemd-journald-audit.socket "
    "console-getty.service getty-static.service apt-daily.timer apt-daily-upgrade.timer fstrim.timer "
    "e2scrub_all.timer e2scrub_reap.service"
)
_SET_UP = f"""
useradd --create-home --shell /bin/bash --password '*' {USER}
mkdir -p /opt/cni/bin /etc/cni/net.d /etc/kubernetes/manifests /var/log/journal
cd /usr/lib/cni; cp bridge host-local loopback portmap /opt/cni/bin/
: > /etc/machine-id
systemctl --quiet enable kubelet etcd eth0
systemctl --quiet mask {_MASKED}
"""


def node_files():
    """A folder with the node's files in root/, and its container images in images/."""
    recipe = [Path(__file__), Path(images.__file__), *sorted(path for path in _FILES.rglob("*") if path.is_file())]
    digest = hashlib.sha256(NEWEST_KUBERNETES.encode() + b"".join(path.read_bytes() for path in recipe))
    folder = CACHE / f"node-{digest.hexdigest()[:12]}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with open(CACHE / "node.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / ".complete").exists():
            for outdated in CACHE.glob("node-*"):
                shutil.rmtree(outdated)
            _build(folder)
            (folder / ".complete").touch()
    return folder


def _build(folder):
    root = folder / "root"
    folder.mkdir()
    # In namespaces of its own, so that no mount of the build is seen or left on this machine.
    private = ["unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
    bootstrap = ["mmdebstrap", "--quiet", "--mode=root", "--variant=apt", f"--include={_PACKAGES}"]
    subprocess.run([*private, *bootstrap, _RELEASE, root, *_debian_mirror()], check=True, stdin=subprocess.DEVNULL)
    for file in (path for path in _FILES.rglob("*") if path.is_file()):
        target = root / file.relative_to(_FILES)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)
        target.chmod(0o644)
    # Copies, since conda's files are hard links into its cache, and these get another owner.
    for name in ("kubelet", "kubeadm"):
        shutil.copy(kubernetes_programs(NEWEST_KUBERNETES) / name, root / "usr/bin")
    subprocess.run(["chroot", root, "sh", "-ec", _SET_UP], check=True)
    images.write_images(folder / "images", root)
    _give_to_the_node(root)


def _debian_mirror():
    """The one that this machine uses. With none, mmdebstrap takes its own default."""
    asked = ["apt-get", "indextargets", "--no-release-info", "--format=$(REPO_URI)", f"Release: {_RELEASE}"]
    return subprocess.check_output(asked, text=True).split()[:1]


def _give_to_the_node(root):
    paths = [root, *(Path(folder, name) for folder, folders, files in os.walk(root) for name in (*folders, *files))]
    for path in paths:
        was = path.lstat()
        if was.st_uid < NODE_ROOT_UID:  # A hard link is met twice.
            os.lchown(path, was.st_uid + NODE_ROOT_UID, was.st_gid + NODE_ROOT_UID)
            if not stat.S_ISLNK(was.st_mode):
                path.chmod(was.st_mode)  # A change of owner clears the setuid bit, which sudo needs.
