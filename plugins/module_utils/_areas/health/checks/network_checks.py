"""A node's links, as its facts show them."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.observation import Cluster, check
from ...._model.data import dig
from ...._model.findings import Finding, Remedy
from .common import on_node
from .findings import MTU
from .inputs import HOSTS


@check(MTU, needs=[HOSTS])
def oversized_pod_networks(cluster: Cluster) -> Iterator[Finding]:
    for host in cluster[HOSTS].values():
        node, pod_link = host.node, dig(host.fact, "network", "pod_link")
        own = {entry.get("address") for entry in node.addresses if entry.get("type") == "InternalIP"}
        links = (one for one in dig(host.fact, "network", "links", default=()) if own & set(one["addresses"]))
        uplink = max(links, key=lambda link: link["mtu"], default=None)
        if pod_link and uplink and pod_link["mtu"] > uplink["mtu"] and len(cluster.nodes) > 1:
            yield MTU.about(
                node.subject,
                f"On {node.name}, pods have an MTU of {pod_link['mtu']}, and {uplink['name']} only {uplink['mtu']}, so "
                "their large packets can be lost while small ones pass.",
                evidence=[f"{pod_link['name']} carries the pod network, and {uplink['name']} has the node's address."],
                remedy=Remedy(MTU.advice, command=on_node(node, "ip", "link")),
                confidence="likely",
            )
