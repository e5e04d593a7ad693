"""A campaign's batches, and what it refuses before its first write."""

import time

from tests.lab import crds
from tests.lab.campaigns import RECORD, Fleet, Run
from tests.lab.draining import NEW, OLD, add_budget, cordon, cordoned, deploy_on, in_update, once, pods_on
from tests.lab.kinds import DEPLOYMENT, NODE
from tests.lab.objects import NAMESPACE, node, pod, pool, settled_on
from tests.lab.processes import eventually
from tests.lab.scheduling import HOST, ZONE

CLOSED = time.strftime("%a 00:00-24:00", time.gmtime(time.time() + 3 * 86400))


def batches(run):
    return [" ".join(batch.hosts) for batch in run.state.planned]


def test_the_order_is_nodes_that_are_out_a_canary_each_zone_and_the_control_plane_singly(lab):
    zones = {"w1": "a", "w2": "b", "w3": "a", "w4": "b", "w5": "a", "w6": "a", "w7": "a", "w8": "b"}
    for name, zone in zones.items():
        lab.create(node(name, labels={ZONE: zone}))
    for name in ("m1", "m2"):
        lab.create(node(name, roles=("control-plane",), labels={ZONE: "a"}))
    cordon(lab, "w8")
    run = Run(lab, [*zones, "m1", "m2"], {"max_unavailable": "4"}).start()
    # w8 keeps its cordon, which is not the campaign's, so three others may be out with it.
    assert batches(run) == ["w8", "w1", "w3 w5 w6", "w7", "w2 w4", "m1", "m2"]
    assert "w8 will stay out of service" in Run(lab, list(zones)).start().warnings[0]


def test_every_blocker_of_every_batch_is_named_at_once(lab, fleet):
    deploy_on(lab, "w3", "pinned", 1, nodeSelector={HOST: "w3"})
    deploy_on(lab, "w2", "shut", 1)
    add_budget(lab, "shut", maxUnavailable=0)
    lab.create(pod("bare", "w1", owner=None))
    refused = Run(lab, ["w1", "w2", "w3"]).start()
    ids = [one.message.partition(")")[0].removeprefix("Refused (") for one in refused.state.failures]
    assert ids == ["unmanaged-pod", "drain-would-block", "drain-would-cause-outage"] and not refused.orders
    assert "forecast-outage" in [one.id for one in refused.state.foreseen]
    warned = Run(lab, ["w3"], {"on_outage": "warn"}).start()
    assert "w3 would cause an outage" in warned.warnings[0] and not warned.failure and not lab.writes()


def test_a_blocked_plan_is_refused_also_while_another_run_has_a_node_out(lab, fleet):
    deploy_on(lab, "w3", "pinned", 1, nodeSelector={HOST: "w3"})
    at_rest = Run(lab, ["w3"]).start(check=True).failure
    Run(lab, ["w1"], campaign="other", holder="another run").up_to("WORK")
    assert Run(lab, ["w3"]).start(check=True).failure == at_rest != ""


def in_one_zone(lab):
    deploy_on(lab, "w2", "eastern", 1, nodeSelector={ZONE: "east"})


def test_a_batch_is_narrowed_until_its_forecast_is_good(lab):
    Fleet(lab, {"w1": "a", "w2": "east", "w3": "east", "w4": "west", "w5": "west"})
    in_one_zone(lab)
    run = Run(lab, ["w1", "w2", "w3", "w4", "w5"], {"max_unavailable": "2"}).start()
    assert batches(run) == ["w1", "w2", "w3", "w4 w5"] and not run.failure


def test_a_batch_is_split_if_the_cluster_has_changed_since_the_plan(lab):
    fleet = Fleet(lab, {"w1": "a", "w2": "east", "w3": "east"})
    run = Run(lab, ["w1", "w2", "w3"], {"max_unavailable": "2"}).start()
    in_one_zone(lab)
    fleet.lows.cordoned_together.clear()
    assert batches(run) == ["w1", "w2 w3"] and not run.to_the_end().failure
    assert run.state.batches_begun == 3 and max(map(len, fleet.lows.cordoned_together)) == 1


def test_a_closed_window_stops_new_nodes_and_one_that_is_in_service_again(lab, fleet):
    late = Run(lab, ["w1", "w2"], window=CLOSED).to_the_end()
    assert late.state.window_closed and not lab.writes()
    Run(lab, ["w1", "w2"]).up_to("WORK")
    assert Run(lab, ["w1", "w2"], window=CLOSED).up_to("WORK").orders == [("WORK", "w1")]
    cordon(lab, "w1", False)
    late = Run(lab, ["w1", "w2"], window=CLOSED).to_the_end()
    assert late.state.window_closed and not late.failure and not cordoned(lab, "w1")


def test_nodes_that_are_still_to_do_get_no_moved_pods_while_others_have_room(lab, fleet):
    before = pods_on(lab, "w2")
    run = Run(lab, ["w1", "w2"]).up_to("WORK")
    assert pods_on(lab, "w2") == before and fleet.marks()["w2"] == [RECORD]
    run.advance(failure="It failed.").to_the_end()
    assert "w2" not in fleet.marks()


def test_an_updating_pool_and_a_closed_etcd_guard_are_waited_for(lab, fleet):
    lab.install(crds.MACHINE_CONFIG_POOL)
    lab.create(pool(config=NEW))
    lab.patch(NODE, "w1", {"metadata": {"annotations": settled_on(OLD)}})
    lab.patch(NODE, "w2", in_update("picked"))
    lab.create(node("m1", roles=("master",)))
    add_budget(lab, "etcd-guard-pdb", minAvailable=2)
    for name, said in (("w1", "is updating the pool worker"), ("m1", "etcd-guard-pdb")):
        run = Run(lab, [name], {"rollout_timeout": 0}, gate_timeout=0).to_the_end()
        assert said in run.failure and not lab.writes()


def test_an_update_that_starts_between_the_claim_and_the_cordon_is_waited_for(lab, fleet):
    lab.install(crds.MACHINE_CONFIG_POOL)
    lab.create(pool(config=NEW))
    for name in fleet.machines:
        lab.patch(NODE, name, {"metadata": {"annotations": settled_on(NEW)}})
    run = Run(lab, ["w1"], {"tasks_before": "before.yml", "room_timeout": 0}).up_to("PREPARE")
    lab.patch(NODE, "w2", in_update("picked"))
    lab.forget_requests()

    def has_looked_twice():
        return sum("/machineconfigpools" in one["requestURI"] for one in lab.requests()) > 6

    ending = once(has_looked_twice, lambda: lab.patch(NODE, "w2", {"metadata": {"annotations": settled_on(NEW)}}))
    assert run.advance().orders == [("WORK", "w1")]
    ending.join()

    # The operator now waits for the campaign's node, which is no stall while the run lives.
    lab.patch(NODE, "w3", {"metadata": {"annotations": settled_on(OLD)}})
    lab.run("node_lease", name="w1", holder="test", duration=600)
    found = {one["id"]: one["severity"] for one in lab.diagnose("drain")["findings"]}
    assert found == {"drain-campaign": "info", "drain-pool-updating": "info"}


def test_a_node_that_the_autoscaler_removes_is_skipped(lab, fleet):
    lab.patch(DEPLOYMENT, "web", {"spec": {"replicas": 0}}, NAMESPACE)
    eventually(lambda: not pods_on(lab, "w2"))
    run = Run(lab, ["w1", "w2", "w3"]).up_to("WORK")
    lab.delete(NODE, "w2")
    assert not run.to_the_end().failure and run.state.gone == {"w2"} and run.state.done_now == {"w1", "w3"}


def test_a_node_that_is_half_done_holds_up_a_run_that_leaves_it_out(lab, fleet):
    Run(lab, ["w1"]).up_to("WORK").advance(failure="It failed.").to_the_end()
    assert "(campaign-unfinished): This campaign stopped on w1" in Run(lab, ["w2"]).start().failure
    assert not Run(lab, ["w2"], {"override": ("campaign-unfinished",)}).start().failure


def test_a_health_check_that_the_account_may_not_run_is_refused_beforehand(lab, fleet):
    groups = ["", "apps", "policy", "coordination.k8s.io", "machineconfiguration.openshift.io"]
    token = lab.token_allowed({"apiGroups": groups, "resources": ["*"], "verbs": ["*"]})
    assert "(health-unchecked)" in Run(lab, ["w1"]).start(api_key=token).failure
    assert not Run(lab, ["w1"], {"override": ("health-unchecked",)}).start(api_key=token).to_the_end().failure


def test_a_record_from_a_later_version_is_not_guessed_at(lab, fleet):
    lab.patch(NODE, "w1", {"metadata": {"annotations": {RECORD: '{"version": 2}'}}})
    assert "not a record that this version can read" in Run(lab, ["w1"]).start().failure
