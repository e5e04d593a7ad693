"""Real requests on the real API server."""

import pytest

from tests.lab import crds, machines
from tests.lab.incidents.health import INCIDENT, NAME, add_silent_node
from tests.lab.objects import node
from tests.lab.processes import eventually
from tests.lab.running import faults_in
from tests.lab.standins.certificate_requests import CLIENT, CSR, SERVING, allow_requests, approved, send_request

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


def test_only_the_newest_valid_request_is_approved_and_the_wait_has_an_end(lab):
    add_silent_node(lab)
    for name, names in (("old", []), ("newest-valid", []), ("newest", [NAME])):
        send_request(lab, name, NAME, CLIENT, names)
    result = lab.run("node_csr", name=NAME, timeout=1, fails=True)
    assert approved(lab) == ["newest-valid"] and result["changed"] and "no valid serving request" in result["msg"]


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
