import shlex
import sys

from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import DEPLOYMENT, NODE, POD
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import labels_of, name_of

from tests.lab import objects
from tests.lab.incidents.placement import (
    INCIDENT,
    INFRA_NODES,
    PLAN,
    WORKER_NODES,
    install,
    nodes_of,
    on_infra,
    placements,
    settle,
    stage,
    upgrade,
)
from tests.lab.processes import eventually
from tests.lab.standins.kubelet import Kubelet
from tests.lab.standins.machine_config_operator import MachineConfigOperator, machine_config
from tests.lab.virtualization import CERT_MANAGER, INFRA, NAMESPACE, ON_INFRA, WORKER

EVICT = {"nodecare_allow": "evict"}


def test_the_incident_is_traced_to_its_link_and_only_the_upgrade_mends_it(lab):
    stage(lab, revert_seconds=1)
    result = lab.diagnose("placement")
    (finding,) = result["findings"]
    assert ({(finding["id"], finding["subject"]["name"])}, result["skipped_checks"]) == (INCIDENT.findings, [])
    assert [link["state"] for link in finding["chart"]["links"]] == ["ok", "ok", "broken", "broken", "broken"]
    assert "Upgrade to OpenShift Virtualization 4.13.1" in finding["remedy"]["summary"]
    assert shlex.split(finding["remedy"]["command"])[3:6] == ["patch", "installplan", PLAN]
    # With a timeout that the test would not outlive, this shows that a known defect is not waited for.
    waited = lab.run("hco_placement", infra={"node_selector": {INFRA: ""}}, timeout=3600, fails=True)
    assert f"has not reached {CERT_MANAGER} (" in waited["msg"] and PLAN in waited["msg"]

    assert lab.playbook("fix_placement", variables=EVICT).faults() == INCIDENT.findings
    assert lab.writes() == []
    lab.patch(DEPLOYMENT, CERT_MANAGER, {"spec": {"template": {"spec": ON_INFRA}}}, NAMESPACE)
    eventually(
        lambda: INFRA not in lab.get(DEPLOYMENT, CERT_MANAGER, NAMESPACE)["spec"]["template"]["spec"]["nodeSelector"]
    )
    settle(lab)
    assert [one["id"] for one in lab.diagnose("placement")["findings"]] == ["placement-not-propagated"]

    upgrade(lab)
    assert on_infra(lab) and lab.diagnose("placement")["findings"] == []


def test_pods_on_a_node_that_lost_its_label_are_moved_only_with_consent(lab):
    install(lab, ON_INFRA)
    former = nodes_of(lab, "virt-controller")[0]
    lab.patch(NODE, former, {"metadata": {"labels": {INFRA: None}}})
    assert "with evict consent" in lab.run("hco_placement", timeout=3600, fails=True)["msg"]
    withheld = lab.playbook("fix_placement")
    assert ("placement-pod-misplaced", "virt-controller") in withheld.faults() and lab.writes() == []

    played = lab.playbook("fix_placement", variables=EVICT)
    assert (set(played.ids("fixed")), played.report["findings"]) == ({"placement-pod-misplaced"}, [])
    assert set(nodes_of(lab, "virt-controller") + nodes_of(lab, "virt-api")) == set(INFRA_NODES) - {former}
    assert all("/eviction" in uri for _verb, uri in lab.writes())


def with_an_infra_pool(lab):
    operator = lab.start(MachineConfigOperator())
    for name in ("worker", "edge"):
        lab.create(objects.pool(name))
        lab.create(machine_config(f"00-{name}", name, [name]))
        operator.manage(name)
    return operator


def test_apply_labels_nodes_first_and_predicts_the_reboot(lab):
    install(lab)
    operator, edge = with_an_infra_pool(lab), {"node-role.kubernetes.io/edge": ""}
    wanted = {
        "infra_nodes": WORKER_NODES[:1],
        "infra_labels": edge,
        "infra": {"node_selector": edge},
        "subscription": {"node_selector": edge, "affinity": {"nodeAffinity": {}}},
        "workloads": "absent",
    }
    drift = lab.diagnose("placement", desired={"placement": wanted})["findings"]
    assert [one["remedy"]["needs"] for one in drift] == [["evict", "roll_pool"]] * 3
    assert "from pool worker to edge, which drains and reboots it" in drift[-1]["remedy"]["summary"]

    variables = {"nodecare_placement": wanted, "nodecare_allow": "evict,roll_pool"}
    assert lab.playbook("apply", variables=variables, options=["--check", "--diff"]).changed == 3
    assert lab.writes() == []
    played = lab.playbook("apply", variables=variables)
    assert (len(played.report["fixed"]), played.faults(), operator.rebooted) == (3, set(), WORKER_NODES[:1])
    assert {node for name in ("virt-api", "virt-operator") for node in nodes_of(lab, name)} == set(WORKER_NODES[:1])


def test_labels_that_would_leave_a_node_without_a_pool_are_refused_before_any_write(lab):
    lab.create(objects.node("a", roles=("worker",)))
    lab.create(objects.node("b", roles=("worker", "edge")))
    with_an_infra_pool(lab)
    lab.create(objects.pool("infra"))
    assert lab.run("node_labels", name=["a", "b"], labels={INFRA: ""}, fails=True)["refusal"] == "no-pool"
    assert lab.run("node_labels", name="a", labels={WORKER: None}, state="absent", fails=True)["refusal"] == "no-pool"
    assert "no Node named 'c'" in lab.run("node_labels", name=["a", "c"], labels={"x": "y"}, fails=True)["msg"]
    plan = lab.run("node_labels", name="a", labels={INFRA: ""}, check=True)
    assert (plan["pool_changes"], lab.writes()) == ([{"node": "a", "from": "worker", "to": "infra"}], [])

    assert lab.run("node_labels", name="a,b", labels={"rack": 7})["reboots"] == []
    assert not lab.run("node_labels", name="a,b", labels={"rack": "7"})["changed"]
    assert lab.run("node_labels", name="a", labels={"rack": ""}, state="absent")["changed"]
    assert [labels_of(node).get("rack") for node in lab.list(NODE)] == [None, "7"]


def test_eviction_keeps_to_budgets_and_refuses_what_would_not_come_back(lab):
    lab.start(Kubelet())
    lab.create(objects.node("a", labels={"zone": "1"}))
    lab.create(objects.pod("bare", "a", owner=None))
    lab.create(objects.pod("vm", "a", labels={"kubevirt.io": "virt-launcher"}))
    lab.create(objects.workload("StatefulSet", "db", 1, nodeSelector={"zone": "1"}))
    budget = lab.create(objects.budget("db", minAvailable=1))
    eventually(lambda: lab.get(lab.kind_of(budget), "db", "shop")["status"].get("currentHealthy"))

    def evict(name, **options):
        return lab.run("pod_eviction", namespace="shop", name=name, **options)

    assert [evict(name, fails=True)["refusal"] for name in (["db-0", "bare"], "vm")] == ["no-controller", "runs-a-vm"]
    assert evict("db-0", check=True)["evicted"] == ["shop/db-0"] and lab.writes() == []
    held = evict("db-0", timeout=0, fails=True)
    assert "disruption budget allows no eviction" in held["msg"] and not held["changed"]

    lab.delete(lab.kind_of(budget), "db", "shop")
    uid = lab.get(POD, "db-0", "shop")["metadata"]["uid"]
    assert evict("db-0", uid=uid, timeout=60)["changed"]
    assert lab.get(POD, "db-0", "shop")["status"]["phase"] == "Running"
    assert not evict(["db-0", "gone"], uid=uid)["changed"]
    lab.patch(NODE, "a", {"spec": {"unschedulable": True}})
    assert evict("db-0", fails=True)["refusal"] == "no-node-matches"


def test_the_placement_modules_run_from_a_bastion(lab):
    install(lab)
    selector = {"node_selector": {INFRA: ""}}
    pod = name_of(lab.list(POD, NAMESPACE, labels="app=vm-console-proxy")[0])
    tasks = [
        {"nodecare.core.pod_eviction": {"namespace": NAMESPACE, "name": pod}},
        {"nodecare.core.node_labels": {"name": WORKER_NODES[0], "labels": {INFRA: ""}}},
        {"nodecare.core.operator_placement": {**selector, "affinity": {"nodeAffinity": {}}}},
        {"nodecare.core.hco_placement": {"infra": selector}},
    ]
    bastion = {"ansible_connection": "bastion", "ansible_python_interpreter": sys.executable}
    assert lab.playbook([{**task, "delegate_to": "bastion"} for task in tasks], hosts={"bastion": bastion}).changed == 4
    assert placements(lab) == (
        [ON_INFRA, None],
        {**ON_INFRA, "affinity": {"nodeAffinity": {}}},
        [*INFRA_NODES, WORKER_NODES[0]],
    )


def test_a_cluster_without_virtualization_is_skipped(lab):
    lab.uninstall(*lab.crds)
    result = lab.diagnose("placement")
    assert result["findings"] == []
    assert {gap["reason"] for gap in result["skipped_checks"]} == {
        "This cluster does not serve hyperconvergeds.hco.kubevirt.io."
    }
