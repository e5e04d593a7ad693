import json

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._domain.pools.pause import pause_record
from ansible_collections.nodecare.core.plugins.module_utils._domain.pools.pools import MACHINE_CONFIG_POOL
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE

from tests.lab import crds, objects
from tests.lab.processes import eventually
from tests.lab.standins.machine_config_operator import (
    KUBELET_CONF,
    MachineConfigOperator,
    file_in,
    machine_config,
    with_files,
)

NODES = ["a", "b", "c"]


@pytest.fixture
def operator(lab):
    operator = lab.start(MachineConfigOperator())
    lab.create(objects.pool("edge"))
    lab.create(machine_config("00-worker", "worker"))
    for name in NODES:
        lab.create(objects.node(name, roles=("worker", "edge")))
    operator.manage("edge")
    return operator


def set_pool(lab, **options):
    return lab.run("machine_config_pool", **{"name": "edge", "timeout": 30, **options})


def stored(lab):
    return lab.get(MACHINE_CONFIG_POOL, "edge")


def test_a_pause_is_recorded_and_unpausing_lists_and_rolls_out_what_was_held(lab, operator):
    assert set_pool(lab, paused=True, reason="batching")["changed"]
    assert pause_record(stored(lab)).reason == "batching"
    assert not set_pool(lab, paused=True, reason="another")["changed"]
    lab.create(machine_config("50-secret", "edge", spec=with_files({"/etc/secret": "hunter2"})))
    eventually(lambda: stored(lab)["spec"]["configuration"]["name"] != operator.managed["edge"].rendered)

    plan = set_pool(lab, paused=False, check=True)
    assert plan["pending_changes"] == ["50-secret (added)", "a change to file /etc/secret"]
    assert (plan["reboots"], operator.rebooted) == (NODES, [])

    result = set_pool(lab, paused=False)
    assert operator.rebooted == NODES
    assert any("of 3 nodes updated" in line for line in result["progress"])
    assert "base64" not in json.dumps(result)
    assert "nodecare.core/pause" not in stored(lab)["metadata"].get("annotations", {})
    assert not set_pool(lab, paused=False)["changed"]


def test_a_record_that_someone_left_behind_does_not_make_their_pause_ours(lab, operator):
    set_pool(lab, paused=True)
    for paused in (False, True):
        lab.patch(MACHINE_CONFIG_POOL, "edge", {"spec": {"paused": paused}}, manager="kubectl")
    assert pause_record(stored(lab)) is None


def test_updated_is_not_believed_while_a_new_config_is_unrendered(lab, operator):
    operator.managed["edge"].scale = 100
    lab.create(machine_config("50-new", "edge", ["nosmt"]))
    assert "has not yet rendered" in set_pool(lab, timeout=1, fails=True)["msg"]


def test_a_kubelet_config_reaches_the_nodes(lab, operator):
    seen = []
    operator.managed["edge"].on_reboot = lambda node, rendered: seen.append(file_in(rendered, KUBELET_CONF))
    selector = {"matchLabels": stored(lab)["metadata"]["labels"]}
    spec = {"machineConfigPoolSelector": selector, "kubeletConfig": {"maxPods": 9}}
    lab.create({"apiVersion": f"{objects.MCO}v1", "kind": "KubeletConfig", "metadata": {"name": "k"}, "spec": spec})
    eventually(lambda: len(seen) == 3)
    assert json.loads(seen[0])["maxPods"] == 9


@pytest.mark.parametrize(
    ("patch", "subresource", "words"),
    [
        ({"spec": {"unschedulable": True}}, "", "stalled: b is cordoned"),
        ({"status": {"conditions": [{"type": "Ready", "status": "False"}]}}, "status", "stalled: b is not Ready"),
        (
            {"metadata": {"annotations": {f"{objects.MCO}state": "Degraded", f"{objects.MCO}reason": "disk full"}}},
            "",
            "degraded. b reports: disk full",
        ),
    ],
)
def test_a_pool_that_cannot_finish_is_reported_without_waiting(lab, operator, patch, subresource, words):
    operator.managed["edge"].scale = 100
    lab.patch(NODE, "b", patch, subresource=subresource)
    lab.create(machine_config("50-new", "edge", ["nosmt"]))
    assert words in set_pool(lab, timeout=3600, fails=True)["msg"]


def test_max_unavailable(lab, operator):
    assert not set_pool(lab, max_unavailable=1)["changed"]
    for given, saved in ((2, 2), ("50 %", "50%")):
        assert set_pool(lab, max_unavailable=given)["changed"]
        assert stored(lab)["spec"]["maxUnavailable"] == saved
    for bad in (0, "-1", "150%", "two"):
        assert "Give a number from 1 up" in set_pool(lab, max_unavailable=bad, fails=True)["msg"]


def test_refusals(lab, operator):
    assert "Did you mean edge?" in set_pool(lab, name="egde", fails=True)["msg"]
    lab.create(objects.pool("master"))
    assert set_pool(lab, name="master", fails=True)["refusal"] == "empty-pool"
    for index in range(3):
        lab.create(objects.node(f"master-{index}", roles=("master",)))
    assert set_pool(lab, name="master", max_unavailable=2, fails=True)["refusal"] == "control-plane-quorum"
    lab.patch(MACHINE_CONFIG_POOL, "edge", {"spec": {"maxUnavailable": 3}}, manager="argocd-controller")
    assert set_pool(lab, max_unavailable=2, fails=True)["refusal"] == "owned-by-gitops"
    assert lab.writes() == []
    assert set_pool(lab, paused=True)["changed"]


def test_a_pool_that_no_operator_has_given_a_target_is_written_to_once(lab):
    lab.install(crds.MACHINE_CONFIG, crds.MACHINE_CONFIG_POOL, crds.KUBELET_CONFIG)
    lab.create(objects.pool("edge", spec={"configuration": None}, status=None))
    lab.create(objects.node("a", roles=("worker", "edge"), config="rendered-edge-0", status=None))
    for module, options in (
        ("pool_kernel_arguments", {"hugepages": {"pages": [{"size": "1G", "count": 4}]}}),
        ("pool_kubelet_config", {"name": "qps", "settings": {"kubeAPIQPS": 50}}),
    ):
        first, second = (lab.run(module, pool="edge", wait=False, **options) for _run in range(2))
        assert (first["changed"], first["reboots"], second["changed"]) == (True, ["a"], False)
