"""Kubelets' certificate requests."""

from __future__ import annotations

import base64
import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...._kube.objects import name_of, parse_time
from ...._model.data import Json, dig
from ...._model.errors import require_packages

CLIENT = "kubernetes.io/kube-apiserver-client-kubelet"
SERVING = "kubernetes.io/kubelet-serving"
SIGNERS = {"client": CLIENT, "serving": SERVING}
OUR_REASON = "NodecareApprove"
NODE_USER = "system:node:"


@dataclass(frozen=True)
class Content:
    """What the PKCS #10 request itself asks for."""

    common_names: Sequence[str]
    organizations: Sequence[str]
    dns_names: Sequence[str]
    addresses: Sequence[str]
    other_names: int
    signed: bool
    key: bytes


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
        return next((name[len(NODE_USER) :] for name in claimed if name.startswith(NODE_USER)), "")


def _parse(encoded: str) -> Content | None:
    require_packages("cryptography")
    from cryptography import exceptions, x509
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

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
        key = request.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
        return Content(common, organizations, dns, addresses, others, request.is_signature_valid, key)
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
