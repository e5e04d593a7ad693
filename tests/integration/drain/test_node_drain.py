import socket
import threading

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NAMESPACE, NODE, POD
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import holds, is_terminating
from ansible_collections.nodecare.core.plugins.module_utils._kube.watch import Watches

from tests.lab.draining import add_budget, add_vm, cordon, cordoned, deploy_on, once, pods_on
from tests.lab.kinds import DEPLOYMENT
from tests.lab.objects import node, pod, workload
from tests.lab.processes import eventually
from tests.lab.standins.eviction_webhook import EvictionWebhook
from tests.lab.standins.kubelet import BEHAVIOUR

pytestmark = pytest.mark.usefixtures("kubelet")
SCRATCH = {"volumes": [{"name": "scratch", "emptyDir": {}}]}


def drain(lab, name="a", **options):
    return lab.run("node_drain", name=name, **{"timeout": 60, **options})


def verdicts(result):
    return {one["name"]: one["verdict"] for one in result["pods"]}


def test_it_evicts_all_but_daemon_set_and_mirror_pods(lab):
    lab.create(workload("DaemonSet", "agent", **SCRATCH))
    (agent,) = eventually(lambda: pods_on(lab, "a"))
    lab.create(pod("mirror", "a", owner=None, metadata={"annotations": {"kubernetes.io/config.mirror": "x"}}))
    lab.create(pod("done", "a", owner=None, labels={BEHAVIOUR: "untouched"}, status={"phase": "Succeeded"}))
    lab.create(pod("web", "a"))
    lab.create(pod("elsewhere", "b"))
    expected = {agent: "keep", "mirror": "keep", "done": "evict", "web": "evict"}

    assert verdicts(drain(lab, check=True)) == expected and not lab.writes()
    assert verdicts(drain(lab)) == expected
    assert pods_on(lab, "a") == [agent, "mirror"] and cordoned(lab, "a") and "elsewhere" in pods_on(lab, "b")
    lab.forget_requests()
    assert not drain(lab)["changed"] and not lab.writes()


def test_every_refusal_is_named_before_anything_is_touched(lab):
    lab.create(pod("bare", "a", owner=None, spec=SCRATCH))
    lab.create(pod("cache", "a", spec=SCRATCH))
    lab.create(pod("orphan", "a", owner="DaemonSet"))
    message = drain(lab, fails=True)["msg"]
    assert all(word in message for word in ("unmanaged-pod", "shop/bare", "shop/orphan", "emptydir-data", "shop/cache"))
    assert drain(lab, delete_emptydir_data=True, fails=True)["refusal"] == "unmanaged-pod"
    assert not lab.writes()
    drain(lab, force=True, delete_emptydir_data=True)
    assert not pods_on(lab, "a")


def test_selectors_leave_other_pods_alone(lab):
    for tier in ("web", "cache", "db"):
        lab.create(pod(tier, "a", labels={"tier": tier}))
    drain(lab, pod_selectors="tier in (web,cache)")
    assert pods_on(lab, "a") == ["db"]


def test_a_lifted_cordon_is_put_back_and_what_landed_is_evicted(lab, kubelet):
    deploy_on(lab, "a", "web", 10)
    kubelet.stop_seconds = 1

    def interfere():
        cordon(lab, "a", False)
        lab.create(pod("late", "a"))

    rival = once(lambda: any(map(is_terminating, lab.list(POD))), interfere)
    result = drain(lab)
    rival.join()
    assert result["recordon_count"] == 1 and verdicts(result)["late"] == "evict"
    assert cordoned(lab, "a") and not pods_on(lab, "a")


def test_a_budget_is_waited_for_and_never_breached(lab):
    deploy_on(lab, "a", "web", 5)
    add_budget(lab, "web", maxUnavailable=1)
    fewest, draining = 5, threading.Thread(target=drain, args=(lab,))
    with Watches(lab.client) as watches:
        pods = watches.add(POD)
        draining.start()
        while draining.is_alive():
            watches.wait(0.05)
            fewest = min(fewest, sum(holds(one, "Ready") and not is_terminating(one) for one in pods.values()))
    assert fewest >= 4 and not pods_on(lab, "a")


def test_a_timeout_names_the_pod_and_its_budget_with_the_counts(lab):
    deploy_on(lab, "a", "db", 1, "StatefulSet")
    add_budget(lab, "db", minAvailable=1)
    lab.create(pod("web", "a"))
    result = drain(lab, timeout=2, on_outage="warn", fails=True)
    assert "shop/db-0: the disruption budget shop/db (minAvailable 1)" in result["msg"]
    assert "1 of 1 healthy, 1 needed, 0 disruptions allowed" in result["msg"]
    assert result["changed"] and cordoned(lab, "a")
    eventually(lambda: pods_on(lab, "a") == ["db-0"])


def test_a_pod_under_two_budgets_is_refused_and_under_override_reported(lab):
    deploy_on(lab, "a", "web", 1)
    add_budget(lab, "one", "web", maxUnavailable=1)
    add_budget(lab, "two", "web", maxUnavailable=1)
    assert drain(lab, fails=True)["refusal"] == "several-budgets"
    assert "shop/one and shop/two all select it" in drain(lab, override=["several-budgets"], fails=True)["msg"]


def test_a_replacement_with_the_same_name_is_left_on_its_new_node(lab):
    deploy_on(lab, "a", "db", 1, "StatefulSet")
    assert [one["gone"] for one in drain(lab)["pods"]] == [True]
    eventually(lambda: pods_on(lab, "b") == ["db-0"])
    assert sum("eviction" in uri for _verb, uri in lab.writes()) == 1


@pytest.mark.parametrize(
    "spec",
    [{"tolerations": [{"operator": "Exists"}], "nodeSelector": {"kubernetes.io/hostname": "a"}}, {"nodeName": "a"}],
    ids=["a toleration", "a nodeName"],
)
def test_a_pod_that_comes_back_is_evicted_once_and_named(lab, spec):
    deploy_on(lab, "a", "sticky", 1, **spec)
    (first,) = pods_on(lab, "a")
    result = drain(lab)
    (second,) = pods_on(lab, "a")
    assert second != first and f"shop/{second} runs on a again" in " ".join(result["warnings"])
    assert result["nodes"][0]["pods_evicted"] == 1 and not drain(lab)["changed"]


def annotate(lab, name, **words):
    annotations = {f"nodecare.core/{key}": value for key, value in words.items()}
    lab.patch(DEPLOYMENT, name, {"metadata": {"annotations": annotations}}, "shop")


def test_a_workloads_own_consent_covers_it_alone_and_its_denial_outranks_the_run(lab):
    for name in ("cache", "queue"):
        deploy_on(lab, "a", name, 1, volumes=[{"name": "data", "emptyDir": {}}])
    annotate(lab, "cache", allow="delete_emptydir_data")
    refused = drain(lab, fails=True)
    assert refused["refusal"] == "emptydir-data" and "shop/queue" in refused["msg"] and "cache" not in refused["msg"]
    for denial in ("force, delete_emptydir_data", "delete_emtpydir_data"):
        annotate(lab, "queue", allow="delete_emptydir_data", deny=denial)
        assert drain(lab, delete_emptydir_data=True, fails=True)["refusal"] == "denied-by-workload"
    annotate(lab, "queue", deny="surge")
    assert drain(lab)["nodes"][0]["pods_evicted"] == 2


def test_an_outage_is_accepted_or_forbidden_for_one_workload(lab):
    for name in ("till", "vault"):
        deploy_on(lab, "a", name, 1, nodeSelector={"kubernetes.io/hostname": "a"})
    annotate(lab, "till", allow="outage")
    refused = drain(lab, fails=True)["msg"]
    assert "Deployment shop/vault" in refused and "nodecare.core/allow=outage" in refused and "till" not in refused
    annotate(lab, "vault", deny="outage")
    assert drain(lab, on_outage="warn", fails=True)["refusal"] == "denied-by-workload" and not lab.writes()


def test_a_terminating_namespace_is_waited_for(lab):
    lab.create(pod("web", "a", namespace="closing"))
    lab.delete(NAMESPACE, "closing")
    assert "namespace is being deleted" in drain(lab, timeout=2, fails=True)["msg"]
    lab.run("node_cordon", name="a", state="uncordoned")
    closing = once(lambda: cordoned(lab, "a"), lambda: lab.delete(POD, "web", "closing"))
    assert [one["gone"] for one in drain(lab)["pods"]] == [True]
    closing.join()


def test_pods_of_a_dead_node_are_never_force_deleted(lab, kubelet):
    lab.create(node("dead", ready="Unknown"))
    kubelet.dead_nodes.add("dead")
    lab.create(pod("web", "dead"))
    assert "dead is not Ready" in drain(lab, "dead", terminate_grace_period=0, fails=True)["msg"]
    assert "not waited for" in drain(lab, "dead", skip_wait_for_delete_timeout=0)["warnings"][0]
    assert pods_on(lab, "dead") == ["web"]


def test_a_migrating_vm_is_progress(lab):
    add_vm(lab, "vm", "a", "LiveMigrate", True)

    def migrate(name):
        threading.Timer(1, lab.delete, (POD, name, "shop")).start()
        return "Eviction triggered evacuation of VMI"

    lab.start(EvictionWebhook(migrate))
    assert [(one["reason"], one["gone"]) for one in drain(lab)["pods"]] == [("its VM will migrate", True)]


def test_a_hot_plugged_disk_stays_until_its_vm_has_gone_and_a_slow_migration_keeps_its_budget(lab):
    add_vm(lab, "vm", "a", "LiveMigrate", True)
    launcher = lab.patch(POD, "virt-launcher-vm", {"metadata": {"labels": {"app": "vm"}}}, "shop")["metadata"]
    owner = {"apiVersion": "v1", "kind": "Pod", "name": launcher["name"], "uid": launcher["uid"], "controller": True}
    labels = {"kubevirt.io": "hotplug-disk"}
    lab.create(pod("hp-volume", "a", labels=labels, metadata={"ownerReferences": [owner]}, spec=SCRATCH))
    add_budget(lab, "kubevirt-disruption-budget-x", "vm", minAvailable=1)
    # As KubeVirt up to 1.4 does: only the first eviction is answered by the webhook.
    answers = iter(["Eviction triggered evacuation of VMI"])
    lab.start(EvictionWebhook(lambda name: next(answers, None)))
    eventually(lambda: holds(lab.get(POD, "virt-launcher-vm", "shop"), "Ready"))
    for said in ("its VM is migrating", "keeps the VM running"):
        message = drain(lab, timeout=2, fails=True)["msg"]
        assert said in message and "loosen" not in message and "hp-volume" in pods_on(lab, "a")
    lab.delete(POD, "virt-launcher-vm", "shop")
    assert verdicts(drain(lab)) == {"hp-volume": "evict"}


def test_a_vm_that_can_never_migrate_is_a_blocker(lab):
    add_vm(lab, "vm", "a", "LiveMigrate", False)
    lab.start(EvictionWebhook(lambda name: "VMI vm is configured with an eviction strategy but is not live-migratable"))
    assert drain(lab, stop_vms=True, fails=True)["refusal"] == "vm-cannot-migrate"
    assert "cannot be drained" in drain(lab, override=["vm-cannot-migrate", "drain-would-block"], fails=True)["msg"]


@pytest.mark.parametrize(
    ("strategy", "migratable"), [(None, True), ("LiveMigrateIfPossible", False), ("External", True)]
)
def test_a_vm_is_shut_down_only_with_consent(lab, strategy, migratable):
    add_vm(lab, "vm", "a", strategy, migratable)
    assert drain(lab, fails=True)["refusal"] == "vm-would-stop"
    drain(lab, stop_vms=True)
    assert not pods_on(lab, "a")


def test_it_refuses_a_single_node(lab):
    lab.delete(NODE, "b")
    assert drain(lab, fails=True)["refusal"] == "single-node"


def test_it_refuses_a_control_plane_node_while_another_is_down(lab):
    for name in ("m1", "m2", "m3"):
        lab.create(node(name, roles=("control-plane",)))
    assert drain(lab, ["m1", "m2"], fails=True)["refusal"] == "control-plane-down"
    drain(lab, "m1")
    assert "m1 is cordoned" in drain(lab, "m2", fails=True)["msg"]


def test_it_refuses_the_node_that_it_runs_on(lab, monkeypatch):
    lab.create(pod("automation-job-7", "a"))
    monkeypatch.setattr(socket, "gethostname", lambda: "automation-job-7")
    assert drain(lab, fails=True)["refusal"] == "own-node"


def test_without_the_right_to_evict_the_node_is_not_even_cordoned(lab):
    lab.create(pod("web", "a"))
    verbs = ["get", "list", "watch", "patch"]
    token = lab.token_allowed(
        {"apiGroups": ["", "policy"], "resources": ["nodes", "pods", "poddisruptionbudgets"], "verbs": verbs}
    )
    assert "pods/eviction in shop" in drain(lab, api_key=token, fails=True)["msg"]
    assert not cordoned(lab, "a")
