"""The checks on a certificate request: those of OpenShift's cluster-machine-approver, and some of our own."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ...._domain.machines import node_of
from ...._kube.nodes import Node
from ...._kube.objects import condition, format_time, name_of, parse_time
from ...._model.data import Json, dig
from ...._model.text import listed
from .claimed_names import DNS_TYPES, IP_TYPES, addresses_of, doubts_about, plain_name
from .requests import CLIENT, NODE_USER, Content, Request

_NODES_GROUP = "system:nodes"
_BOOTSTRAPPER = "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper"
_BOOTSTRAPPER_GROUPS = {
    "system:serviceaccounts",
    "system:serviceaccounts:openshift-machine-config-operator",
    "system:authenticated",
}
_JOIN_WINDOW = (-10, 7200)  # Seconds from the Machine's creation to the request's.
# A kubelet waits 15 minutes for each request, and only then makes another with a new key.
_OVERLAP_SECONDS = 14 * 60
_RIVALRY_SECONDS = 31 * 60  # In this time, each of two kubelets has asked twice.

Failure = tuple[str, str]  # The check's id, and a clause that says what is wrong.


@dataclass(frozen=True)
class Approver:
    nodes: Mapping[str, Node]
    machines: Sequence[Json]
    requests: Sequence[Request] = ()  # All of the kubelets', the oldest first.
    leases: Mapping[str, Json] = field(default_factory=dict)  # The kubelets' own, by node.
    services: Sequence[Json] = ()

    def failure(self, request: Request) -> Failure | None:
        """The first check that it fails."""
        content = request.content
        if content is None or not content.signed:
            return "request", "it is not a PKCS #10 request with a valid signature"
        if list(content.common_names) != [NODE_USER + request.node] or not request.node:
            return "subject", f"its common name is {listed(content.common_names) or 'missing'}, not a node's"
        if list(content.organizations) != [_NODES_GROUP]:
            return "subject", f"its organization is {listed(content.organizations) or 'missing'}, not {_NODES_GROUP}"
        checks = self._client if request.signer == CLIENT else self._serving
        return next(checks(request, content), None) or next(self._among_its_like(request), None)

    def machine_of(self, name: str) -> Json | None:
        return next((machine for machine in self.machines if node_of(machine) == name), None)

    def machine_awaiting(self, name: str) -> Json | None:
        return next((one for one in self.machines if plain_name(name) in addresses_of(one, "InternalDNS")), None)

    def _among_its_like(self, request: Request) -> Iterator[Failure]:
        alike = [one for one in self.requests if (one.signer, one.node) == (request.signer, request.node)]
        if newer := [one for one in alike if one.order > request.order and one.name != request.name]:
            yield "newest", f"{newer[-1].name} is a newer request for that node"
        # Only the node can ask for its serving certificate, but any node can ask for its client certificate.
        recent = [one for one in alike if one.signer == CLIENT and request.created - one.created < _RIVALRY_SECONDS]
        for earlier, later in zip(recent, recent[1:]):
            if later.created - earlier.created < _OVERLAP_SECONDS and _key_of(earlier) != _key_of(later):
                yield "keys", f"{earlier.name} and {later.name} ask for that node at the same time, with different keys"

    def _client(self, request: Request, content: Content) -> Iterator[Failure]:
        if request.requester != _BOOTSTRAPPER:
            yield "requester", f"it comes from {request.requester}, not from OpenShift's node-bootstrapper"
        if set(dig(request.raw, "spec", "groups", default=())) != _BOOTSTRAPPER_GROUPS:
            yield "requester", "its sender's groups are not exactly those of the node-bootstrapper"
        if content.dns_names or content.addresses or content.other_names:
            yield "names", "it has alternative names, which a client certificate must not"
        yield from _usages(request, "client auth")
        node, machine = self.nodes.get(request.node), self.machine_awaiting(request.node)
        if node:
            yield from self._for_a_known_node(request, node)
        elif machine is None or node_of(machine):
            yield "machine", f"there is no Node {request.node}, and no Machine that waits for it"
        else:
            delay = request.created - (parse_time(dig(machine, "metadata", "creationTimestamp")) or 0)
            if not _JOIN_WINDOW[0] <= delay <= _JOIN_WINDOW[1]:
                yield "machine-age", f"it was not made within 2 hours after the Machine {name_of(machine)}"

    def _for_a_known_node(self, request: Request, node: Node) -> Iterator[Failure]:
        if not node.silent:
            state = "is Ready" if node.ready else "still posts its status"
            yield "node-ready", f"{node.name} {state}, so it has a working certificate and this is someone else"
        ready = condition(node.raw, "Ready")
        # The condition changes most of a minute after the last sign of life, which only the Lease shows.
        renewed = dig(self.leases.get(node.name), "spec", "renewTime") or ready.get("lastTransitionTime")
        last_seen = max(parse_time(time) or 0 for time in (renewed, ready.get("lastHeartbeatTime")))
        if request.created < int(last_seen):
            yield "node-silent", f"it was made before {node.name} fell silent, at {format_time(last_seen)}"

    def _serving(self, request: Request, content: Content) -> Iterator[Failure]:
        groups = set(dig(request.raw, "spec", "groups", default=()))
        if request.requester != NODE_USER + request.node or not groups >= {_NODES_GROUP, "system:authenticated"}:
            yield "requester", f"it comes from {request.requester}, not from the node itself"
        yield from _usages(request, "server auth")
        if content.other_names or not (content.dns_names or content.addresses):
            yield "names", "it must have DNS names or IP addresses, and no other kind of name"
        node = self.nodes.get(request.node)
        if node is None:
            yield "node", f"there is no Node {request.node}"
            return
        machine = self.machine_of(node.name)
        owner, whose = (machine, f"the Machine {name_of(machine)}") if machine else (node.raw, "its Node")
        dns_names, addresses = (list(map(plain_name, names)) for names in (content.dns_names, content.addresses))
        strange = {*dns_names} - {*addresses_of(owner, *DNS_TYPES)} | {*addresses} - {*addresses_of(owner, *IP_TYPES)}
        if strange:
            yield "addresses", f"it asks for {listed(sorted(strange))}, which {whose} does not have"
        if not machine:
            others = [other for other in self.nodes.values() if other.name != node.name]
            for name, doubt in doubts_about([*dns_names, *addresses], node, others, self.services):
                yield "addresses", f"it asks for {name}, which {doubt}"


def _key_of(request: Request) -> bytes | None:
    return request.content.key if request.content else None


def _usages(request: Request, purpose: str) -> Iterator[Failure]:
    usages = dig(request.raw, "spec", "usages", default=[])
    if set(usages) - {"key encipherment"} != {"digital signature", purpose}:
        yield "usages", f"its usages are {listed(usages) or 'missing'}, not digital signature and {purpose}"
