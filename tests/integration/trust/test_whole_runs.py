"""The playbooks on all the incidents at once, under the example roles, judged by the API server's audit log."""

import base64
import json
import sys

from tests.lab.examples import rules_of
from tests.lab.incidents import all_incidents, hugepages, stage_together
from tests.lab.running import CHECKOUT
from tests.lab.standins.machine_config_operator import MACHINE_CONFIG, MachineConfigOperator, with_files

SECRET = "psk=correct-horse-battery-staple"
LOUD = ["-vvvv", "--diff"]


def assert_nothing_leaked(played, *tokens):
    reports = "".join(path.read_text() for path in played.folder.glob("report.*"))
    for secret in (SECRET, base64.b64encode(SECRET.encode()).decode(), *tokens):
        assert secret not in played.output + reports


def fields_of(value, path=""):
    """Each field with its type, apart from those that only some findings have."""
    if isinstance(value, list):
        return {field for entry in value for field in fields_of(entry, path)}
    inner = value.items() if isinstance(value, dict) else ()
    usual = [fields_of(entry, f"{path}.{key}") for key, entry in inner if key not in ("chart", "arguments")]
    return {(path, type(value))}.union(*usual)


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
        assert_nothing_leaked(played, token)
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


def test_no_token_or_file_content_is_printed(lab):
    hosts = hugepages.stage_pool(lab)
    lab.patch(MACHINE_CONFIG, hugepages.CONFIG, {"spec": with_files({"/etc/wifi.conf": SECRET})})
    applied = json.dumps(lab.get(MACHINE_CONFIG, hugepages.CONFIG))
    copy = {"kubectl.kubernetes.io/last-applied-configuration": applied}
    lab.patch(MACHINE_CONFIG, hugepages.CONFIG, {"metadata": {"annotations": copy}})
    lab.start(MachineConfigOperator()).manage(
        hugepages.POOL, lambda name, rendered: hosts[name].updated_to(rendered["spec"]["kernelArguments"])
    )

    login, kubeconfig = lab.login(), json.loads(lab.control_plane.kubeconfig("nodecare").read_text())
    change = {"name": hugepages.CONFIG, "pool": hugepages.POOL, "arguments": [*hugepages.ARGUMENTS, "nosmt"]}
    tasks = [
        {f"nodecare.core.{module}": {**arguments, **way_in}, "delegate_to": where, "check_mode": True}
        for where in ("localhost", "bastion")
        for module, arguments, way_in in (
            ("diagnosis_info", {}, {"kubeconfig": kubeconfig}),
            ("pool_kernel_arguments", change, login),
        )
    ]
    tasks += [
        {"nodecare.core.node_cordon": {"name": "infra1", "state": "wrong", **login}, "ignore_errors": True},
        {"nodecare.core.pool_kernel_arguments": change},
        {
            "nodecare.core.pool_kernel_arguments": {
                "name": hugepages.CONFIG,
                "pool": hugepages.POOL,
                "state": "absent",
            },
            "check_mode": True,
            "ignore_errors": True,
        },
    ]
    # Ansible itself quotes the lines around a task that fails, so the secrets come from variables, as they should.
    text = json.dumps(tasks).replace(json.dumps(kubeconfig), '"{{ inline }}"').replace(login["api_key"], "{{ token }}")
    played = lab.playbook(
        json.loads(text),
        hosts={"bastion": {"ansible_connection": "bastion", "ansible_python_interpreter": sys.executable}},
        variables={"inline": kubeconfig, "token": login["api_key"]},
        options=LOUD,
        environment={"ANSIBLE_INJECT_INVOCATION": "1"},
    )
    assert "nosmt" in played.stdout and SECRET not in applied and "base64" in applied
    assert_nothing_leaked(played, login["api_key"])
