"""The incident on a real kubelet: 40 PVC references at 1 QPS, which is 200 at the old default."""

import sys

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._domain.kubelet_config.endpoints import (
    parse_configz,
    read_endpoint,
)

from tests.deep.real_kubelet import CONFIG_FILE, IMAGE
from tests.lab import objects
from tests.lab.processes import eventually
from tests.lab.running import run_module

CLAIMS = 40
NO_CLAIM = [{"name": "scratch", "emptyDir": {}}]
THROUGH_THE_KUBELET = {
    "ansible_connection": "nodecare.core.node_debug",
    "ansible_python_interpreter": sys.executable,
    "ansible_remote_tmp": "/run/ansible",
    "nodecare_debug_image": IMAGE,
}


@pytest.fixture(scope="module")
def node(new_real_node):
    with new_real_node(settings={"kubeAPIQPS": 1, "kubeAPIBurst": 5}) as node:
        yield node


def bound_claim(lab, name):
    size, modes = {"storage": "1Mi"}, ["ReadWriteMany"]
    spec = {"accessModes": modes, "resources": {"requests": size}, "volumeName": name}
    head = {"apiVersion": "v1", "metadata": {"name": name, "namespace": objects.NAMESPACE}}
    claim = lab.create({**head, "kind": "PersistentVolumeClaim", "spec": spec, "status": {"phase": "Bound"}})
    reference = {key: claim["metadata"][key] for key in ("name", "namespace", "uid")}
    spec = {"accessModes": modes, "capacity": size, "hostPath": {"path": "/opt"}, "claimRef": reference}
    lab.create({"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": name}, "spec": spec})
    return {"name": name, "persistentVolumeClaim": {"claimName": name}}


def start(node, name, volumes):
    mounts = [{"name": volume["name"], "mountPath": f"/mnt/{volume['name']}"} for volume in volumes]
    node.lab.create(node.pod(name, {"volumeMounts": mounts}, volumes=volumes))


def wait_of(node, name):
    node.wait_until_running(name, seconds=240)
    facts = run_module("pod_startup_facts", path=str(node.path("/var/log/kubelet.log")))["ansible_facts"]
    return next(pod["wait_for_volumes_seconds"] for pod in facts["nodecare_startup"]["pods"] if pod["name"] == name)


def running_qps(node):
    return parse_configz(read_endpoint(node.lab.client, node.name, "configz"))["kubeAPIQPS"]


@pytest.mark.timeout(600)
def test_the_delay_is_reproduced_diagnosed_and_cured_through_a_debug_pod(node):
    start(node, "load", [bound_claim(node.lab, f"c{number}") for number in range(CLAIMS)])
    eventually(lambda: "VerifyControllerAttachedVolume" in node.log(), 60)
    start(node, "before", NO_CLAIM)
    [warning] = node.lab.diagnose("startup")["findings"]
    assert (warning["id"], warning["severity"]) == ("startup-volume-backlog", "warning")
    assert "kubeAPIQPS is 1, from its configz." in warning["evidence"]

    # The kubelet's rate limit sets this wait, not the speed of this machine.
    before = wait_of(node, "before")
    assert before > 60

    variables = {"nodecare_allow": "restart_kubelet"}
    played = node.lab.playbook("fix_startup", hosts={node.name: THROUGH_THE_KUBELET}, variables=variables)
    [fixed] = played.report["fixed"]
    assert (fixed["id"], fixed["severity"], fixed["confidence"]) == ("startup-volume-backlog", "error", "confirmed")
    assert (played.report["findings"], running_qps(node)) == ([], 50)

    start(node, "after", NO_CLAIM)
    after = wait_of(node, "after")
    print(f"A pod waited {before:.1f} s at 1 QPS, and {after:.1f} s at 50.")
    assert after < before / 4
    assert not node.wait_until_running("before")["status"]["containerStatuses"][0]["restartCount"]


def test_settings_that_stop_the_kubelet_are_rolled_back_by_the_node_itself(node):
    good, qps = node.path(CONFIG_FILE).read_text(), running_qps(node)
    change = {"settings": {"kubeAPIQPS": 7, "hairpinMode": "nonsense"}, "rollback_after": 15}
    tasks = [
        {"nodecare.core.node_kubelet_config": change},
        {"nodecare.core.node_restart": {"target": "kubelet"}},
        {"nodecare.core.node_kubelet_config": {**change, "state": "confirmed"}},
    ]
    play = {"hosts": "all", "gather_facts": False, "tasks": tasks}
    played = node.lab.playbook([play], hosts={node.name: node.variables()}, fails=True)
    assert "the old ones were restored" in played.output
    assert "hairpin" in node.log().lower()
    assert node.path(CONFIG_FILE).read_text() == good
    eventually(lambda: "ok" in node.run("busybox", "wget", "-qO-", "http://127.0.0.1:10248/healthz", check=False), 60)
    assert running_qps(node) == qps
