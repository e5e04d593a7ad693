import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE

from tests.lab import objects
from tests.lab.running import run_module
from tests.lab.standins.host import Host, attend


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path, boot_id="boot-a")


def restart(host, target, **options):
    return run_module("node_restart", target=target, root=str(host.root), **options)


def test_the_restart_is_handed_to_a_timer_or_else_queued(host):
    assert restart(host, "kubelet", check=True)["changed"]
    assert host.restarts() == []
    restart(host, "kubelet")
    assert host.calls("systemd-run")[0].startswith("systemd-run --on-active=2 ")
    (host.root / "usr/bin/systemd-run").unlink()
    restart(host, "machine")
    assert host.calls()[-1] == "systemctl --no-block reboot"
    assert host.restarts() == ["kubelet", "machine"]


def test_a_node_without_the_service_or_systemd_is_an_error(host):
    host.program("systemctl", "echo LoadState=not-found")
    assert "no kubelet service" in restart(host, "kubelet", fails=True)["msg"]
    assert host.restarts() == []
    (host.root / "usr/bin/systemctl").unlink()
    assert "no systemctl" in restart(host, "kubelet", fails=True)["msg"]


def test_the_wait_ends_with_the_new_boot_and_capacity(lab, host):
    lab.create(objects.node("a"))
    wanted = {"name": "a", "previous_boot_id": "boot-a", "capacity": {"hugepages-1Gi": "2048Mi", "hugepages-2Mi": 0}}
    message = lab.run("node_wait", **wanted, timeout=0, fails=True)["msg"]
    assert "has not reported a new boot and has 0 of hugepages-1Gi instead of 2048Mi" in message
    assert lab.run("node_wait", **wanted, check=True)["boot_id"] == "boot-a"

    def come_back():
        status = {"nodeInfo": {"bootID": host.boot_id}, "capacity": {"hugepages-1Gi": "2Gi"}}
        lab.patch(NODE, "a", {"status": status}, subresource="status")

    host.on_reboot = come_back
    assert restart(attend(lab, host), "machine")["boot_id"] == "boot-a"
    assert lab.run("node_wait", **wanted, timeout=30)["boot_id"] == host.boot_id != "boot-a"


def test_the_wait_names_bad_input(lab):
    lab.create(objects.node("infra3", ready="False"))
    assert "is not Ready" in lab.run("node_wait", name="infra3", timeout=0, fails=True)["msg"]
    assert "Did you mean infra3?" in lab.run("node_wait", name="infra", fails=True)["msg"]
    assert "not a quantity" in lab.run("node_wait", name="infra3", capacity={"memory": "4GB"}, fails=True)["msg"]
