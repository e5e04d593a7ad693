from tests.lab.examples import rules_of
from tests.lab.incidents.health import INCIDENT, NAME, SILENT, add_silent_node
from tests.lab.kinds import NODE
from tests.lab.objects import MCO, node
from tests.lab.running import faults_in
from tests.lab.standins.base import StandIn
from tests.lab.standins.sick_host import SickHost

DRIFT = 'unexpected on-disk state validating against rendered-1: content mismatch for file "/etc/motd"'
ADDED_SINCE_THE_RELEASE = {"certificatesigningrequests", "volumeattachments"}


class Agents(StandIn):
    """The kubelet reports once it is started, and the daemon clears Degraded once the file is right."""

    def __init__(self, hosts):
        self.hosts = hosts

    def setup(self):
        self.nodes = self.watch(NODE)

    def reconcile(self):
        for name, host in self.hosts.items():
            seen = self.nodes[name]
            if host.starts() and seen["status"]["conditions"][0]["status"] != "True":
                ready = {"conditions": [{"type": "Ready", "status": "True"}]}
                self.lab.patch(NODE, name, {"status": ready}, subresource="status")
            if seen["metadata"].get("annotations", {}).get(f"{MCO}reason") and host.read("etc/motd") == "welcome":
                self.lab.patch(NODE, name, {"metadata": {"annotations": {f"{MCO}state": "Done", f"{MCO}reason": ""}}})


def test_each_fix_is_made_with_its_own_node_s_consent(lab):
    INCIDENT.stage(lab)
    hosts = {name: SickHost(lab.new_folder()) for name in ("stopped", "unasked", "drifted")}
    for name in ("stopped", "unasked"):
        lab.create(node(name, status={"conditions": [SILENT]}))
        hosts[name].set_units("stopped")
    marks = {"annotations": {f"{MCO}state": "Degraded", f"{MCO}reason": DRIFT}}
    lab.create(node("drifted", config="rendered-1", metadata=marks))
    hosts["drifted"].set_rendered("rendered-1", {"path": "/etc/motd", "contents": {"source": "data:,welcome"}})
    hosts["drifted"].write("etc/motd", "hunter2")
    lab.start(Agents(hosts))
    consents = {"stopped": "restart_kubelet", "unasked": "restore_file", "drifted": "restore_file"}
    inventory = {name: host.variables(nodecare_allow=consents[name]) for name, host in hosts.items()}
    inventory[NAME] = {"ansible_connection": "none", "nodecare_allow": "approve_csr"}

    played = lab.playbook("fix_health", hosts=inventory, options=["--diff"])
    assert played.ids("fixed") == ["health-certificate-expired", "health-file-drift", "health-kubelet-stopped"]
    assert played.faults() == {("health-kubelet-stopped", "unasked")} and not hosts["unasked"].starts()
    assert INCIDENT.state(lab) == INCIDENT.repaired and "hunter2" not in played.output
    for text in (played.stderr, (played.folder / "report.html").read_text()):
        assert "3 Ready, 1 not Ready, 0 cordoned, 0 updating" in text


def test_the_example_role_may_approve_and_the_released_one_only_skips_a_check(lab):
    INCIDENT.stage(lab)
    released = [rule for rule in rules_of("diagnose") if not ADDED_SINCE_THE_RELEASE & set(rule["resources"])]
    seen = lab.diagnose("health", api_key=lab.token_allowed(*released))
    assert faults_in(seen) == {("health-node-not-ready", NAME)}
    assert any("certificatesigningrequests" in gap["reason"] for gap in seen["skipped_checks"])
    lab.run("node_csr", name=NAME, api_key=lab.token_allowed(*rules_of("remediate")))
    assert INCIDENT.state(lab) == INCIDENT.repaired


def test_the_number_of_requests_does_not_grow_with_the_nodes(lab):
    def requests_with(first, last):
        for number in range(first, last):
            add_silent_node(lab, f"n{number}")
        lab.forget_requests()
        assert faults_in(lab.diagnose("health"))
        return len(lab.requests())

    assert requests_with(0, 2) == requests_with(2, 30)
