"""Campaigns whose tasks really break a node, in ways that its Node does not show at once."""

import pytest
import yaml

from tests.lab.draining import cordoned
from tests.lab.kinds import DAEMON_SET, NODE
from tests.lab.objects import NAMESPACE, workload
from tests.lab.processes import eventually

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def cluster(whole_cluster):
    with whole_cluster(workers=2) as cluster:
        spec = {**cluster.pod("any", cluster.master)["spec"], "nodeName": None}
        cluster.lab.create(workload("DaemonSet", "agent", **spec))
        eventually(lambda: cluster.lab.get(DAEMON_SET, "agent", NAMESPACE)["status"].get("numberReady") == 2, 180)
        yield cluster


def maintain(cluster, campaign, script, nodes, fails=False, options=(), **variables):
    tasks = cluster.lab.new_folder() / "tasks.yml"
    tasks.write_text(yaml.safe_dump([{"ansible.builtin.shell": script}]))
    variables = {"campaign": campaign, "tasks": tasks, "nodes": nodes, "settle": 0, **variables}
    reach = cluster.reach("ssh")
    return cluster.lab.playbook(
        "maintain",
        variables={f"nodecare_{name}": value for name, value in variables.items()},
        options=[*reach["options"], *options],
        environment=reach["environment"],
        fails=fails,
    )


def results(played):
    return [one["result"] for one in played.report["nodes"]]


def test_a_stale_address_gets_neither_the_tasks_nor_the_reboot(cluster, tmp_path):
    meant, other = cluster.workers
    (tmp_path / "stale.ini").write_text(f"{meant.name} ansible_host={other.address}\n")
    boot, stale = other.boot_id(), ["-i", tmp_path / "stale.ini"]
    played = maintain(cluster, "stale", "touch /etc/hit", meant.name, True, stale, reboot=True, allow="reboot")
    assert "(wrong-machine)" in played.report["failures"][0] and not cordoned(cluster.lab, meant.name)
    assert other.boot_id() == boot and not other.path("/etc/hit").exists()


def test_a_task_that_kills_the_kubelet_stops_the_campaign_at_that_node(cluster):
    first, second = cluster.workers
    played = maintain(cluster, "kubelet", "systemctl stop kubelet", "w-1,w-2", True, reboot_timeout=1)
    assert results(played) == ["failed", "to_do"] and "w-1 is not back" in played.report["failures"][0]
    assert cordoned(cluster.lab, first.name) and second.kubelet_pid()

    first.run("systemctl start kubelet")
    assert results(maintain(cluster, "kubelet", "systemctl stop kubelet", "w-1")) == ["done"]
    assert not cordoned(cluster.lab, first.name)


def test_a_daemon_that_cannot_start_after_the_reboot_keeps_its_node_out(cluster):
    node, plugin = cluster.workers[1], "/opt/cni/bin/bridge"
    work, settings = f"mv {plugin} /root", {"reboot": True, "allow": "reboot"}
    boot = node.boot_id()
    maintain(cluster, "cni", work, node.name, True, reboot_timeout=45, **settings)
    # On a busy machine that run may have ended before the node was up, so a second one gives the reason.
    eventually(lambda: cluster.lab.get(NODE, node.name)["status"]["nodeInfo"]["bootID"] != boot, 180)
    cluster.wait_until_ready(node)
    played = maintain(cluster, "cni", work, node.name, True, reboot_timeout=1, **settings)
    assert "no Ready pod of the DaemonSet shop/agent" in played.report["failures"][0]
    assert cordoned(cluster.lab, node.name)


def test_the_only_control_plane_node_is_rebooted_while_its_api_server_is_away(cluster):
    node = cluster.master
    boot = node.boot_id()
    assert results(maintain(cluster, "master", "true", node.name, reboot=True, allow="reboot")) == ["done"]
    assert node.boot_id() != boot and not cordoned(cluster.lab, node.name)
