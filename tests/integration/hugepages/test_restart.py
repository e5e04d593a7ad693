import json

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
    lab.create(objects.node("a", status={"nodeInfo": {"bootID": "boot-a"}}))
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


def test_the_wait_for_the_machine_config_daemon_lasts_while_it_calls_the_node_degraded(lab):
    lab.create(objects.node("a", config="rendered-worker-1"))
    assert not lab.run("node_wait", name="a", not_degraded=True, timeout=0)["changed"]
    lab.patch(NODE, "a", {"metadata": {"annotations": {f"{objects.MCO}state": "Degraded"}}})
    assert "a is still degraded" in lab.run("node_wait", name="a", not_degraded=True, timeout=0, fails=True)["msg"]


def with_static_memory(host, reserved=""):
    table = {"memory": {"total": 2**34, "systemReserved": 2**30, "free": 2**33}}
    state = {"policyName": "Static", "machineState": {"0": {"memoryMap": table}}}
    host.write("var/lib/kubelet/memory_manager_state", json.dumps(state))
    host.write("var/lib/kubelet/config.yaml", f"kind: KubeletConfiguration\nmemoryManagerPolicy: Static\n{reserved}")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("etc/tmpfiles.d/own.conf", "r! /var/lib/kubelet/memory_manager_state"),
        ("etc/machine-config-daemon/currentconfig", "{}"),
    ],
)
def test_a_reboot_under_the_static_memory_manager_needs_its_state_removed_at_boot(host, path, text):
    with_static_memory(host)
    assert restart(host, "machine", fails=True)["refusal"] == "static-memory-manager" and not host.restarts()
    host.write(path, text)
    assert restart(host, "machine")["changed"]


@pytest.mark.parametrize(
    "field",
    [
        "reservedMemory:\n- numaNode: 0\n  limits:\n    memory: {}",
        "reservedMemory:\n  - limits:\n      memory: '{}'\n    numaNode: 0",
        "reservedMemory: [{{numaNode: 0, limits: {{memory: {}}}}}]",
    ],
)
def test_a_changed_reservation_of_memory_would_stop_the_kubelet(host, field):
    with_static_memory(host, field.format("2Gi"))
    assert "reservedMemory has 2097152 kB of memory on NUMA node 0" in restart(host, "kubelet", fails=True)["msg"]
    with_static_memory(host, field.format("1024Mi"))
    assert restart(host, "kubelet")["changed"]
