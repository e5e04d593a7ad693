import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from ansible_collections.nodecare.core.plugins.module_utils._areas.placement.model import kinds
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import DEPLOYMENT, NODE

from tests.lab import crds, objects
from tests.lab.fault_proxy import FaultProxy
from tests.lab.incidents.placement import INFRA_NODES, MASTER_NODE, WORKER_NODES, install, nodes_of, the_hco
from tests.lab.processes import eventually
from tests.lab.running import run_module
from tests.lab.standins.virtualization import CRDS
from tests.lab.virtualization import (
    INFRA,
    NAME,
    NAMESPACE,
    ON_INFRA,
    ON_WORKERS,
    REQUIRED,
    WORKER,
    hyperconverged,
    sides_of,
    vm_instance,
)

TO_INFRA = {"node_selector": {INFRA: ""}}
HOST = "kubernetes.io/hostname"
FOLLOWERS = [
    "cdi-apiserver",
    "kubemacpool-cert-manager",
    "kubemacpool-mac-controller-manager",
    "kubevirt-console-plugin",
    "virt-api",
    "virt-controller",
    "virt-template-validator",
]


def place(lab, **options):
    return lab.run("hco_placement", **{"timeout": 60, **options})


def requiring(*expressions):
    return {"affinity": {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [{"matchExpressions": list(expressions)}]}}}}


@pytest.fixture
def bare(lab):
    """A CR in another namespace, with nodes and no operator."""
    lab.install(crds.HYPERCONVERGED_1_17, *CRDS)
    lab.create(objects.node("worker-1"))
    lab.create(objects.node("worker-2", spec={"taints": [{"key": "vms", "value": "true", "effect": "NoSchedule"}]}))
    lab.create(objects.node("cordoned", roles=("infra",), spec={"unschedulable": True}))
    lab.create(objects.node("down", roles=("infra",), ready="Unknown"))
    lab.create(objects.node("windows", roles=("infra",), labels={"kubernetes.io/os": "windows"}))
    hco = hyperconverged(workloads={**ON_WORKERS, "tolerations": [{"key": "vms", "operator": "Exists"}]})
    lab.create({**hco, "metadata": {"name": NAME, "namespace": "upstream"}})
    return lab


@pytest.mark.parametrize("crd", [crds.HYPERCONVERGED_1_17, crds.HYPERCONVERGED], ids=lambda crd: crd.version)
def test_a_placement_is_set_narrowed_and_cleared_and_every_component_follows(lab, crd):
    install(lab, workloads=ON_WORKERS, hco_crd=crd)
    assert lab.diagnose("placement")["findings"] == []
    plan = place(lab, infra=TO_INFRA, check=True)
    assert {move["name"]: move["to"] for move in plan["moves"]} == dict.fromkeys(FOLLOWERS, INFRA_NODES)
    assert (plan["changed"], plan["warnings"], lab.writes()) == (True, [], [])

    narrow = place(lab, infra={"node_selector": {INFRA: "", HOST: INFRA_NODES[0]}})
    assert "too few to spread the replicas of virt-api." in narrow["warnings"][0]
    assert {node for name in FOLLOWERS for node in nodes_of(lab, name)} == {INFRA_NODES[0]}
    assert not any(one["broken_link"] for one in narrow["components"])
    classes = {one["name"]: one["class"] for one in narrow["components"]}
    assert [classes[name] for name in ("virt-handler", "virt-operator", "vm-console-proxy")] == [
        "workloads",
        "subscription",
        "nothing",
    ]

    # What is left is a subset of the old placement, so only the removed key can show that the rollout is not done.
    place(lab, infra=TO_INFRA)
    assert HOST not in lab.get(DEPLOYMENT, "virt-api", NAMESPACE)["spec"]["template"]["spec"]["nodeSelector"]
    assert sides_of(the_hco(lab)) == [ON_INFRA, ON_WORKERS]
    assert not place(lab, infra=TO_INFRA)["changed"]

    place(lab, infra={}, state="absent")
    assert (sides_of(the_hco(lab)), nodes_of(lab, "virt-controller")[0]) == ([None, ON_WORKERS], MASTER_NODE)
    assert not place(lab, infra={}, state="absent")["changed"]
    place(lab, state="absent")
    assert (sides_of(the_hco(lab)), lab.diagnose("placement")["findings"]) == ([None, None], [])


def test_a_watch_of_pods_that_is_behind_does_not_make_moved_pods_look_misplaced(lab):
    operators = install(lab)
    operators.frozen = set(FOLLOWERS)
    with FaultProxy(lab, silent="pods") as proxy, ThreadPoolExecutor() as pool:
        placing = pool.submit(run_module, "hco_placement", kubeconfig=str(proxy.kubeconfig), infra=TO_INFRA, timeout=60)
        eventually(lambda: proxy.injected["watch silent"])
        operators.frozen = set()
        components = placing.result()["components"]
    assert {node for one in components if one["name"] in FOLLOWERS for node in one["nodes"]} <= set(INFRA_NODES)


def test_the_wait_fails_naming_what_did_not_follow_and_where(lab):
    operators = install(lab)
    operators.frozen = {"CDI", "virt-controller"}
    result = place(lab, infra=TO_INFRA, timeout=8, fails=True)
    broken = {one["name"]: one["broken_link"] for one in result["components"] if one["broken_link"]}
    assert (result["changed"], broken["cdi-apiserver"], broken["virt-controller"]) == (True, "operand", "template")
    assert f"cdi-apiserver (CDI cdi-{NAME} lacks the selector {INFRA}=)" in result["msg"]

    operators.frozen = set()
    assert not place(lab, infra=TO_INFRA)["changed"]
    assert set(nodes_of(lab, "cdi-apiserver")) <= set(INFRA_NODES)


def test_a_users_own_component_is_waited_for_once_it_is_classified(lab):
    install(lab, ON_INFRA)
    lab.create(objects.workload("Deployment", "backup-agent", 0, namespace=NAMESPACE))
    assert "backup-agent" in place(lab, infra=TO_INFRA)["warnings"][0]
    result = place(lab, infra=TO_INFRA, components={"backup-*": "infra"}, timeout=0, fails=True)
    assert "backup-agent (Deployment backup-agent lacks" in result["msg"]
    assert "Did you mean infra?" in place(lab, components={"x": "infr"}, fails=True)["msg"]


def test_a_placement_that_no_schedulable_node_satisfies_is_refused(bare):
    for placement, says in (
        (TO_INFRA, "cordoned is cordoned. down is not Ready."),
        ({"node_selector": {HOST: "worker-2"}}, "worker-2 has the untolerated taint vms=true:NoSchedule."),
        (
            requiring({"key": "zone", "operator": "In", "values": ["a"]}),
            "fails the required node affinity (zone In [a])",
        ),
    ):
        result = place(bare, infra=placement, fails=True)
        assert result["refusal"] == "no-node-matches" and says in result["msg"]
    planned = [{"name": "worker-1", "labels": {INFRA: ""}}]
    assert place(bare, infra=TO_INFRA, planned_labels=planned, check=True)["changed"]
    assert place(bare, infra=TO_INFRA, planned_labels=planned, fails=True)["refusal"] == "no-node-matches"
    assert bare.writes() == []
    tolerant = {"node_selector": {HOST: "worker-2"}, "tolerations": [{"key": "vms", "value": "true"}]}
    assert place(bare, infra=tolerant, wait=False)["namespace"] == "upstream"


def test_taking_virt_handler_from_running_vms_is_refused_by_name(bare):
    for name, node, phase in (
        ("db", "worker-2", "Running"),
        ("old", "worker-2", "Succeeded"),
        ("web", "worker-1", "Running"),
    ):
        bare.create(vm_instance(name, node, phase))
    for options in ({"workloads": {"node_selector": {WORKER: ""}}}, {"state": "absent"}):
        result = place(bare, fails=True, **options)
        assert result["refusal"] == "orphans-vms" and "cleanly: worker-2 runs vms/db. " in result["msg"]
    groups = ["", "apps", "hco.kubevirt.io"]
    blind = bare.token_allowed({"apiGroups": groups, "resources": ["*"], "verbs": ["*"]})
    assert place(bare, state="absent", api_key=blind, fails=True)["refusal"] == "vms-unknown"
    assert (
        bare.run("node_labels", name="worker-1", labels={WORKER: ""}, state="absent", fails=True)["refusal"]
        == "orphans-vms"
    )
    nodes_only = bare.token_allowed(
        {"apiGroups": ["", "machineconfiguration.openshift.io"], "resources": ["*"], "verbs": ["*"]}
    )
    unlabel = {"name": "worker-1", "labels": {WORKER: ""}, "state": "absent", "api_key": nodes_only}
    assert bare.run("node_labels", fails=True, **unlabel)["refusal"] == "vms-unknown"
    assert bare.writes() == []
    assert place(bare, workloads={"tolerations": [{"operator": "Exists"}]}, wait=False)["changed"]
    assert not place(bare, workloads={"tolerations": [{"operator": "Exists"} for _ in "ab"]}, wait=False)["changed"]
    assert place(bare, state="absent", override=["orphans-vms"], wait=False)["changed"]


def test_bad_placements_are_named_and_nothing_is_written(bare):
    for placement, says in (
        ({}, "infra is empty"),
        ({"node_selector": {}, "tolerations": []}, "infra is empty"),
        ({"node_selector": {INFRA: None}}, 'or "" for none'),
        ({"node_selector": {"vms": True}}, "in quotes"),
        ({"node_selector": {f"{INFRA}=": ""}}, "not a valid label key"),
        ({"tolerations": [{"effect": "NoSchedule"}]}, "must be Exists"),
        ({"tolerations": [{"key": "a", "operator": "Exists", "value": "b"}]}, "takes no value"),
        ({"tolerations": [{"key": "a", "value": True}]}, "Put it in quotes"),
        ({"tolerations": [{"key": "a", "tolerationSeconds": 5}]}, "needs the effect NoExecute"),
        ({"affinity": {"node_affinity": {}}}, "Did you mean nodeAffinity?"),
        ({"affinity": {"nodeAffinity": {}}}, "infra is empty"),
        ({"affinity": {"nodeAffinity": {REQUIRED: [{}]}}}, "must be a mapping"),
        (requiring(), "matches no node"),
        (requiring({"key": "a", "operator": "in", "values": ["b"]}), "the operators are"),
        (requiring({"key": "a", "operator": "NotIn"}), "at least one value"),
        (requiring({"key": "a", "operator": "Gt", "values": [3]}), "text in quotes"),
    ):
        assert says in place(bare, infra=placement, fails=True)["msg"]
    assert "no HyperConverged CR in other" in place(bare, namespace="other", fails=True)["msg"]
    assert bare.writes() == []


def test_both_sides_may_share_a_yaml_anchor(bare, tmp_path):
    (tmp_path / "play.yml").write_text(
        "- hosts: localhost\n  gather_facts: false\n  tasks:\n    - nodecare.core.hco_placement:\n"
        "        infra: &both {tolerations: [{key: vms, operator: Exists}]}\n        workloads: *both\n        "
        "wait: no\n"
    )
    bare.playbook(tmp_path / "play.yml")
    assert sides_of(the_hco(bare)) == [{"tolerations": [{"key": "vms", "operator": "Exists"}]}] * 2


def test_what_git_holds_is_refused_and_can_be_saved_as_a_manifest(bare, tmp_path):
    kind = bare.kind_of(the_hco(bare))
    bare.patch(kind, NAME, {"spec": {"infra": {"nodePlacement": ON_INFRA}}}, "upstream", manager="argocd-controller")
    assert place(bare, infra={"nodeSelector": {WORKER: ""}}, fails=True)["refusal"] == "owned-by-gitops"
    assert place(bare, infra={"nodeSelector": {WORKER: ""}}, manifests_dir=str(tmp_path))["changed"]
    assert sides_of(yaml.safe_load(next(tmp_path.iterdir()).read_text())) == [ON_WORKERS, sides_of(the_hco(bare))[1]]
    assert bare.writes() == []


def test_a_field_that_the_server_would_drop_fails_before_the_write(lab):
    schema = "infra: {type: object, properties: {nodePlacement: {type: object}}}"
    lab.install(crds.Crd("HyperConverged", "hco.kubevirt.io", "v1beta1", True, "none", spec_schema=schema))
    lab.create(objects.node("worker-1"))
    lab.create(hyperconverged())
    result = place(lab, infra={"node_selector": {WORKER: ""}}, fails=True)
    assert "does not keep spec.infra.nodePlacement.nodeSelector" in result["msg"] and lab.writes() == []


def test_the_subscription_is_refused_a_selector_that_strands_virt_operator(lab):
    install(lab)
    secret = {"env": [{"name": "HTTPS_PROXY", "value": "http://user:hunter2@proxy.invalid"}]}
    lab.patch(kinds.SUBSCRIPTION, "hco-operatorhub", {"spec": {"config": secret}}, NAMESPACE)
    refused = lab.run("operator_placement", fails=True, **TO_INFRA)
    assert refused["refusal"] == "no-node-matches" and "virt-operator would stay Pending" in refused["msg"]
    assert "is empty" in lab.run("operator_placement", fails=True)["msg"]

    lab.run("operator_placement", override=["no-node-matches"], timeout=2, fails=True, **TO_INFRA)
    (finding,) = eventually(lambda: [one for one in lab.diagnose("placement")["findings"] if one["severity"] != "info"])
    assert (finding["id"], finding["subject"]["name"]) == ("placement-operator-pending", "virt-operator")

    cleared = {**TO_INFRA, "affinity": {"nodeAffinity": {}}, "timeout": 60}
    assert "hunter2" not in json.dumps(lab.run("operator_placement", **cleared))
    assert set(nodes_of(lab, "virt-operator")) & set(INFRA_NODES)
    assert not lab.run("operator_placement", **cleared)["changed"]
    lab.run("operator_placement", state="absent", timeout=60)
    assert lab.list(kinds.SUBSCRIPTION)[0]["spec"]["config"] == secret
    assert MASTER_NODE in nodes_of(lab, "virt-operator")


def test_vms_left_without_virt_handler_are_found_once_the_real_controller_removes_it(lab):
    install(lab, workloads=ON_WORKERS)
    lab.create(vm_instance("db", WORKER_NODES[1]))
    lab.patch(NODE, WORKER_NODES[1], {"metadata": {"labels": {WORKER: None}}})
    place(lab)
    (finding,) = lab.diagnose("placement")["findings"]
    assert (finding["id"], finding["summary"]) == (
        "placement-vms-orphaned",
        f"{WORKER_NODES[1]} has no virt-handler, yet runs vms/db.",
    )


def test_with_no_operator_and_a_node_without_status_it_is_saved_once_and_called_unconfirmed(lab):
    lab.install(crds.HYPERCONVERGED_1_17)
    lab.create(objects.node("bare", roles=("infra",), status=None))
    lab.create({**hyperconverged("v1beta1", {}, {}), "status": None})
    first, second = (place(lab, infra=TO_INFRA, wait=False) for _run in range(2))
    assert (first["changed"], second["changed"]) == (True, False)
    assert "none could confirm it" in first["warnings"][0]


def test_an_infra_placement_does_not_wait_for_the_passt_plugin_of_4_18(lab):
    install(lab, workloads=ON_WORKERS, release="4.18.3")
    moved = place(lab, infra=TO_INFRA)
    assert "passt-binding-cni" not in [move["name"] for move in moved["moves"]]
    assert nodes_of(lab, "passt-binding-cni") and lab.diagnose("placement")["findings"] == []
