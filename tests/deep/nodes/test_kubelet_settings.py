"""What a real kubelet's settings do, and changing them.

The volume backlog is that of 40 PVC references at 1 QPS, which is 200 at the old default.
"""

import json

import pytest

from tests.lab import objects
from tests.lab.nodes.cluster import WAYS, for_each
from tests.lab.nodes.node import KUBELET_CONFIG
from tests.lab.processes import eventually
from tests.lab.running import run_module

CLAIMS = 40
NO_CLAIM = [{"name": "scratch", "emptyDir": {}}]
MEMORY_STATE = "/var/lib/kubelet/memory_manager_state"

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def cluster(whole_cluster):
    with whole_cluster(workers=len(WAYS)) as cluster:
        yield cluster


def running_settings(cluster, node):
    reply = cluster.lab.api.send("GET", f"/api/v1/nodes/{node.name}/proxy/configz", retries=False)
    return json.loads(reply.data)["kubeletconfig"] if reply.status == 200 else {}


def bound_claim(lab, name):
    size, modes = {"storage": "1Mi"}, ["ReadWriteMany"]
    spec = {"accessModes": modes, "resources": {"requests": size}, "volumeName": name}
    head = {"apiVersion": "v1", "metadata": {"name": name, "namespace": objects.NAMESPACE}}
    volume = {"accessModes": modes, "capacity": size, "hostPath": {"path": "/opt"}}
    lab.create({"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": name}, "spec": volume})
    lab.create({**head, "kind": "PersistentVolumeClaim", "spec": spec})
    return {"name": name, "persistentVolumeClaim": {"claimName": name}}


def start(cluster, node, name, volumes):
    mounts = [{"name": volume["name"], "mountPath": f"/mnt/{volume['name']}"} for volume in volumes]
    cluster.lab.create(cluster.pod(f"{name}-{node.name}", node, {"volumeMounts": mounts}, volumes=volumes))


def wait_of(cluster, node, name):
    cluster.wait_until_running(f"{name}-{node.name}", seconds=300)
    log = cluster.lab.new_folder() / "kubelet.log"
    log.write_text(node.journal())
    pods = run_module("pod_startup_facts", path=str(log))["ansible_facts"]["nodecare_startup"]["pods"]
    return next(pod["wait_for_volumes_seconds"] for pod in pods if pod["name"] == f"{name}-{node.name}")


def test_the_delay_is_reproduced_diagnosed_and_cured(cluster):
    lab = cluster.lab
    claims = [bound_claim(lab, f"c{number}") for number in range(CLAIMS)]
    lab.kubectl("wait", "pvc", "--all", "-n", objects.NAMESPACE, "--for=jsonpath={.status.phase}=Bound", "--timeout=3m")
    for node in cluster.workers:
        node.configure_kubelet(kubeAPIQPS=1, kubeAPIBurst=5, logging={"verbosity": 2})
        start(cluster, node, "load", claims)
    for node in cluster.workers:
        eventually(lambda node=node: "VerifyControllerAttachedVolume" in node.journal(), 120, every=0.5)
        start(cluster, node, "before", NO_CLAIM)

    warnings = lab.diagnose("startup")["findings"]
    assert {(one["id"], one["severity"]) for one in warnings} == {("startup-volume-backlog", "warning")}
    assert "kubeAPIQPS is 1, from its configz." in warnings[0]["evidence"]
    # The kubelet's rate limit sets this wait, not the speed of this machine.
    waits = {node: wait_of(cluster, node, "before") for node in cluster.workers}
    assert min(waits.values()) > 60

    def cure(way, node):
        variables = {"nodecare_allow": "restart_kubelet", "nodecare_nodes": node.name, "nodecare_max_unavailable": 2}
        played = lab.playbook("fix_startup", variables=variables, **cluster.reach(way))
        [fixed] = played.report["fixed"]
        assert (fixed["id"], fixed["severity"], fixed["confidence"]) == ("startup-volume-backlog", "error", "confirmed")
        assert (played.report["findings"], running_settings(cluster, node)["kubeAPIQPS"]) == ([], 50)

    for_each(zip(WAYS, cluster.workers), lambda pair: cure(*pair))
    for node, before in waits.items():
        start(cluster, node, "after", NO_CLAIM)
        after = wait_of(cluster, node, "after")
        print(f"A pod waited {before:.1f} s at 1 QPS, and {after:.1f} s at 50.")
        assert after < before / 4
        assert not cluster.wait_until_running(f"before-{node.name}")["status"]["containerStatuses"][0]["restartCount"]


@pytest.mark.parametrize("way", WAYS)
def test_settings_that_stop_the_kubelet_are_rolled_back_by_the_node_itself(cluster, way):
    node = cluster.workers[WAYS.index(way)]
    good, qps = node.path(KUBELET_CONFIG).read_text(), running_settings(cluster, node)["kubeAPIQPS"]
    change = {"settings": {"kubeAPIQPS": 7, "hairpinMode": "nonsense"}, "rollback_after": 15}
    tasks = [
        {"nodecare.core.node_kubelet_config": change},
        {"nodecare.core.node_restart": {"target": "kubelet"}},
        {"nodecare.core.node_kubelet_config": {**change, "state": "confirmed"}},
    ]
    played = cluster.play(node, tasks, way, fails=True)
    assert "the old ones were restored" in played.output
    assert "hairpin" in node.journal().lower()
    assert node.path(KUBELET_CONFIG).read_text() == good
    assert eventually(lambda: running_settings(cluster, node), 90, every=0.5)["kubeAPIQPS"] == qps


def test_the_steps_that_are_refused_under_the_static_memory_manager_are_those_that_stop_the_kubelet(cluster):
    """The node's page counters are covered with plain files, so the machine's own are never written."""
    node, refusal = cluster.workers[0], "static-memory-manager"
    node.run("""for counter in /sys/devices/system/node/node*/hugepages/*/nr_hugepages; do
      copy=$(mktemp); cat $counter > $copy; mount --bind $copy $counter
    done""")
    node.run(f"systemctl stop kubelet; rm {MEMORY_STATE}")
    node.configure_kubelet(
        memoryManagerPolicy="Static",
        reservedMemory=[{"numaNode": 0, "limits": {"memory": "100Mi"}}],
        topologyManagerPolicy="single-numa-node",
    )
    eventually(lambda: node.path(MEMORY_STATE).exists() and running_settings(cluster, node), 90, every=0.5)
    root = str(node.path("/"))
    pages = {"root": root, "size": "2M", "per_node": {0: 8}}

    def numa_facts():
        return run_module("numa_facts", root=root)["ansible_facts"]["nodecare_numa"]

    facts, recorded = numa_facts(), json.loads(node.path(MEMORY_STATE).read_text())["machineState"]["0"]["memoryMap"]
    assert (facts["kubelet"]["memory_policy"], facts["stale_state"]) == ("Static", [])
    assert {one["resource"]: one["free_kb"] * 1024 for one in facts["nodes"][0]["bookings"]} == {
        resource: table["free"] for resource, table in recorded.items()
    }

    assert run_module("node_hugepages", **pages, fails=True)["refusal"] == refusal
    run_module("node_hugepages", **pages, override=[refusal])
    assert [state["file"] for state in numa_facts()["stale_state"]] == [MEMORY_STATE]
    assert refusal in cluster.play(node, [{"nodecare.core.node_restart": {"target": "kubelet"}}], fails=True).output

    node.run("systemctl restart kubelet")
    eventually(lambda: "the expected machine state is different from the real one" in node.journal(), 120, every=0.5)
    node.path(MEMORY_STATE).unlink()

    def booked():
        return any(one["total_kb"] == 8 * 2048 for one in numa_facts()["nodes"][0]["bookings"])

    eventually(lambda: node.path(MEMORY_STATE).exists() and booked(), 120, every=0.5)
    assert numa_facts()["stale_state"] == []
