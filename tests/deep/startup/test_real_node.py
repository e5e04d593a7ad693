"""What other deep tests rely on in the real node."""

import socket
import subprocess
from pathlib import Path

from tests.lab.processes import eventually


def kubectl(node, *arguments):
    plane = node.lab.control_plane
    command = [plane.programs / "kubectl", f"--kubeconfig={plane.kubeconfig('admin')}", "-n", "shop", *arguments]
    done = subprocess.run([*command[:2], f"--cache-dir={node.folder}/cache", *command[2:]], capture_output=True)
    assert not done.returncode, done.stderr
    return done.stdout.decode()


def test_a_privileged_pod_reaches_the_node_and_restarts_its_kubelet(real_node):
    container = {
        "command": ["sh", "-c", "echo hello; exec sleep 86400"],
        "securityContext": {"privileged": True},
        "volumeMounts": [{"name": "host", "mountPath": "/host"}],
    }
    volumes = [{"name": "host", "hostPath": {"path": "/"}}]
    real_node.lab.create(real_node.pod("debug", container, hostPID=True, hostNetwork=True, volumes=volumes))
    real_node.wait_until_running("debug")
    assert eventually(lambda: kubectl(real_node, "logs", "debug")) == "hello\n"

    before = real_node.kubelet_pid()
    on_node = ("exec", "debug", "--", "chroot", "/host")
    assert kubectl(real_node, *on_node, "cat", f"/proc/{before}/comm") == "kubelet\n"
    kubectl(real_node, *on_node, "/usr/local/sbin/systemd-run", "--on-active=1", "systemctl", "restart", "kubelet")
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
