"""Even at -vvvv and with --diff, in the controller and on a bastion."""

import base64
import json
import random
import subprocess
import sys

from tests.lab.incidents import hugepages
from tests.lab.objects import node
from tests.lab.planting import Planter
from tests.lab.running import PROGRAMS
from tests.lab.standins.machine_config_operator import MACHINE_CONFIG, MachineConfigOperator, with_files

SECRET = "psk=correct-horse-battery-staple"
LOUD = ["-vvvv", "--diff"]


def assert_nothing_leaked(played, *tokens):
    reports = "".join(path.read_text() for path in played.folder.glob("report.*"))
    for secret in (SECRET, base64.b64encode(SECRET.encode()).decode(), *tokens):
        assert secret not in played.output + reports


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


def test_what_a_cluster_or_a_failed_task_says_reaches_no_output_as_a_secret_or_a_template(lab, tmp_path):
    planter = Planter(random.Random(0))
    ready = {
        "type": "Ready",
        "status": "False",
        "message": planter.text(),
        "lastTransitionTime": "2026-01-05T08:00:00Z",
    }
    lab.create(node("sick", roles=("edge",), labels={"karpenter.sh/nodepool": "x"}, status={"conditions": [ready]}))
    lab.create(node("a", metadata={"annotations": {"example.com/note": planter.text()}}))
    (tmp_path / "said").write_text(planter.text())
    (tmp_path / "tasks.yml").write_text(f"- ansible.builtin.shell: cat {tmp_path}/said >&2; exit 1")
    (tmp_path / "nodes.yml").write_text("plugin: nodecare.core.nodes")
    work = {"nodecare_nodes": "a", "nodecare_campaign": "x", "nodecare_tasks": tmp_path / "tasks.yml"}
    hosts = {"a": {"ansible_connection": "local", "ansible_python_interpreter": sys.executable}}
    summary = {"ANSIBLE_STDOUT_CALLBACK": "nodecare.core.summary"}
    diagnosed = lab.playbook("diagnose", options=["-v"], environment={"ANSIBLE_SHOW_CUSTOM_STATS": "1"})
    failed = lab.playbook("maintain", hosts=hosts, variables=work, environment=summary, fails=True)
    for played in (diagnosed, failed):
        reports = [(played.folder / name).read_text() for name in ("report.json", "report.md", "report.junit.xml")]
        page = (played.folder / "report.html").read_text().partition("<body>")[2].partition("<script>")[0]
        for text in (played.output, page, *reports):
            assert "REDACTED" in text and planter.leaks(text) == []
    command = [PROGRAMS / "ansible-inventory", "-i", tmp_path / "nodes.yml", "--host", "a"]
    listed = subprocess.run(
        command, env=diagnosed.environment, capture_output=True, text=True, stdin=subprocess.DEVNULL
    )
    assert "REDACTED" in listed.stdout and planter.leaks(listed.stdout) == []
