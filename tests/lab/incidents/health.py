"""A node was off for longer than its kubelet's certificate lasted, and the cluster's approver never signs that."""

from ..kinds import NODE
from ..objects import node
from ..standins.certificate_requests import CLIENT, WaitingKubelets, allow_requests, approved, new_key, send_request
from . import Incident, Scenario

NAME = "edge-1"
SILENT = {
    "type": "Ready",
    "status": "Unknown",
    "reason": "NodeStatusUnknown",
    "message": "Kubelet stopped posting node status.",
    "lastTransitionTime": "2026-01-05T09:00:00Z",
}
# It keeps the other incidents' pods off this node.
_TAINT = {"key": "node-role.kubernetes.io/edge", "effect": "NoSchedule"}


def add_silent_node(lab, name=NAME, address="192.0.2.31"):
    addresses = [{"type": "Hostname", "address": name}, {"type": "InternalIP", "address": address}]
    status = {"conditions": [SILENT], "addresses": addresses}
    lab.create(node(name, roles=("edge",), spec={"taints": [_TAINT]}, status=status))


def stage(lab):
    allow_requests(lab)
    add_silent_node(lab)
    key = new_key()  # Requests with different keys would be 15 minutes apart, and the API server sets their times.
    for number in (1, 2):
        send_request(lab, f"{NAME}-client-{number}", NAME, CLIENT, key=key)
    lab.start(WaitingKubelets())
    return {}


def state(lab):
    return {"approved": approved(lab), "ready": lab.get(NODE, NAME)["status"]["conditions"][0]["status"]}


INCIDENT = Incident(
    area="health",
    role="fix_health",
    story="edge-1 was off while its kubelet's certificate expired, and nobody approves its new requests.",
    stage=stage,
    findings={("health-certificate-expired", NAME)},
    allow=("approve_csr",),
    state=state,
    repaired={"approved": [f"{NAME}-client-2", f"{NAME}-serving"], "ready": "True"},
)
SCENARIOS = [Scenario("node_csr", {"name": NAME, "timeout": 60}, stage, state)]
