"""The same work on a real kubelet's node, through a debug pod and through a real sshd."""

import random
import subprocess
import sys

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import DEBUG_POD_LABEL, NODE, POD
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import is_terminating

from tests.deep.real_kubelet import IMAGE
from tests.lab.processes import eventually
from tests.lab.running import CHECKOUT

DEBUG = {
    "ansible_connection": "nodecare.core.node_debug",
    "ansible_python_interpreter": sys.executable,
    "nodecare_debug_image": IMAGE,
}


@pytest.fixture(scope="module")
def ssh(real_node):
    folder = real_node.folder
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
    settings = {
        "ListenAddress": "127.0.0.1:2222",
        "HostKey": folder / "host",
        "AuthorizedKeysFile": folder / "user.pub",
        "StrictModes": "no",
        "UsePAM": "yes",
        "Subsystem": "sftp internal-sftp",
    }
    (folder / "sshd.conf").write_text("".join(f"{name} {value}\n" for name, value in settings.items()))
    real_node.run("mkdir", "-p", "/run/sshd")
    real_node.start("sshd", "/usr/sbin/sshd", "-D", "-e", "-f", folder / "sshd.conf")
    eventually(lambda: "listening" in real_node.log("sshd"))
    return {
        "ansible_host": "127.0.0.1",
        "ansible_port": real_node.expose(2222),
        "ansible_user": "root",
        "ansible_python_interpreter": sys.executable,
        "ansible_ssh_private_key_file": str(folder / "user"),
        "ansible_ssh_args": f"-F none -o UserKnownHostsFile={folder}/known -o StrictHostKeyChecking=accept-new",
    }


def play(node, tasks, variables=DEBUG, **settings):
    hosts = {node.name: {**variables, "ansible_remote_tmp": "/run/ansible"}}
    return node.lab.playbook([{"hosts": "all", "gather_facts": False, "tasks": tasks}], hosts=hosts, **settings)


def debug_pods(node):
    return [pod for pod in node.lab.list(POD, labels=DEBUG_POD_LABEL) if not is_terminating(pod)]


def pods_made(node):
    return sum(verb == "create" and "/pods?" in uri for verb, uri in node.lab.writes())


@pytest.mark.parametrize("way", ["node_debug", "ssh"])
def test_facts_and_a_kubelet_restart(real_node, request, way):
    before = real_node.kubelet_pid()
    real_node.lab.forget_requests()
    tasks = [
        *({f"nodecare.core.{name}_facts": {}} for name in ("hugepages", "numa", "mount_pressure")),
        {"nodecare.core.node_restart": {"target": "kubelet", "delay": 1}},
        {"command": "sleep 3"},
        {"nodecare.core.node_wait": {"name": real_node.name}, "delegate_to": "localhost"},
        {"nodecare.core.pod_startup_facts": {"path": "/var/log/kubelet.log"}},
        {"command": "hostname", "register": "named"},
        {
            "assert": {
                "that": [
                    f"named.stdout == '{real_node.name}'",
                    "nodecare_hugepages.kernel | length > 0",
                    "nodecare_numa.nodes is defined",
                    "nodecare_mounts.total > 5 and nodecare_mounts.complete",
                    "nodecare_startup.pods is defined",
                ]
            }
        },
    ]
    play(real_node, tasks, DEBUG if way == "node_debug" else request.getfixturevalue("ssh"))
    assert real_node.kubelet_pid() not in (0, before)
    assert pods_made(real_node) == (way == "node_debug")
    eventually(lambda: not debug_pods(real_node))


def test_a_command_that_cuts_its_own_stream_runs_once_and_gives_its_result(real_node):
    command = "echo ran >>/run/count; systemctl restart kubelet; sleep 2; echo out; echo err >&2; exit 7"
    checks = ["(done.rc, done.stdout, done.stderr) == (7, 'out', 'err')"]
    play(real_node, [{"shell": command, "register": "done", "failed_when": False}, {"assert": {"that": checks}}])
    assert real_node.run("cat", "/run/count") == "ran\n"


@pytest.mark.parametrize("size", [0, 9 * 2**20])
def test_files_arrive_byte_for_byte(real_node, tmp_path, size):
    content = random.Random(size).randbytes(size)
    (tmp_path / "sent").write_bytes(content)
    remote = "/run/it's a file"
    tasks = [
        {"copy": {"src": str(tmp_path / "sent"), "dest": remote}},
        {"fetch": {"src": remote, "dest": str(tmp_path / "back"), "flat": True}},
    ]
    play(real_node, tasks)
    assert real_node.path(remote).read_bytes() == content == (tmp_path / "back").read_bytes()


def test_it_reaches_a_cordoned_and_tainted_node_and_survives_our_drain(real_node):
    lab = real_node.lab
    lab.patch(NODE, real_node.name, {"spec": {"unschedulable": True, "taints": [{"key": "x", "effect": "NoExecute"}]}})
    lab.forget_requests()
    drain = {"name": real_node.name, "override": ["single-node", "own-node"]}
    play(real_node, [{"ping": {}}, {"nodecare.core.node_drain": drain, "delegate_to": "localhost"}, {"ping": {}}])
    lab.patch(NODE, real_node.name, {"spec": {"unschedulable": None, "taints": None}})
    assert pods_made(real_node) == 1


def test_a_pod_that_ended_as_in_a_reboot_gets_a_successor(real_node):
    real_node.lab.forget_requests()
    end = {"raw": "kill $(busybox pidof sleep); sleep 5", "ignore_unreachable": True, "failed_when": False}
    play(real_node, [end, {"ping": {}}])
    assert pods_made(real_node) == 2


def test_a_pod_expires_by_itself(real_node):
    tasks = [{"ping": {}}, {"pause": {"seconds": 120}}]
    hosts = {real_node.name: {**DEBUG, "nodecare_debug_lifetime": 8}}
    run = real_node.lab.start_playbook([{"hosts": "all", "gather_facts": False, "tasks": tasks}], hosts=hosts)
    eventually(lambda: [pod for pod in debug_pods(real_node) if pod["status"]["phase"] in ("Failed", "Succeeded")], 60)
    run.kill()
    eventually(lambda: not debug_pods(real_node))


def test_an_image_that_cannot_run_gives_the_reason(real_node):
    played = play(real_node, [{"ping": {}}], {**DEBUG, "nodecare_debug_image": "Not An Image"}, fails=True)
    assert "InvalidImageName" in played.stdout and "nodecare_debug_image" in played.stdout


def test_one_command_diagnoses_a_cluster_with_its_nodes(real_node):
    played = real_node.lab.playbook(
        "diagnose",
        options=["-i", CHECKOUT / "inventory/nodes.yml"],
        variables={"ansible_python_interpreter": sys.executable},
        environment={"NODECARE_CONNECTION": "node_debug", "NODECARE_DEBUG_IMAGE": IMAGE},
    )
    assert f"ok: [{real_node.name}]" in played.stdout.split("Gather facts on the node")[1].split("TASK")[0]
    assert not debug_pods(real_node)
