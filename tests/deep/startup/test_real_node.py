"""What other deep tests rely on in the real node."""

import socket
from pathlib import Path

from tests.lab.draining import cordoned, pods_on
from tests.lab.kinds import DAEMON_SET
from tests.lab.objects import node, workload
from tests.lab.processes import eventually
from tests.lab.scheduling import HOST


def test_a_privileged_pod_reaches_the_node_and_restarts_its_kubelet(real_node):
    container = {
        "command": ["sh", "-c", "echo hello; exec sleep 86400"],
        "securityContext": {"privileged": True},
        "volumeMounts": [{"name": "host", "mountPath": "/host"}],
    }
    volumes = [{"name": "host", "hostPath": {"path": "/"}}]
    real_node.lab.create(real_node.pod("debug", container, hostPID=True, hostNetwork=True, volumes=volumes))
    real_node.wait_until_running("debug")
    assert eventually(lambda: real_node.lab.kubectl("-n", "shop", "logs", "debug").stdout) == "hello\n"

    before = real_node.kubelet_pid()
    on_node = ("-n", "shop", "exec", "debug", "--", "chroot", "/host")
    assert real_node.lab.kubectl(*on_node, "cat", f"/proc/{before}/comm").stdout == "kubelet\n"
    real_node.lab.kubectl(*on_node, "/usr/local/sbin/systemd-run", "--on-active=1", "systemctl", "restart", "kubelet")
    eventually(lambda: real_node.kubelet_pid() not in (0, before))


def test_a_server_inside_is_reached_through_loopback(real_node):
    real_node.start("greeter", "busybox", "nc", "-ll", "-p", "2222", "-e", "hostname")
    port = real_node.expose(2222)

    def greeting():
        with socket.create_connection(("127.0.0.1", port)) as connection:
            return connection.recv(100)

    assert eventually(greeting) == b"real-1\n"


def test_the_machine_sees_nothing_of_the_node(real_node):
    real_node.run("touch", "/etc/only-inside", "/var/lib/only-inside")
    assert not Path("/etc/only-inside").exists()
    assert not Path("/var/lib/only-inside").exists()
    assert real_node.folder.name not in Path("/proc/self/mountinfo").read_text()


def test_a_campaign_takes_the_node_through_a_drain_and_work_on_its_host(real_node):
    lab, name = real_node.lab, real_node.name
    lab.create(node("spare", spec={"unschedulable": True}, roles=("control-plane",)))
    lab.create(real_node.pod("web"))
    real_node.wait_until_running("web")
    agent = workload(
        "DaemonSet", "agent", **{**real_node.pod("agent")["spec"], "nodeName": None, "nodeSelector": {HOST: name}}
    )
    lab.create(agent)
    eventually(lambda: lab.get(DAEMON_SET, "agent", "shop")["status"].get("numberReady"), 120)
    tasks, before = real_node.folder / "tasks.yml", real_node.kubelet_pid()
    tasks.write_text(
        "- ansible.builtin.command: systemctl restart kubelet\n- ansible.builtin.shell: hostname > /etc/maintained\n"
    )
    # With one real node, the evicted pod has nowhere to go.
    own = {
        "campaign": "patches",
        "nodes": name,
        "tasks": str(tasks),
        "settle": 2,
        "on_outage": "warn",
        "override": "own-node",
    }
    variables = {f"nodecare_{key}": value for key, value in own.items()}
    played = lab.playbook("maintain", hosts={name: real_node.variables()}, variables=variables)
    assert played.report["nodes"] == [{"name": name, "result": "done", "detail": ""}] and not cordoned(lab, name)
    assert real_node.run("cat", "/etc/maintained").strip() == name and real_node.kubelet_pid() not in (0, before)
    assert [pod.partition("-")[0] for pod in pods_on(lab, name)] == ["agent"]
