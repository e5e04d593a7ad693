"""Real certificate requests, sent as nodes send them, and a stand-in for a kubelet that waits for them.

The order is client-go's: a kubelet with an expired certificate asks as the bootstrapper, reports once that request is
approved, and then asks as itself for a serving certificate.
"""

import base64
import ipaddress
import time

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from ..kinds import NODE, Kind
from ..processes import eventually
from .base import StandIn

CSR = Kind("CertificateSigningRequest", "certificatesigningrequests", "certificates.k8s.io")
CLIENT, SERVING = "kubernetes.io/kube-apiserver-client-kubelet", "kubernetes.io/kubelet-serving"
_NAMESPACE = "openshift-machine-config-operator"
BOOTSTRAPPER = f"system:serviceaccount:{_NAMESPACE}:node-bootstrapper"
_RBAC = "rbac.authorization.k8s.io"


def new_key():
    return ec.generate_private_key(ec.SECP256R1())


def pkcs10(node, names=(), organization="system:nodes", key=None):
    """As the field spec.request holds it."""
    parts = ((x509.NameOID.ORGANIZATION_NAME, organization), (x509.NameOID.COMMON_NAME, f"system:node:{node}"))
    builder = x509.CertificateSigningRequestBuilder(x509.Name([x509.NameAttribute(*part) for part in parts]))
    if names:
        general = [
            x509.IPAddress(ipaddress.ip_address(one)) if one[0].isdigit() or ":" in one else x509.DNSName(one)
            for one in names
        ]
        builder = builder.add_extension(x509.SubjectAlternativeName(general), critical=False)
    request = builder.sign(key or new_key(), hashes.SHA256())
    return base64.b64encode(request.public_bytes(serialization.Encoding.PEM)).decode()


def request_object(name, node, signer, names=(), *, user=None, organization="system:nodes", usages=None, key=None):
    """With the sender that the API server would fill in."""
    user = user or (BOOTSTRAPPER if signer == CLIENT else f"system:node:{node}")
    groups = ["system:serviceaccounts", f"system:serviceaccounts:{_NAMESPACE}"] * (user == BOOTSTRAPPER)
    spec = {
        "request": pkcs10(node, names, organization, key),
        "signerName": signer,
        "usages": usages or ["digital signature", "client auth" if signer == CLIENT else "server auth"],
        "username": user,
        "groups": [*(groups or ["system:nodes"]), "system:authenticated"],
    }
    return {"apiVersion": "certificates.k8s.io/v1", "kind": CSR.kind, "metadata": {"name": name}, "spec": spec}


def send_request(lab, *arguments, **options):
    """Takes what `request_object` does. The API server itself writes the sender into it."""
    request = request_object(*arguments, **options)
    user, groups = request["spec"].pop("username"), request["spec"].pop("groups")
    headers = [("Impersonate-User", user), *(("Impersonate-Group", group) for group in groups)]

    # As a kubelet does, it asks again while the API server has yet to load its roles.
    def stored():
        reply = lab.api.send("POST", lab.path(CSR), request, more_headers=headers)
        assert reply.status in (201, 403, 409), reply.data
        return reply.status != 403

    eventually(stored, what="the request to be allowed")


def allow_requests(lab):
    binding = {
        "metadata": {"name": "lab-node-bootstrapper"},
        "roleRef": {"apiGroup": _RBAC, "kind": "ClusterRole", "name": "system:node-bootstrapper"},
        "subjects": [{"kind": "User", "name": BOOTSTRAPPER}, {"kind": "Group", "name": "system:nodes"}],
    }
    lab.request("POST", f"/apis/{_RBAC}/v1/clusterrolebindings", binding, allow=(409,))


def approved(lab):
    return sorted(one["metadata"]["name"] for one in lab.list(CSR) if one["status"].get("conditions"))


class WaitingKubelets(StandIn):
    """Its client requests are named NODE-client-NUMBER."""

    def setup(self):
        self.requests, self.nodes, self._back = self.watch(CSR), self.watch(NODE), set()

    def reconcile(self):
        for name, request in self.requests.items():
            node, is_client, _number = name.partition("-client-")
            if is_client and request["status"].get("conditions") and node in self.nodes and node not in self._back:
                now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
                ready = {"type": "Ready", "status": "True", "reason": "KubeletReady", "lastTransitionTime": now}
                self.lab.patch(NODE, node, {"status": {"conditions": [ready]}}, subresource="status", manager="kubelet")
                names = [one["address"] for one in self.nodes[node]["status"]["addresses"]]
                send_request(self.lab, f"{node}-serving", node, SERVING, names)
                self._back.add(node)
