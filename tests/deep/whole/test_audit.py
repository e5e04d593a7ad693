"""The playbooks on all the incidents at once, under the example roles, judged by the API server's audit log."""

import json

from tests.lab.examples import rules_of
from tests.lab.incidents import all_incidents, stage_together
from tests.lab.running import CHECKOUT

LOUD = ["-vvvv", "--diff"]


def fields_of(value, path=""):
    """Each field with its type, apart from those that only some findings have. A command is text or null."""
    if isinstance(value, list):
        return {field for entry in value for field in fields_of(entry, path)}
    inner = value.items() if isinstance(value, dict) else ()
    usual = [fields_of(entry, f"{path}.{key}") for key, entry in inner if key not in ("chart", "arguments")]
    return {(path, str if path.endswith(".command") and value is None else type(value))}.union(*usual)


def test_reading_and_planning_store_nothing_and_a_second_repair_sends_no_write(lab):
    incidents = all_incidents()
    hosts = stage_together(lab, incidents)
    allow = {"nodecare_allow": [consent for incident in incidents for consent in incident.allow]}
    desired = {name: value for incident in incidents for name, value in incident.desired.items()}
    reader, writer = (lab.token_allowed(*rules_of(role, "autoscaler-log")) for role in ("diagnose", "remediate"))

    def play(name, token, *options, **variables):
        played = lab.playbook(
            name, hosts=hosts, variables=variables, options=[*LOUD, *options], environment={"K8S_AUTH_API_KEY": token}
        )
        assert token not in played.output
        assert [
            gap
            for gap in played.report["skipped_checks"]
            if "Not allowed" in gap["reason"] and "nodes/proxy" not in gap["reason"]
        ] == []
        return played

    lab.forget_requests()
    assert play("diagnose", reader).faults() == set().union(*(incident.findings for incident in incidents))
    assert play("remediate", writer, "--check", **allow).report["planned"]
    assert play("drain_nodes", writer, "--check", nodecare_nodes="worker-1", nodecare_max_unavailable=4).changed
    assert not lab.writes()

    released = json.loads((CHECKOUT / "tests/unit/release/formats/1/report.json").read_text())
    assert fields_of(released) <= fields_of(play("remediate", writer, **allow).report)
    lab.forget_requests()
    assert not play("remediate", writer, **allow).changed
    assert play("apply", writer, "--check", nodecare_allow="roll_pool,scale,evict", **desired).changed
    assert not lab.writes()
