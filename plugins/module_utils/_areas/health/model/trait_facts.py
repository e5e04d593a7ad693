"""What a node is made of, to compare it with its peers, and what was last changed on it."""

from __future__ import annotations

import contextlib
import hashlib
import os
import re

from ...._host.files import HostFiles, RootFiles
from ...._model.data import Json, without_none
from ...._model.secrets import masked
from .commands import output_of

# Each machine has its own value of these.
_OWN_ARGUMENTS = (
    "BOOT_IMAGE",
    "root",
    "boot",
    "ostree",
    "resume",
    "ip",
    "initrd",
    "rd.",
    "ignition.",
    "systemd.machine",
)
_MODULES = (
    "br_netfilter overlay vxlan geneve wireguard ipip openvswitch ip_tables iptable_nat nf_tables ip_vs nf_conntrack "
    "dm_multipath iscsi_tcp nvme_tcp rbd ceph nvidia nouveau kvm vfio_pci irdma"
)
_SYSCTLS = (
    "net/ipv4/ip_forward net/ipv4/conf/all/rp_filter net/ipv6/conf/all/disable_ipv6 net/bridge/bridge-nf-call-iptables "
    "fs/inotify/max_user_instances fs/inotify/max_user_watches kernel/pid_max kernel/keys/maxkeys kernel/panic "
    "vm/overcommit_memory vm/max_map_count user/max_user_namespaces"
)
_CONFIGS = (
    "etc/containerd/config.toml",
    "etc/crio/crio.conf",
    "etc/containers/registries.conf",
    "etc/containers/storage.conf",
    "var/lib/kubelet/config.yaml",
    "etc/multipath.conf",
    "etc/resolv.conf",
)
_PACKAGES = "containerd containerd.io cri-o runc crun kubelet systemd iptables NetworkManager openvswitch open-iscsi"
_PACKAGE_RECORDS = ("var/log/dpkg.log", "var/log/dnf.rpm.log")
_UPGRADED = re.compile(r" (?:upgrade ([\w.+-]+)|SUBDEBUG Upgrade: ([\w+-]+?)-\d)")


def read_traits(files: HostFiles) -> Json:
    """By a name that a sentence can use. What cannot be read is left out, and so is not compared."""
    traits: Json = {}
    if arguments := files.read("proc/cmdline"):
        words = [masked(word) for word in arguments.split() if not word.startswith(_OWN_ARGUMENTS)]
        traits["kernel arguments"] = sorted(words)
    if modules := files.read("proc/modules"):
        traits["kernel modules"] = sorted({line.split()[0] for line in modules.splitlines()} & set(_MODULES.split()))
    for path in _SYSCTLS.split():
        traits[f"sysctl {path.replace('/', '.')}"] = files.read(f"proc/sys/{path}")
    for path in _CONFIGS:
        if (text := files.read(path)) is not None:
            traits[f"digest of /{path}"] = hashlib.sha256(text.encode()).hexdigest()[:8]
    listing = output_of(files, "dpkg-query", "--show") or output_of(files, "rpm", "-qa", "--qf", "%{NAME} %{EVR}\\n")
    for name, *version in map(str.split, filter(str.strip, (listing or "").splitlines())):
        if version and name in _PACKAGES.split():
            traits[f"package {name}"] = version[0]
    return without_none(traits)


def read_changes(files: HostFiles) -> list[Json]:
    """The last change of each kind, with its time."""
    if not isinstance(files, RootFiles):
        return []
    changes = []
    for path in (*_CONFIGS, *_PACKAGE_RECORDS):
        with contextlib.suppress(OSError):
            what = _upgrade(files, path) if path in _PACKAGE_RECORDS else f"/{path} was written"
            changes.append({"what": what, "time": os.path.getmtime(files.locate(path))})
    return changes


def _upgrade(files: HostFiles, record: str) -> str:
    lines = (files.read(record) or "").splitlines()[-500:]
    last_hour = [line for line in lines if line[:13] == lines[-1][:13]]
    names = {found[1] or found[2] for found in map(_UPGRADED.search, last_hour) if found} & set(_PACKAGES.split())
    return f"packages were upgraded ({', '.join(sorted(names))})" if names else "packages were installed or upgraded"


def cgroup_drivers_differ(files: HostFiles) -> bool:
    """Whether the kubelet's file asks for systemd, and containerd's does not."""
    kubelet, containerd = files.read("var/lib/kubelet/config.yaml"), files.read("etc/containerd/config.toml")
    if not kubelet or containerd is None or not re.search(r"cgroupDriver\W+systemd", kubelet):
        return False
    return not re.search(r"^\s*(?:SystemdCgroup\s*=\s*true|imports\s*=\s*\[\s*[\"'])", containerd, re.MULTILINE)
