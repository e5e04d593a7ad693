"""The same work on a whole node, through a debug pod and through its sshd."""

import random

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import DEBUG_POD_LABEL

from tests.lab.data import is_terminating
from tests.lab.kinds import NODE, POD
from tests.lab.nodes.cluster import WAYS
from tests.lab.processes import eventually

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def cluster(whole_cluster):
    with whole_cluster(workers=1) as cluster:
        yield cluster


@pytest.fixture
def node(cluster):
    cluster.lab.forget_requests()
    return cluster.workers[0]


def play(cluster, tasks, way="node_debug", **settings):
    return cluster.play(cluster.workers[0], tasks, way, **settings)


def debug_pods(cluster):
    return [pod for pod in cluster.lab.list(POD, labels=DEBUG_POD_LABEL) if not is_terminating(pod)]


def pods_made(cluster):
    return sum(verb == "create" and "/pods?" in uri for verb, uri in cluster.lab.writes())


@pytest.mark.parametrize("way", WAYS)
def test_facts_and_a_kubelet_restart(cluster, node, way):
    before = node.kubelet_pid()
    tasks = [
        *({f"nodecare.core.{name}_facts": {}} for name in ("hugepages", "numa", "mount_pressure")),
        {"nodecare.core.node_restart": {"target": "kubelet", "delay": 1}},
        {"command": "sleep 3"},
        {"nodecare.core.node_wait": {"name": node.name}, "delegate_to": "localhost"},
        {"nodecare.core.pod_startup_facts": {}},
        {"command": "hostname", "register": "named"},
        {
            "assert": {
                "that": [
                    f"named.stdout == '{node.name}'",
                    "nodecare_hugepages.kernel | length > 0",
                    "nodecare_numa.nodes is defined",
                    "nodecare_mounts.total > 5 and nodecare_mounts.complete",
                    "nodecare_startup.pods is defined",
                ]
            }
        },
    ]
    play(cluster, tasks, way)
    assert node.kubelet_pid() not in (0, before)
    assert pods_made(cluster) == (way == "node_debug")
    eventually(lambda: not debug_pods(cluster))


def test_a_command_that_cuts_its_own_stream_runs_once_and_gives_its_result(cluster, node):
    command = "echo ran >>/run/count; systemctl restart kubelet; sleep 2; echo out; echo err >&2; exit 7"
    checks = ["(done.rc, done.stdout, done.stderr) == (7, 'out', 'err')"]
    play(cluster, [{"shell": command, "register": "done", "failed_when": False}, {"assert": {"that": checks}}])
    assert node.run("cat /run/count") == "ran\n"


@pytest.mark.parametrize("size", [0, 9 * 2**20])
def test_files_arrive_byte_for_byte(cluster, node, tmp_path, size):
    content = random.Random(size).randbytes(size)
    (tmp_path / "sent").write_bytes(content)
    remote = "/run/it's a file"
    tasks = [
        {"copy": {"src": str(tmp_path / "sent"), "dest": remote}},
        {"fetch": {"src": remote, "dest": str(tmp_path / "back"), "flat": True}},
    ]
    play(cluster, tasks)
    assert node.path(remote).read_bytes() == content == (tmp_path / "back").read_bytes()


def test_it_reaches_a_cordoned_and_tainted_node_and_survives_our_drain(cluster, node):
    lab = cluster.lab
    lab.patch(NODE, node.name, {"spec": {"unschedulable": True, "taints": [{"key": "x", "effect": "NoExecute"}]}})
    drain = {"name": node.name}
    play(cluster, [{"ping": {}}, {"nodecare.core.node_drain": drain, "delegate_to": "localhost"}, {"ping": {}}])
    lab.patch(NODE, node.name, {"spec": {"unschedulable": None, "taints": None}})
    assert pods_made(cluster) == 1


def test_a_pod_that_ended_as_in_a_reboot_gets_a_successor(cluster, node):
    end = {"raw": "kill $(busybox pidof sleep); sleep 5", "ignore_unreachable": True, "failed_when": False}
    play(cluster, [end, {"ping": {}}])
    assert pods_made(cluster) == 2


def test_a_pod_expires_by_itself(cluster, node):
    plays = [{"hosts": node.name, "gather_facts": False, "tasks": [{"ping": {}}, {"pause": {"seconds": 120}}]}]
    run = cluster.lab.start_playbook(plays, variables={"nodecare_debug_lifetime": 8}, **cluster.reach("node_debug"))
    eventually(lambda: [pod for pod in debug_pods(cluster) if pod["status"]["phase"] in ("Failed", "Succeeded")], 90)
    run.kill()
    eventually(lambda: not debug_pods(cluster))


def test_an_image_that_cannot_run_gives_the_reason(cluster):
    played = play(cluster, [{"ping": {}}], variables={"nodecare_debug_image": "Not An Image"}, fails=True)
    assert "InvalidImageName" in played.stdout and "nodecare_debug_image" in played.stdout


def test_one_command_diagnoses_a_cluster_with_its_nodes(cluster, node):
    # A plain play's pods are removed only after it has ended, so an earlier test's may still be there.
    earlier = {pod["metadata"]["uid"] for pod in debug_pods(cluster)}
    played = cluster.lab.playbook("diagnose", **cluster.reach("node_debug"))
    assert f"ok: [{node.name}]" in played.stdout.split("Gather facts on the node")[1].split("TASK")[0]
    assert not played.faults() and not played.gaps()
    assert [pod["metadata"]["name"] for pod in debug_pods(cluster) if pod["metadata"]["uid"] not in earlier] == []
