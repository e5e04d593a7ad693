"""With no Machine, a Node's addresses are only its kubelet's claim, and a certificate would let it pose as them."""

from __future__ import annotations

import ipaddress
from collections.abc import Iterable, Iterator, Sequence

from ...._kube.kinds import Kind
from ...._kube.nodes import Node
from ...._kube.objects import full_name, namespace_of
from ...._model.data import Json, dig

DNS_TYPES = ("InternalDNS", "ExternalDNS", "Hostname")
IP_TYPES = ("InternalIP", "ExternalIP")
SERVICE_ADDRESSES = Kind(
    "Service",
    "services",
    namespaced=True,
    keep={"metadata": {"name": True, "namespace": True}, "spec": {"clusterIP": True, "clusterIPs": True}},
    variant="addresses",
    only_context=True,
)
_RESERVED_NAMES = ("localhost", "kubernetes", "openshift")


def plain_name(text: str) -> str:
    """One spelling for each name or address. ::ffff:10.0.0.1 is 10.0.0.1 to whoever checks a certificate."""
    address = _as_address(text)
    return text.lower().removesuffix(".") if address is None else str(getattr(address, "ipv4_mapped", None) or address)


def addresses_of(obj: Json, *types: str) -> list[str]:
    entries = dig(obj, "status", "addresses", default=[])
    return [plain_name(str(one.get("address"))) for one in entries if one.get("type") in types]


def doubts_about(
    names: Iterable[str], node: Node, others: Sequence[Node], services: Sequence[Json]
) -> Iterator[tuple[str, str]]:
    """Each name that may not be this node's, with a clause that says why."""
    owners = {
        name: f"the node {other.name}"
        for other in others
        for name in (other.name, *addresses_of(other.raw, *DNS_TYPES, *IP_TYPES))
    }
    for service in services:
        for address in (dig(service, "spec", "clusterIP"), *dig(service, "spec", "clusterIPs", default=())):
            owners[plain_name(str(address))] = f"the Service {full_name(service)}"
    namespaces = {"default", "kube-system", *map(namespace_of, services)}
    for name in names:
        is_an_address = _as_address(name) is not None
        doubt = _about_an_address(name, others) if is_an_address else _about_a_name(name, node, namespaces)
        if name in owners:
            yield name, f"belongs to {owners[name]}"
        elif doubt:
            yield name, doubt


def _about_an_address(text: str, others: Sequence[Node]) -> str | None:
    address = ipaddress.ip_address(text)
    if address.is_loopback or address.is_unspecified or address.is_link_local or address.is_multicast:
        return "is no address of a single machine"
    for other in others:
        ranges = dig(other.raw, "spec", "podCIDRs", default=())
        if any(address in ipaddress.ip_network(one, strict=False) for one in ranges):
            return f"lies in the pod network of {other.name}"
    return None


def _about_a_name(name: str, node: Node, namespaces: set[str]) -> str | None:
    first, *rest = name.split(".")
    if "*" in name or first in _RESERVED_NAMES:
        return "is no name of a single machine"
    if "svc" in rest[1:2] or (len(rest) == 1 and rest[0] in namespaces):
        return "has the form of a Service's name"
    # Clouds also name a machine after each of its addresses, as in ec2-192-0-2-1.
    dashed = tuple(f"-{address.replace('.', '-')}" for address in addresses_of(node.raw, *IP_TYPES))
    if first != node.name.partition(".")[0] and not first.endswith(dashed):
        return "begins with neither the node's name nor one of its addresses"
    return None


def _as_address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None
