"""What a run looks like under the summary callback, what it skips, and its tags."""

import os
import subprocess
import sys

import pytest

from tests.lab.draining import add_budget, deploy_on
from tests.lab.faulty_dump import SAVED, write
from tests.lab.incidents.drain import INCIDENT
from tests.lab.objects import node
from tests.lab.running import Playbook
from tests.lab.standins.kubelet import Kubelet

SUMMARY = {
    "ANSIBLE_STDOUT_CALLBACK": "nodecare.core.summary",
    "ANSIBLE_LOCALHOST_WARNING": "1",
    "ANSIBLE_INVENTORY_UNPARSED_WARNING": "1",
    "COLUMNS": "80",
}
API_ONLY = ["-i", "localhost,"]


@pytest.fixture
def plain(lab):
    lab.uninstall(*lab.crds)
    lab.start(Kubelet())
    for name in ("a", "b"):
        lab.create(node(name))
    return lab


def test_a_diagnosis_is_only_its_summary_wrapped_and_coloured(lab):
    INCIDENT.stage(lab)
    colours = {"ANSIBLE_FORCE_COLOR": "1", "ANSIBLE_NOCOLOR": "0"}
    played = lab.playbook("diagnose", options=API_ONLY, environment={**SUMMARY, **colours})
    lines = [
        line for line in played.stdout.splitlines() if line and "Report:" not in line and "/report.html" not in line
    ]
    assert "nodecare: 1 error" in lines[0] and not played.stderr and "TASK" not in played.stdout
    assert any(line.startswith("\x1b[0;31mERROR ") for line in lines) and max(map(len, lines)) <= 80 + len(
        "\x1b[0;31m\x1b[0m"
    )


def test_a_failed_drain_says_so_first_and_gives_its_blocker_once(plain):
    deploy_on(plain, "a", "web", 1)
    add_budget(plain, "lonely", "web", minAvailable=1)
    variables = {"nodecare_nodes": "a", "nodecare_drain_timeout": 2, "nodecare_on_outage": "warn"}
    played = plain.playbook("drain_nodes", variables=variables, options=API_ONLY, environment=SUMMARY, fails=True)
    warning, summary = played.output.split("nodecare: ")
    assert summary.startswith("FAILED to finish drain_nodes") and "0 errors" not in summary
    assert warning.count("shop/lonely") == summary.count("shop/lonely") == 1


def test_a_failure_outside_our_roles_is_shown_and_a_hidden_one_stays_hidden(plain):
    tasks = [
        {"ansible.builtin.debug": {"msg": "hello"}},
        {
            "block": [{"name": "Log in", "ansible.builtin.command": "ls {{ 'hunter' ~ 2 }}", "no_log": True}],
            "rescue": [{"ansible.builtin.set_fact": {"rescued": True}}],
        },
        {"name": "Mine", "ansible.builtin.command": "ls /nowhere"},
    ]
    output = " ".join(
        plain.playbook(
            tasks,
            options=[*API_ONLY, "-c", "local", "-e", f"ansible_python_interpreter={sys.executable}"],
            environment=SUMMARY,
            fails=True,
        ).output.split()
    )
    assert "localhost: hello" in output and "FAILED localhost, Mine:" in output and "No such file" in output
    assert "hunter2" not in output


def test_what_does_not_apply_is_not_a_gap_and_each_gap_has_its_cause(plain):
    hosts = {name: {"ansible_connection": "none"} for name in ("a", "b")}
    played = plain.playbook("diagnose", hosts=hosts, variables={"nodecare_fail_on": "skipped"})
    assert {gap["cause"] for gap in played.report["skipped_checks"]} == {"not_applicable"}
    assert "SKIPPED" not in played.output and (played.folder / "report.md").exists()

    token = plain.token_allowed({"apiGroups": [""], "resources": ["nodes"], "verbs": ["list"]})
    facts = {"a": {"error": "a is unreachable."}}
    causes = {gap["cause"] for gap in plain.diagnose("health", api_key=token, node_facts=facts)["skipped_checks"]}
    assert causes == {"forbidden", "unreachable", "missing"}


def test_tags_pick_whole_roles_and_can_leave_out_the_nodes(plain):
    roles = [{"role": f"nodecare.core.{name}"} for name in ("drain_nodes", "diagnose")]
    play = {"hosts": "all", "gather_facts": False, "vars": {"nodecare_nodes": "a"}, "roles": roles}
    hosts = {"a": {"ansible_ssh_executable": "/bin/false"}}
    played = plain.playbook([play], hosts=hosts, options=["--tags", "diagnose", "--skip-tags", "node_facts"])
    assert played.report["purpose"] == "diagnose" and not plain.writes()
    assert "unreachable" not in {gap["cause"] for gap in played.report["skipped_checks"]}


@pytest.mark.parametrize("callback", ["nodecare.core.summary", "default"])
def test_a_run_ends_and_reports_when_the_reader_of_its_output_has_gone(tmp_path, callback):
    variables = {"nodecare_must_gather": write(tmp_path, {"cluster.yaml": SAVED}) / "cluster.yaml"}
    play = Playbook("diagnose", tmp_path, variables=variables, environment={"ANSIBLE_STDOUT_CALLBACK": callback})
    reader, writer = os.pipe()
    os.close(reader)
    # Ansible's own callback ends the run when it cannot even warn.
    errors = subprocess.DEVNULL if callback == "default" else writer
    subprocess.run(
        play.command, env=play.environment, stdin=subprocess.DEVNULL, stdout=writer, stderr=errors, timeout=120
    )
    os.close(writer)
    assert "drain-uncordoned" in (play.folder / "report.json").read_text()
