"""A node's links, its CNI configuration, and the pod addresses that it has handed out."""

from __future__ import annotations

import json
import re

from ...._host.files import HostFiles
from ...._model.data import Json
from .commands import output_of

_CNI_FOLDERS = ("etc/cni/net.d", "etc/kubernetes/cni/net.d")
_RESERVATIONS = "var/lib/cni/networks"
# Those that carry the default pod network. Any other link may belong to a second network, with an MTU of its own.
_POD_LINK = re.compile(r"cni0|cbr0|kube-bridge|flannel\.\d+|cali[0-9a-f]{11}|vxlan\.calico|ovn-k8s-mp0|antrea-gw0")
_ADDRESS = re.compile(r"[0-9a-f]*[.:][0-9a-f.:]+")
_MOST_LINKS = 50


def read_network(files: HostFiles) -> Json:
    links = [one for one in json.loads(output_of(files, "ip", "-json", "address", "show", "up") or "[]") if one]
    of_pods = [{"name": one["ifname"], "mtu": one["mtu"]} for one in links if _POD_LINK.fullmatch(one["ifname"])]
    own = [
        {"name": one["ifname"], "mtu": one["mtu"], "addresses": addresses}
        for one in links
        if (addresses := [entry["local"] for entry in one.get("addr_info", ()) if entry.get("scope") == "global"][:8])
    ]
    return {
        "links": own[:_MOST_LINKS],
        "pod_link": max(of_pods, key=lambda link: link["mtu"], default=None),
        "bad_config": _bad_config(files),
        "reserved": {f"/{_RESERVATIONS}/{name}": _reserved(files, name) for name in files.names_in(_RESERVATIONS)},
    }


def _bad_config(files: HostFiles) -> Json | None:
    """The runtime takes the first file by name. It may hold a token, so only the error's place is told."""
    for folder in _CNI_FOLDERS:
        for name in [one for one in files.names_in(folder) if one.endswith((".conf", ".conflist", ".json"))][:1]:
            try:
                json.loads(files.read(f"{folder}/{name}") or "{}")
            except json.JSONDecodeError as error:
                return {"path": f"/{folder}/{name}", "error": str(error)}
    return None


def _reserved(files: HostFiles, network: str) -> int:
    """The plugin host-local keeps a file for each address. A pod may have one of each family."""
    names = [name for name in files.names_in(f"{_RESERVATIONS}/{network}") if _ADDRESS.fullmatch(name)]
    return max(sum("." in name for name in names), sum(":" in name for name in names))
