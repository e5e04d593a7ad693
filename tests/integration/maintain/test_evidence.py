"""What a campaign needs to see before it works on a node, returns it, or calls it done."""

import pytest

from tests.lab.campaigns import Fleet, Run
from tests.lab.draining import add_budget, cordon, cordoned, deploy_on, pods_on
from tests.lab.kinds import DEPLOYMENT, LEASE, NODE, POD
from tests.lab.objects import NAMESPACE, pod, workload
from tests.lab.processes import eventually
from tests.lab.scheduling import HOST, offering
from tests.lab.standins.kubelet import BEHAVIOUR

IMPATIENT = {"reboot_timeout": 0}
REBOOTING = {"reboot": True, "allow": ("reboot",), **IMPATIENT}


def set_ready(lab, name, is_ready, started="2026-01-05T08:00:00Z"):
    container = {"name": "main", "state": {"running": {"startedAt": started}}}
    status = {"conditions": [{"type": "Ready", "status": str(is_ready)}], "containerStatuses": [container]}
    lab.patch(POD, name, {"status": status}, NAMESPACE, subresource="status")


def running(lab, app):
    def names():
        return [
            one["metadata"]["name"] for one in lab.list(POD, labels=f"app={app}") if one["status"]["phase"] == "Running"
        ]

    return eventually(names)


def add_static_pod(lab, name, node_name):
    mirror = {"annotations": {"kubernetes.io/config.mirror": "hash"}}
    lab.create(pod(f"{name}-{node_name}", node_name, owner=None, labels={"app": node_name}, metadata=mirror))
    running(lab, node_name)


def test_a_node_whose_kubelet_has_died_stays_out_though_it_is_still_ready(lab, fleet):
    run = Run(lab, ["w1", "w2"], IMPATIENT).up_to("WORK")
    fleet.heartbeats.stop()
    lab.patch(LEASE, "w1", {"spec": {"leaseDurationSeconds": 1}}, "kube-node-lease")
    assert "the kubelet of w1 has given no sign of life" in run.to_the_end().failure
    assert cordoned(lab, "w1") and fleet.record("w1")["failed"] and not fleet.record("w2")


def test_a_node_is_back_with_a_new_boot_its_devices_and_daemons_of_that_boot_and_reboots_once(lab, fleet):
    lab.patch(NODE, "w1", {"status": offering(gpu=2)}, subresource="status")
    lab.create(workload("DaemonSet", "agent", nodeSelector={HOST: "w1"}))
    (agent,) = running(lab, "agent")
    set_ready(lab, agent, True)
    run = Run(lab, ["w1"], REBOOTING).up_to("WORK").advance(boot_id="old")
    assert run.orders == [("REBOOT", "w1")] and run.state.orders[0].boot_to_end == "old"
    assert "has not reported a new boot" in run.to_the_end().failure

    def failure_of_a_rerun():
        rerun = Run(lab, ["w1"], REBOOTING).start().advance()
        assert not rerun.orders
        return rerun.to_the_end().failure

    lab.patch(NODE, "w1", {"status": {"nodeInfo": {"bootID": "new"}, **offering(gpu=0)}}, subresource="status")
    assert "0 of example.com/gpu allocatable instead of 2" in failure_of_a_rerun()
    lab.patch(NODE, "w1", {"status": offering(gpu=2)}, subresource="status")
    assert "no Ready pod of the DaemonSet shop/agent" in failure_of_a_rerun() and cordoned(lab, "w1")
    set_ready(lab, agent, True, started="2026-01-05T08:00:01Z")
    assert not failure_of_a_rerun() and fleet.record("w1")["step"] == "done"


@pytest.mark.parametrize("broken", ["m1", "m2"])
def test_a_control_plane_node_needs_its_own_members_and_the_others(lab, broken):
    fleet = Fleet(lab, {"m1": "a", "m2": "a", "w1": "a"})
    for name in ("m1", "m2"):
        add_static_pod(lab, "etcd", name)
    run = Run(lab, ["m1", "m2"], IMPATIENT).up_to("WORK")
    set_ready(lab, f"etcd-{broken}", False)
    assert f"shop/etcd-{broken}" in run.to_the_end().failure and cordoned(lab, "m1") and not fleet.record("m2")


def test_no_control_plane_node_is_taken_out_while_another_has_lost_its_member(lab):
    Fleet(lab, {"m1": "a", "m2": "a", "w1": "a"})
    add_static_pod(lab, "etcd", "m1")
    assert "m2 has no pod etcd-m2" in Run(lab, ["m1"], gate_timeout=0).to_the_end().failure
    add_static_pod(lab, "etcd", "m2")
    set_ready(lab, "etcd-m2", False)
    assert "shop/etcd-m2 is not Ready" in Run(lab, ["m1"], gate_timeout=0).to_the_end().failure
    assert lab.run("node_drain", name="m1", fails=True)["refusal"] == "control-plane-down" and not lab.writes()


def test_the_tasks_wait_for_the_moved_workloads_and_a_rerun_still_does(lab, fleet):
    deploy_on(lab, "w1", "cart", 1)
    fleet.kubelet.unready_apps.add("cart")
    for _run in range(2):
        run = Run(lab, ["w1"], gate_timeout=0).start().advance()
        assert not run.orders and "Deployment shop/cart has 0 of its 1" in run.to_the_end().failure
    set_ready(lab, running(lab, "cart")[0], True)
    assert Run(lab, ["w1"]).up_to("WORK").orders == [("WORK", "w1")]


def test_a_replacement_that_waits_for_its_node_does_not_hold_up_the_tasks_but_does_the_gate(lab, fleet):
    apart = {"labelSelector": {"matchLabels": {"app": "router"}}, "topologyKey": HOST}
    rule = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [apart]}}
    lab.create(workload("Deployment", "router", 3, affinity=rule))
    eventually(lambda: lab.get(DEPLOYMENT, "router", NAMESPACE)["status"].get("readyReplicas") == 3)
    fleet.kubelet.unready_apps.add("router")
    run = Run(lab, ["w1"]).up_to("WORK")
    run.change(gate_timeout=0)
    assert "is back in service, but" in run.to_the_end().failure and "router has 2 of its 3" in run.failure


def pressure(lab, name):
    conditions = [
        {"type": kind, "status": "True", "lastTransitionTime": "2026-01-05T08:00:00Z"}
        for kind in ("Ready", "MemoryPressure")
    ]
    lab.patch(NODE, name, {"status": {"conditions": conditions}}, subresource="status")


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda lab: pressure(lab, "w3"), "health-node-pressure"),
        (lambda lab: add_budget(lab, "rook-ceph-osd-host-w2", maxUnavailable=0), "Ceph in shop is still recovering"),
    ],
    ids=["a finding", "a guard"],
)
@pytest.mark.parametrize("was_there", [True, False])
def test_only_what_is_new_to_the_campaign_fails_the_gate(lab, fleet, harm, said, was_there):
    lab.create(pod("sick", "w2", labels={BEHAVIOUR: "unready"}))
    if was_there:
        harm(lab)
        assert not Run(lab, ["w1"]).to_the_end().failure
        return
    run = Run(lab, ["w1"]).up_to("WORK")
    harm(lab)
    run.change(gate_timeout=0)
    assert said in run.to_the_end().failure
    assert said in Run(lab, ["w1"], gate_timeout=0).to_the_end().failure and fleet.record("w1")["step"] == "returned"


def test_pods_that_land_under_a_new_cordon_are_drained_before_the_reboot(lab, fleet):
    run = Run(lab, ["w1"], REBOOTING).up_to("WORK")
    cordon(lab, "w1", False)
    deploy_on(lab, "w1", "cart", 1)
    cordon(lab, "w1")
    assert run.advance(boot_id="old").orders == [("REBOOT", "w1")] and not pods_on(lab, "w1")


def test_a_run_that_has_lost_its_claim_does_nothing_more(lab, fleet):
    frozen = Run(lab, ["w1"], REBOOTING).up_to("WORK")
    lab.delete(LEASE, "nodecare-w1", "default")
    assert not Run(lab, ["w1"], holder="the rerun").to_the_end().failure
    lab.forget_requests()
    assert "has lost its claim on w1" in frozen.advance(boot_id="old").failure
    assert not frozen.orders and not lab.writes() and not cordoned(lab, "w1")


def test_a_node_is_not_released_under_a_live_run_or_under_a_task_that_may_still_run(lab, fleet):
    Run(lab, ["w1"]).up_to("WORK")
    lab.run("node_lease", name="w1", holder="test", duration=600)
    release = {"name": "w1", "state": "uncordoned", "owner": "*"}
    assert lab.run("node_cordon", **release, fails=True)["refusal"] == "node-at-work"
    lab.delete(LEASE, "nodecare-w1", "default")
    assert lab.run("node_cordon", **release, fails=True)["refusal"] == "task-may-run" and cordoned(lab, "w1")
    lab.run("node_cordon", **release, override="task-may-run")
    assert not fleet.marks() and not fleet.record("w1")


def test_a_failed_preparation_runs_again_also_on_a_node_that_was_already_cordoned(lab, fleet):
    cordon(lab, "w1")
    own = {"tasks_before": "backup.yml"}
    Run(lab, ["w1"], own).up_to("PREPARE").advance(failure="The backup failed.").to_the_end()
    assert Run(lab, ["w1"], own).start().advance().orders == [("PREPARE", "w1")]


def test_a_node_whose_follow_up_failed_is_cordoned_again(lab, fleet):
    own = {"tasks_after": "after.yml"}
    run = Run(lab, ["w1"], own).up_to("FOLLOW_UP")
    assert not cordoned(lab, "w1")
    assert run.advance(failure="It failed.").to_the_end().failure and cordoned(lab, "w1")
    assert not Run(lab, ["w1"], own).up_to("FOLLOW_UP").to_the_end().failure and not fleet.marks()


def test_a_node_that_is_deleted_by_its_tasks_keeps_its_record_until_it_has_joined_again(lab, fleet):
    before = lab.get(NODE, "w1")
    run = Run(lab, ["w1", "w2"], IMPATIENT).up_to("WORK")
    lab.delete(NODE, "w1")
    assert "w1 has no Node" in run.to_the_end().failure
    assert "deleted the Node w1, which has not joined again" in Run(lab, ["w2"]).start().failure

    lab.create({**before, "metadata": {"name": "w1", "labels": before["metadata"]["labels"]}})
    rerun = Run(lab, ["w1"]).start().advance()
    assert not rerun.orders and not rerun.to_the_end().failure and fleet.record("w1")["step"] == "done"
    assert not lab.list(LEASE, "default", labels="nodecare.core/absent-node")


def test_a_node_that_joins_again_during_its_tasks_is_cordoned_and_goes_on(lab, fleet):
    before = lab.get(NODE, "w1")
    run = Run(lab, ["w1"], REBOOTING).up_to("WORK")
    lab.delete(NODE, "w1")
    lab.create({**before, "metadata": {"name": "w1", "labels": before["metadata"]["labels"]}})
    assert run.advance(boot_id="old").orders == [("REBOOT", "w1")] and cordoned(lab, "w1")
    assert fleet.record("w1")["step"] == "worked"
