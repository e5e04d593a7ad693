"""A campaign's decisions, step by step in this process."""

import time

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import DISRUPTION_BUDGET
from ansible_collections.nodecare.core.plugins.module_utils._model.settings import Host, NodeSettings, Purpose, Settings

from tests.lab import crds
from tests.lab.campaigns import Fleet
from tests.lab.draining import NEW, OLD, add_budget, cordon, deploy_on, in_update, pods_on
from tests.lab.kinds import NODE, POD
from tests.lab.objects import NAMESPACE, node, pod, pool, settled_on, workload
from tests.lab.processes import eventually
from tests.lab.scheduling import HOST, ZONE, offering
from tests.lab.standins.kubelet import BEHAVIOUR


class Steps:
    def __init__(self, lab, names, own=None, **settings):
        hosts = {name: Host(own=NodeSettings(**own or {})) for name in names}
        settings = {"campaign": "firmware", "settle": 0, "gate_timeout": 1, **settings}
        self.lab, self.names = lab, names
        self.settings = Settings(Purpose.MAINTAIN, hosts=hosts, **settings).to_json()

    def take(self, step, **arguments):
        return self.lab.run("run_campaign", step=step, settings_from=self.settings, holder="test", **arguments)

    def plan(self, **arguments):
        self.planned = self.take("plan", hosts=dict(zip(self.names, self.names)), **arguments)
        return self.planned

    def first(self, step, **arguments):
        given = {"batch": self.planned["batches"][0], "nodes": self.names, "unhealthy": self.planned["unhealthy"]}
        return self.take(step, **given, **arguments)

    def drain(self):
        self.plan()
        begun = self.first("begin")
        (name,) = begun["drain"]["nodes"]
        self.lab.run("node_drain", name=name, per_node=begun["drain"]["per_node"], owner=begun["owner"], holder="test")
        self.first("drained", node=name)
        return name

    def up_to_the_gate(self):
        name = self.drain()
        self.first("worked", node=name)
        self.lab.run("node_cordon", name=name, state="uncordoned", owner="campaign firmware")
        self.first("returned", node=name)


@pytest.fixture
def fleet(lab):
    return Fleet(lab, {"w1": "east", "w2": "east", "w3": "west"})


def test_the_order_is_nodes_that_are_out_a_canary_each_zone_and_the_control_plane_singly(lab):
    zones = {"w1": "a", "w2": "b", "w3": "a", "w4": "b", "w5": "a", "w6": "a", "w7": "a", "w8": "b"}
    for name, zone in zones.items():
        lab.create(node(name, labels={ZONE: zone}))
    for name in ("m1", "m2"):
        lab.create(node(name, roles=("control-plane",), labels={ZONE: "a"}))
    cordon(lab, "w8")
    batches = Steps(lab, [*zones, "m1", "m2"], {"max_unavailable": "4"}).plan()["batches"]
    # w8 keeps its cordon, which is not the campaign's, so three others may be out with it.
    assert [" ".join(batch["hosts"]) for batch in batches] == ["w8", "w1", "w3 w5 w6", "w7", "w2 w4", "m1", "m2"]
    assert "w8 will stay out of service" in Steps(lab, list(zones)).plan()["warnings"][0]


def test_an_outage_in_a_later_batch_is_refused_unless_a_warning_is_asked_for(lab, fleet):
    deploy_on(lab, "w3", "pinned", 1, nodeSelector={HOST: "w3"})
    refused = Steps(lab, ["w1", "w3"]).plan(fails=True)
    assert refused["refusal"] == "drain-would-cause-outage" and refused["findings"][0]["id"] == "forecast-outage"
    assert "w3 would cause an outage" in Steps(lab, ["w1", "w3"], {"on_outage": "warn"}).plan()["warnings"][0]
    lab.create(pod("bare", "w3", owner=None))
    assert Steps(lab, ["w1", "w3"], {"on_outage": "warn"}).plan(fails=True)["refusal"] == "unmanaged-pod"
    assert not lab.writes()


def test_a_closed_window_stops_new_nodes_and_not_one_that_is_half_done(lab, fleet):
    closed = time.strftime("%a 00:00-24:00", time.gmtime(time.time() + 3 * 86400))
    late = Steps(lab, ["w1", "w2"], window=closed)
    late.plan()
    assert late.first("begin")["window_closed"] and not lab.writes()
    Steps(lab, ["w1", "w2"]).drain()
    late.plan()
    assert list(late.first("begin")["work"]) == ["w1"]


def test_nodes_that_are_still_to_do_get_no_moved_pods_while_others_have_room(lab, fleet):
    steps, before = Steps(lab, ["w1", "w2"]), pods_on(lab, "w2")
    steps.drain()
    eventually(lambda: len(pods_on(lab, "w2") + pods_on(lab, "w3")) == 3)
    assert pods_on(lab, "w2") == before and fleet.marks()["w2"] == ["campaign.nodecare.core/firmware"]
    steps.take("finish", nodes=steps.names)
    assert "w2" not in fleet.marks()


def test_an_updating_pool_and_a_closed_etcd_guard_are_waited_for(lab, fleet):
    lab.install(crds.MACHINE_CONFIG_POOL)
    lab.create(pool(config=NEW))
    lab.patch(NODE, "w1", {"metadata": {"annotations": settled_on(OLD)}})
    lab.patch(NODE, "w2", in_update("picked"))
    lab.create(node("m1", roles=("master",)))
    add_budget(lab, "etcd-guard-pdb", minAvailable=2)
    for name, said in (("w1", "is updating the pool worker"), ("m1", "etcd-guard-pdb")):
        steps = Steps(lab, [name], {"rollout_timeout": 0}, gate_timeout=0)
        steps.plan()
        assert said in steps.first("begin", fails=True)["msg"] and not lab.writes()


def test_the_tasks_never_start_on_a_node_that_was_uncordoned(lab, fleet):
    steps = Steps(lab, ["w1"])
    steps.drain()
    cordon(lab, "w1", False)
    assert "has uncordoned w1" in steps.first("drained", node="w1", fails=True)["msg"]
    steps.plan()
    assert steps.first("begin")["drain"]["nodes"] == ["w1"]


def test_a_node_is_back_with_a_new_boot_its_devices_and_its_daemons_and_reboots_once(lab, fleet):
    lab.patch(NODE, "w1", {"status": offering(gpu=2)}, subresource="status")
    lab.create(workload("DaemonSet", "agent", nodeSelector={HOST: "w1"}))
    (agent,) = eventually(
        lambda: [one for one in lab.list(POD, labels="app=agent") if one["status"]["phase"] == "Running"]
    )
    steps = Steps(lab, ["w1"], {"allow": ("reboot",)})
    steps.drain()
    worked = steps.first("worked", node="w1", reboot=True, boot_id="old")

    def outstanding():
        return lab.run("node_wait", **{**worked["awaited"], "timeout": 0}, fails=None).get("msg", "")

    assert worked["boot_to_end"] == "old" and "has not reported a new boot" in outstanding()
    lab.patch(NODE, "w1", {"status": {"nodeInfo": {"bootID": "new"}, **offering(gpu=0)}}, subresource="status")
    assert "0 of example.com/gpu allocatable instead of 2" in outstanding()
    assert steps.first("worked", node="w1", reboot=True, boot_id="new")["boot_to_end"] is None
    lab.patch(NODE, "w1", {"status": offering(gpu=2)}, subresource="status")
    for status, said in (("False", "DaemonSet shop/agent"), ("True", "")):
        patch = {"status": {"conditions": [{"type": "Ready", "status": status}]}}
        lab.patch(POD, agent["metadata"]["name"], patch, NAMESPACE, subresource="status")
        assert said in outstanding() and bool(said) == bool(outstanding())


def test_the_gate_waits_for_the_moved_workloads(lab, fleet):
    deploy_on(lab, "w1", "cart", 1)
    steps = Steps(lab, ["w1"])
    steps.up_to_the_gate()
    (cart,) = eventually(
        lambda: [one for one in lab.list(POD, labels="app=cart") if one["status"]["phase"] == "Running"]
    )
    unready = {"status": {"conditions": [{"type": "Ready", "status": "False"}]}}
    lab.patch(POD, cart["metadata"]["name"], unready, NAMESPACE, subresource="status")
    assert "Deployment shop/cart has 0 of its 1" in steps.first("gate", fails=True)["msg"]
    lab.delete(POD, cart["metadata"]["name"], NAMESPACE)
    steps = Steps(lab, ["w1"], gate_timeout=60, settle=1)
    assert steps.plan()["batches"][0]["why"] == "half done" and steps.first("gate")["passed"] == 1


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
def test_only_what_is_new_fails_the_gate(lab, fleet, harm, said, was_there):
    lab.create(pod("sick", "w2", labels={BEHAVIOUR: "unready"}))
    if was_there:
        harm(lab)
    steps = Steps(lab, ["w1"], gate_timeout=60 if was_there else 1)
    steps.up_to_the_gate()
    eventually(lambda: lab.get(DISRUPTION_BUDGET, "web", NAMESPACE)["status"]["currentHealthy"] == 3)
    if not was_there:
        harm(lab)
    result = steps.first("gate", fails=not was_there)
    assert result["passed"] == 1 if was_there else said in result["msg"]


def test_a_record_from_a_later_version_is_not_guessed_at(lab, fleet):
    lab.patch(NODE, "w1", {"metadata": {"annotations": {"campaign.nodecare.core/firmware": '{"version": 2}'}}})
    assert "not a record that this version can read" in Steps(lab, ["w1"]).plan(fails=True)["msg"]
