"""Distributions that rewrite the kubelet's config at each start or boot, so that an edit does not last."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..._host.files import HostFiles
from .kubelet_process import Kubelet

_RKE2 = (
    "RKE2 rewrites the kubelet's settings at each start. Put them under kubelet-arg in "
    "/etc/rancher/rke2/config.yaml, and restart rke2-agent or rke2-server."
)
_NODEADM = (
    "nodeadm rewrites the kubelet's settings at each boot. Put them under spec.kubelet.config of the NodeConfig in "
    "the node group's user data, and replace the nodes."
)
_K3S = "k3s rewrites the kubelet's settings at each start. Put them under kubelet-arg in /etc/rancher/k3s/config.yaml."
# Other drop-ins in these folders are the administrator's own, and last.
_RANCHER_FILE = re.compile(
    r"/agent/etc/kubelet\.conf\.d/(00-(rke2|k3s)-defaults\.conf|10-cli-config\.conf|20-cli-config-dir/)"
)
_NODEADM_FILE = re.compile(r"/etc/kubernetes/kubelet/config\.json(\.d/\d+-nodeadm\.conf)?|/etc/eks/kubelet/environment")


def why_edits_are_lost(files: HostFiles, kubelet: Kubelet | None, paths: Iterable[str]) -> str | None:
    """Who undoes an edit of these files, and where the settings belong. With no path, it asks about the flags."""
    edited, flags = list(paths), " ".join(kubelet.flags.values()) if kubelet else ""
    if any(map(_RANCHER_FILE.search, edited)) or (not edited and "/rancher/rke2/" in flags):
        return _K3S if "k3s" in " ".join(edited) else _RKE2
    has_nodeadm = {"nodeadm"} & {*files.names_in("usr/bin"), *files.names_in("usr/local/bin")}
    by_nodeadm = has_nodeadm or files.names_in("etc/eks/kubelet") or any("-nodeadm.conf" in path for path in edited)
    return _NODEADM if by_nodeadm and (not edited or any(map(_NODEADM_FILE.fullmatch, edited))) else None
