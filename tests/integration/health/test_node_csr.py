"""Real requests on the real API server."""

import time

import pytest

from tests.lab import crds, machines
from tests.lab.incidents.health import INCIDENT, NAME, SILENT, add_silent_node
from tests.lab.kinds import NODE
from tests.lab.objects import node
from tests.lab.processes import eventually
from tests.lab.running import faults_in
from tests.lab.standins.certificate_requests import (
    CLIENT,
    CSR,
    SERVING,
    allow_requests,
    approved,
    new_key,
    send_request,
)

REFUSED = {
    "as-another-node": ("requester", CLIENT, [], {"user": "system:node:other"}),
    "serving-as-another-node": ("requester", SERVING, [NAME], {"user": "system:node:other"}),
    "strange-address": ("addresses", SERVING, [NAME, "192.0.2.99"], {}),
    "other-node-s-address": ("addresses", SERVING, ["192.0.2.31"], {}),
    "with-names": ("names", CLIENT, [NAME], {}),
    "without-names": ("names", SERVING, [], {}),
    "other-organization": ("subject", CLIENT, [], {"organization": "developers"}),
    "both-usages": ("usages", CLIENT, [], {"usages": ["digital signature", "client auth", "server auth"]}),
}


@pytest.fixture(autouse=True)
def requests_are_allowed(lab):
    allow_requests(lab)


def test_a_request_that_fails_a_check_stays_pending_and_the_check_is_named(lab):
    add_silent_node(lab)
    add_silent_node(lab, "other")
    for name, (_check, signer, names, options) in REFUSED.items():
        send_request(lab, name, NAME, signer, names, **options)
    send_request(lab, "not-named", "other", CLIENT)
    result = lab.run("node_csr", name=NAME)
    assert {one["name"]: one["check"] for one in result["refused"]} == {name: one[0] for name, one in REFUSED.items()}
    assert not result["changed"] and not approved(lab) and len(result["warnings"]) == len(REFUSED)


def test_a_ready_node_gets_no_new_client_certificate(lab):
    lab.create(node(NAME))
    send_request(lab, "second-machine", NAME, CLIENT)
    assert [one["check"] for one in lab.run("node_csr", name=NAME)["refused"]] == ["node-ready"] and not approved(lab)


def refused(result):
    return {one["name"]: one["check"] for one in result["refused"]}


def test_only_the_newest_request_is_approved_and_the_wait_has_an_end(lab):
    add_silent_node(lab)
    key = new_key()
    for name in ("old", "newest"):
        send_request(lab, name, NAME, CLIENT, key=key)
    result = lab.run("node_csr", name=NAME, timeout=1, fails=True)
    assert approved(lab) == ["newest"] and not result["refused"] and "no valid serving request" in result["msg"]


def test_a_valid_request_behind_a_newer_invalid_one_is_not_approved(lab):
    add_silent_node(lab)
    key = new_key()
    for name, names in (("valid", []), ("newest", [NAME])):
        send_request(lab, name, NAME, CLIENT, names, key=key)
    assert refused(lab.run("node_csr", name=NAME)) == {"valid": "newest", "newest": "names"} and not approved(lab)


def test_two_keys_at_the_same_time_need_a_person_also_after_one_was_approved(lab):
    add_silent_node(lab)
    for name in ("one", "two"):
        send_request(lab, name, NAME, CLIENT)
    assert refused(lab.run("node_csr", name=NAME))["two"] == "keys" and not approved(lab)
    lab.kubectl("certificate", "approve", "two")
    time.sleep(1)  # A request of the same second as an approved one counts as its twin, and is passed over.
    send_request(lab, "three", NAME, CLIENT)
    assert refused(lab.run("node_csr", name=NAME, signers=["client"])) == {"three": "keys"}


def test_a_kubelet_that_still_posts_its_status_has_a_certificate(lab):
    lab.create(node(NAME, ready="False"))
    send_request(lab, "second-machine", NAME, CLIENT)
    assert refused(lab.run("node_csr", name=NAME)) == {"second-machine": "node-ready"} and not approved(lab)


def test_a_request_counts_only_if_it_was_made_after_the_last_sign_of_life(lab):
    add_silent_node(lab)
    send_request(lab, "early", NAME, CLIENT)
    later = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() + 50))
    lab.patch(NODE, NAME, {"status": {"conditions": [{**SILENT, "lastTransitionTime": later}]}}, subresource="status")
    assert refused(lab.run("node_csr", name=NAME)) == {"early": "node-silent"} and not approved(lab)
    # The condition changed later, but the Lease shows that the kubelet was silent before it asked.
    head = {"apiVersion": "coordination.k8s.io/v1", "kind": "Lease"}
    renewed = {"renewTime": "2026-01-05T08:00:00.000000Z"}
    lab.create({**head, "metadata": {"name": NAME, "namespace": "kube-node-lease"}, "spec": renewed})
    assert lab.run("node_csr", name=NAME, signers=["client"])["changed"] and approved(lab) == ["early"]


def claim(lab, name):
    """The node lists the name or address itself, and asks for it."""
    kind = "ExternalIP" if name[0].isdigit() or ":" in name else "ExternalDNS"
    addresses = [{"type": "InternalIP", "address": "192.0.2.31"}, {"type": kind, "address": name}]
    lab.patch(NODE, NAME, {"status": {"addresses": addresses}}, subresource="status")
    lab.delete(CSR, "serving")
    send_request(lab, "serving", NAME, SERVING, [name])
    return lab.run("node_csr", name=NAME, signers=["serving"], check=True)


def test_a_node_with_no_machine_cannot_claim_what_is_not_its_own(lab):
    lab.create(node(NAME))
    theirs = [{"type": "InternalIP", "address": "192.0.2.7"}, {"type": "ExternalIP", "address": "198.51.100.7"}]
    lab.create(node("other", spec={"podCIDRs": ["10.128.4.0/23"]}, status={"addresses": theirs}))
    service = {"metadata": {"name": "claimed", "namespace": "shop"}, "spec": {"ports": [{"port": 443}]}}
    lab.request("DELETE", "/api/v1/namespaces/shop/services/claimed", allow=(404,))
    address = lab.create({"apiVersion": "v1", "kind": "Service", **service})["spec"]["clusterIP"]
    api = lab.request("GET", "/api/v1/namespaces/default/services/kubernetes")["spec"]["clusterIP"]
    addresses = ["198.51.100.7", "::ffff:192.0.2.7", api, address, "127.0.0.1", "::1", "169.254.169.254", "10.128.4.9"]
    names = ["claimed.shop", f"{NAME}.shop", f"{NAME}.shop.svc", "kubernetes", "localhost", "api.example.com", "other"]
    for name in (*addresses, *names):
        assert refused(claim(lab, name)) == {"serving": "addresses"}, name
    for name in ("203.0.113.5", "2001:db8::5", f"{NAME}.example.com", "ec2-192-0-2-31.compute.example.com"):
        assert claim(lab, name)["approved"], name


def test_a_new_node_needs_a_machine_that_waits_for_it(lab):
    lab.install(crds.MACHINE)
    send_request(lab, "joining", "new-1", CLIENT)
    assert "no Node named" in lab.run("node_csr", name="new-1", fails=True)["msg"]
    lab.delete(CSR, "joining")
    status = {"phase": "Provisioned", "nodeRef": None, "addresses": [{"type": "InternalDNS", "address": "NEW-1."}]}
    lab.create(machines.machine("set", 1, status=status))
    send_request(lab, "joining", "new-1", CLIENT)
    assert lab.run("node_csr", name="new-1", signers=["client"])["changed"] and approved(lab) == ["joining"]


def test_the_serving_request_that_a_killed_run_left_is_reported_at_once(lab):
    INCIDENT.stage(lab)
    lab.run("node_csr", name=NAME, signers=["client"])
    eventually(lambda: lab.get(CSR, f"{NAME}-serving"))
    assert faults_in(lab.diagnose("health")) == {("health-csr-pending", NAME)}
