"""Kubelets' certificate requests, and the checks of OpenShift's cluster-machine-approver."""

from __future__ import annotations

import base64
import contextlib
import ipaddress
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...._domain.machines import node_of
from ...._kube.kinds import Kind
from ...._kube.nodes import Node
from ...._kube.objects import name_of, parse_time
from ...._kube.trim import metadata
from ...._model.data import Json, dig
from ...._model.errors import Unavailable
from ...._model.text import listed

CLIENT = "kubernetes.io/kube-apiserver-client-kubelet"
SERVING = "kubernetes.io/kubelet-serving"
SIGNERS = {"client": CLIENT, "serving": SERVING}
OUR_REASON = "NodecareApprove"
CSR = Kind(
    "CertificateSigningRequest",
    "certificatesigningrequests",
    "certificates.k8s.io",
    keep={"metadata": metadata(), "spec": True, "status": {"conditions": True}},
)

_NODE_USER = "system:node:"
_NODES_GROUP = "system:nodes"
_BOOTSTRAPPER = "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper"
_BOOTSTRAPPER_GROUPS = {
    "system:serviceaccounts",
    "system:serviceaccounts:openshift-machine-config-operator",
    "system:authenticated",
}
_JOIN_WINDOW = (-10, 7200)  # Seconds from the Machine's creation to the request's.
_DNS_TYPES = ("InternalDNS", "ExternalDNS", "Hostname")
_IP_TYPES = ("InternalIP", "ExternalIP")

Failure = tuple[str, str]  # The check's id, and a clause that says what is wrong.


@dataclass(frozen=True)
class Content:
    """What the PKCS #10 request itself asks for."""

    common_names: Sequence[str]
    organizations: Sequence[str]
    dns_names: Sequence[str]
    addresses: Sequence[str]
    other_names: int
    signed: bool


@dataclass(frozen=True, eq=False)
class Request:
    raw: Json

    @property
    def name(self) -> str:
        return name_of(self.raw)

    @property
    def signer(self) -> str:
        return str(dig(self.raw, "spec", "signerName", default=""))

    @property
    def requester(self) -> str:
        return str(dig(self.raw, "spec", "username", default=""))

    @property
    def created(self) -> float:
        return parse_time(dig(self.raw, "metadata", "creationTimestamp")) or 0

    @property
    def order(self) -> tuple[float, bool, int]:
        """Times have whole seconds. Among equals an approved one is last, so that its twin is not approved too."""
        version = str(dig(self.raw, "metadata", "resourceVersion"))
        return self.created, self.approved, int(version) if version.isdecimal() else 0

    @property
    def pending(self) -> bool:
        return not dig(self.raw, "status", "conditions")

    @property
    def approved(self) -> bool:
        return {entry.get("type") for entry in dig(self.raw, "status", "conditions", default=[])} == {"Approved"}

    @property
    def approved_by_us(self) -> bool:
        return self.approved and self.raw["status"]["conditions"][0].get("reason") == OUR_REASON

    @cached_property
    def content(self) -> Content | None:
        return _parse(str(dig(self.raw, "spec", "request", default="")))

    @cached_property
    def node(self) -> str:
        """Whose identity it asks for. Empty where neither the request nor its sender says."""
        claimed = (*(self.content.common_names if self.content else ()), self.requester)
        return next((name[len(_NODE_USER) :] for name in claimed if name.startswith(_NODE_USER)), "")


def _parse(encoded: str) -> Content | None:
    try:
        from cryptography import exceptions, x509
    except ImportError:
        raise Unavailable(
            "Reading certificate requests needs a Python package. Run: pip install cryptography"
        ) from None
    unreadable = (x509.DuplicateExtension, x509.InvalidVersion, x509.UnsupportedGeneralNameType)
    try:
        request = x509.load_pem_x509_csr(base64.b64decode(encoded))
        names: list[x509.GeneralName] = []
        with contextlib.suppress(x509.ExtensionNotFound):
            names = list(request.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)
        common, organizations = (
            [str(part.value) for part in request.subject.get_attributes_for_oid(oid)]
            for oid in (x509.NameOID.COMMON_NAME, x509.NameOID.ORGANIZATION_NAME)
        )
        dns = [name.value for name in names if isinstance(name, x509.DNSName)]
        addresses = [str(name.value) for name in names if isinstance(name, x509.IPAddress)]
        others = len(names) - len(dns) - len(addresses)
        return Content(common, organizations, dns, addresses, others, request.is_signature_valid)
    except (ValueError, exceptions.UnsupportedAlgorithm, *unreadable):
        return None


def kubelet_requests(objects: Iterable[Json]) -> list[Request]:
    """The oldest first."""
    return sorted((one for one in map(Request, objects) if one.signer in (CLIENT, SERVING)), key=lambda one: one.order)


def outstanding(requests: Sequence[Request]) -> dict[tuple[str, str], list[Request]]:
    """By node and signer, the pending requests that no approved one has followed."""
    waiting: dict[tuple[str, str], list[Request]] = {}
    signers = {request.signer for request in requests if request.pending}
    for request in (request for request in requests if request.signer in signers):
        if request.pending:
            waiting.setdefault((request.node, request.signer), []).append(request)
        elif request.approved:
            waiting.pop((request.node, request.signer), None)
    return waiting


@dataclass(frozen=True)
class Approver:
    nodes: Mapping[str, Node]
    machines: Sequence[Json]

    def failure(self, request: Request) -> Failure | None:
        """The first check that it fails."""
        content = request.content
        if content is None or not content.signed:
            return "request", "it is not a PKCS #10 request with a valid signature"
        if list(content.common_names) != [_NODE_USER + request.node] or not request.node:
            return "subject", f"its common name is {listed(content.common_names) or 'missing'}, not a node's"
        if list(content.organizations) != [_NODES_GROUP]:
            return "subject", f"its organization is {listed(content.organizations) or 'missing'}, not {_NODES_GROUP}"
        checks = self._client if request.signer == CLIENT else self._serving
        return next(checks(request, content), None)

    def machine_of(self, name: str) -> Json | None:
        return next((machine for machine in self.machines if node_of(machine) == name), None)

    def machine_awaiting(self, name: str) -> Json | None:
        return next((one for one in self.machines if _dns(name) in map(_dns, _addresses(one, "InternalDNS"))), None)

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
            if node.ready:
                yield "node-ready", f"{node.name} is Ready, so it has a working certificate and this is someone else"
        elif machine is None or node_of(machine):
            yield "machine", f"there is no Node {request.node}, and no Machine that waits for it"
        else:
            delay = request.created - (parse_time(dig(machine, "metadata", "creationTimestamp")) or 0)
            if not _JOIN_WINDOW[0] <= delay <= _JOIN_WINDOW[1]:
                yield "machine-age", f"it was not made within 2 hours after the Machine {name_of(machine)}"

    def _serving(self, request: Request, content: Content) -> Iterator[Failure]:
        groups = set(dig(request.raw, "spec", "groups", default=()))
        if request.requester != _NODE_USER + request.node or not groups >= {_NODES_GROUP, "system:authenticated"}:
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
        strange = {*map(_dns, content.dns_names)} - {*map(_dns, _addresses(owner, *_DNS_TYPES))}
        strange |= {*content.addresses} - {*map(_ip, _addresses(owner, *_IP_TYPES))}
        if strange:
            yield "addresses", f"it asks for {listed(sorted(strange))}, which {whose} does not have"
        if not machine and (taken := self._of_others(node, content)):
            yield "addresses", f"it asks for {listed(taken)}, which is another node's or a Service's"

    def _of_others(self, node: Node, content: Content) -> list[str]:
        """A Node's addresses are its own claim, so they must at least be nobody else's."""
        others = [other for other in self.nodes.values() if other.name != node.name]
        names = [name for other in others for name in (other.name, *_addresses(other.raw, *_DNS_TYPES, "InternalIP"))]
        taken = {_ip(_dns(name)) for name in names} | {"kubernetes", "kubernetes.default"}
        asked = (*map(_dns, content.dns_names), *content.addresses)
        return [name for name in asked if name in taken or "*" in name or ".svc." in f"{name}."]


def _usages(request: Request, purpose: str) -> Iterator[Failure]:
    usages = dig(request.raw, "spec", "usages", default=[])
    if set(usages) - {"key encipherment"} != {"digital signature", purpose}:
        yield "usages", f"its usages are {listed(usages) or 'missing'}, not digital signature and {purpose}"


def _addresses(obj: Json, *types: str) -> list[str]:
    return [str(one.get("address")) for one in dig(obj, "status", "addresses", default=[]) if one.get("type") in types]


def _dns(name: str) -> str:
    return name.lower().removesuffix(".")


def _ip(text: str) -> str:
    try:
        return str(ipaddress.ip_address(text))
    except ValueError:
        return text
