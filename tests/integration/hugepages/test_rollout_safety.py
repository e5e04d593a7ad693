"""What is refused before a pool is written to, what is watched afterwards, and how a failed node gets back."""

import pytest

from tests.lab import objects
from tests.lab.draining import cordoned
from tests.lab.kinds import NODE
from tests.lab.processes import eventually
from tests.lab.running import faults_in
from tests.lab.standins.machine_config_nodes import is_done, noted, target_of
from tests.lab.standins.machine_config_operator import (
    CRDS,
    MACHINE_CONFIG,
    MACHINE_CONFIG_POOL,
    RUNTIME_CONFIG,
    MachineConfigOperator,
)

WORKERS = ["w1", "w2", "w3"]
PAGES = {"pages": [{"size": "1G", "count": 4}]}
DRIFTED = {"metadata": {"annotations": {f"{objects.MCO}state": "Degraded", f"{objects.MCO}reason": "content mismatch"}}}
HOLDS = {
    "pool-paused": (MACHINE_CONFIG_POOL, "infra", {"spec": {"paused": True}}),
    "pool-degraded": (NODE, "i1", DRIFTED),
    "pool-stalled": (NODE, "i1", {"spec": {"unschedulable": True}}),
}


@pytest.fixture
def operator(lab):
    """Its nodes get no hugepages, whatever they boot with."""
    operator = lab.start(MachineConfigOperator())
    for name in WORKERS:
        lab.create(objects.node(name))
    lab.create(objects.node("i1", roles=("worker", "infra")))
    for name in ("worker", "infra"):
        lab.create(objects.pool(name))
    for name in ("worker", "infra"):
        operator.manage(name)
    return operator


def write(lab, **options):
    return lab.run("pool_kernel_arguments", **{"name": "50-ours", "pool": "worker", "timeout": 60, **options})


def paused(lab, name="worker"):
    return bool(lab.get(MACHINE_CONFIG_POOL, name)["spec"].get("paused"))


@pytest.mark.parametrize("refusal", HOLDS)
def test_a_held_pool_is_refused_and_does_not_turn_the_canary_off_for_the_others(lab, operator, refusal):
    lab.patch(*HOLDS[refusal])
    refused = write(lab, hugepages=PAGES, fails=True)
    assert (refused["refusal"], "infra" in refused["msg"], lab.writes()) == (refusal, True, [])

    operator.managed["worker"].holds = lambda step, name: step == "resume" and not paused(lab)
    failed = write(lab, hugepages=PAGES, override=[refusal], fails=True)
    assert ("w1 is on" in failed["msg"], paused(lab), operator.rebooted) == (True, True, ["w1"])


def test_the_pools_that_move_are_followed_to_their_end_before_a_held_one_is_reported(lab, operator):
    lab.patch(*HOLDS["pool-paused"])
    failed = write(lab, arguments=["nosmt"], override=["pool-paused"], fails=True)
    assert ("Pool infra is paused" in failed["msg"], operator.rebooted) == (True, WORKERS)


def test_a_node_that_was_picked_before_the_pause_is_named(lab, operator):
    operator.managed["infra"].holds = lambda step, name: step == "pick"
    operator.managed["worker"].holds = lambda step, name: (step, name) == ("drain", "w2")
    write(lab, hugepages=PAGES, wait=False)
    eventually(lambda: cordoned(lab, "w2"))
    failed = write(lab, hugepages=PAGES, fails=True)
    assert (failed["already_picked"], "had already picked w2" in failed["msg"]) == (["w2"], True)


def test_a_rejected_config_of_someone_else_is_named_before_and_after_the_write(lab, operator):
    head = {"apiVersion": f"{objects.MCO}v1", "kind": "ContainerRuntimeConfig", "metadata": {"name": "theirs"}}
    lab.create({**head, "spec": {"machineConfigPoolSelector": {}, "containerRuntimeConfig": {}}})
    eventually(lambda: lab.get(RUNTIME_CONFIG, "theirs").get("status"))
    assert (write(lab, arguments=["nosmt"], fails=True)["refusal"], lab.writes()) == ("render-blocked", [])
    failed = write(lab, arguments=["nosmt"], override=["render-blocked"], timeout=3600, fails=True)
    assert "rejects the ContainerRuntimeConfig theirs: could not find any" in failed["msg"]


@pytest.mark.parametrize(
    ("argument", "advice"), [("systemd.unified_cgroup_hierarchy=0", "cgroupMode"), ("psi=1", "starts with 99-")]
)
def test_an_argument_that_a_later_config_overrides_is_refused(lab, operator, argument, advice):
    refused = write(lab, arguments=["nosmt", argument], fails=True)
    assert (refused["refusal"], lab.writes()) == ("argument-overridden", [])
    assert "97-worker-generated-kubelet" in refused["msg"] and advice in refused["msg"]
    assert write(lab, name="99-ours", arguments=[argument], check=True)["changed"]
    assert write(lab, pool="infra", arguments=[argument], check=True)["changed"]


def fail_on_the_first_worker(lab, operator, failing_step):
    def fails(step, node, rendered):
        return step == failing_step and "bad" in rendered["spec"]["kernelArguments"] and "error running kargs: bad"

    operator.managed["worker"].fails = fails
    assert "w1 reports: error running kargs" in write(lab, arguments=["bad"], fails=True)["msg"]


def test_a_node_that_failed_before_its_drain_heals_with_the_rollback(lab, operator):
    fail_on_the_first_worker(lab, operator, "start")
    assert write(lab, state="absent")["reboots"] == ["i1"]
    assert is_done(lab.get(NODE, "w1")) and operator.rebooted == ["i1", "i1"]


def test_a_node_that_failed_after_its_drain_is_retargeted(lab, operator):
    def retarget(**options):
        return lab.run("machine_config_pool", **{"name": "worker", "retarget": ["w1"], "timeout": 60, **options})

    fail_on_the_first_worker(lab, operator, "reboot")
    assert "Correct or remove the MachineConfig" in retarget(fails=True)["msg"]
    assert "w1 in pool worker is stranded" in write(lab, state="absent", fails=True)["msg"]
    assert (lab.get(MACHINE_CONFIG, "50-ours"), faults_in(lab.diagnose("drain"))) == (
        None,
        {("drain-node-stranded", "w1")},
    )
    lab.forget_requests()
    assert "no node named 'i1'" in retarget(retarget=["w1", "i1"], fails=True)["msg"]
    assert (retarget(check=True)["retargeted"], lab.writes()) == (["w1"], [])
    assert retarget(retarget=["w1", "w2"])["retargeted"] == ["w1"]
    assert is_done(lab.get(NODE, "w1")) and not cordoned(lab, "w1")
    assert not retarget()["changed"]


def test_fix_drains_recovers_a_stranded_node_with_consent(lab, operator):
    fail_on_the_first_worker(lab, operator, "reboot")
    write(lab, state="absent", fails=True)
    [finding] = lab.diagnose("drain")["findings"]
    assert finding["remedy"]["needs"] == ["reboot"]
    played = lab.playbook("fix_drains", variables={"nodecare_allow": "reboot"})
    assert played.ids("fixed") == ["drain-node-stranded"]
    assert noted(lab.get(NODE, "w1"), "currentConfig") == target_of(lab.get(MACHINE_CONFIG_POOL, "worker"))


@pytest.mark.parametrize("serves_pools", [False, True])
def test_a_hosted_cluster_is_pointed_to_its_node_pool(lab, serves_pools):
    (lab.install if serves_pools else lab.uninstall)(*CRDS)
    lab.create(objects.node("a", labels={"hypershift.openshift.io/nodePool": "blue"}))
    for module, options in (
        ("pool_kernel_arguments", {"pool": "worker", "arguments": ["nosmt"]}),
        ("pool_kubelet_config", {"name": "qps", "pool": "worker", "settings": {"kubeAPIQPS": 100}}),
        ("machine_config_pool", {"name": "worker", "paused": True}),
    ):
        assert "spec.config of the NodePool blue" in lab.run(module, **options, fails=True)["msg"]
