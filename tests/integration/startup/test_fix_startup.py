import json

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._domain.cordons.record import cordon_record
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE
from ansible_collections.nodecare.core.plugins.module_utils._kube.nodes import Node

from tests.lab import objects
from tests.lab.incidents import startup
from tests.lab.incidents.startup import INCIDENT, POOL, POOL_NODES, SLOW
from tests.lab.standins.kubelet_host import AKS_FLAGS, KubeletHost, pod_path
from tests.lab.standins.kubelet_log import uid_of

BACKLOG = "startup-volume-backlog"


def fix(lab, allow, **settings):
    return lab.playbook("fix_startup", variables={"nodecare_allow": allow, "nodecare_restart_timeout": 30}, **settings)


def cordon_owner(lab, name):
    record = cordon_record(Node(lab.get(NODE, name)))
    return record and record.owner


def test_the_incident_is_planned_then_cordoned_then_cured_through_a_connection_that_the_restart_cuts(lab):
    hosts = INCIDENT.stage(lab)
    host = lab.startup_host
    planned = fix(lab, "restart_kubelet,cordon", hosts=hosts, options=["--check", "--diff"])
    assert planned.faults() == INCIDENT.findings
    assert "--kube-api-qps" in planned.stdout
    assert "kube-api" not in host.read(AKS_FLAGS)
    assert not lab.writes()
    finding = planned.report["findings"][0]
    assert finding["confidence"] == "confirmed"
    assert [row["parts"][0]["amount"] for row in finding["chart"]["rows"]] == [649, 379]

    cordoned = fix(lab, "cordon", hosts=hosts)
    assert cordon_owner(lab, SLOW) == "fix_startup"
    assert "restart_kubelet" in cordoned.report["findings"][0]["withheld"]
    assert not host.restarts()

    hosts[SLOW]["ansible_connection"] = "through_kubelet"
    cured = fix(lab, "restart_kubelet,cordon", hosts=hosts, environment={"LAB_HOST_ROOT": host.root})
    assert "the kubelet went away" in cured.output
    assert (cured.ids("fixed"), cured.ids()) == ([BACKLOG], ["startup-many-mounts"])
    assert INCIDENT.state(lab) == INCIDENT.repaired
    assert host.restarts() == ["kubelet"]


def test_a_kubelet_that_was_rolled_back_fails_the_run(lab):
    host = startup.stage_node(lab, pods=4)

    def roll_back():
        host.write(AKS_FLAGS, host.read(f"{AKS_FLAGS}.nodecare-backup"))
        host.restart_kubelet()

    host.on_kubelet_restart = roll_back
    played = fix(lab, "restart_kubelet", hosts={SLOW: host.variables()}, fails=True)
    assert "the old ones were restored" in played.report["failures"][0]
    assert played.faults() == {(BACKLOG, SLOW)}


def test_on_openshift_the_pool_is_cordoned_within_its_limit_and_then_gets_one_kubelet_config(lab):
    operator = startup.stage_pool(lab)
    startup.load(lab, POOL_NODES[0], 7, 200)
    startup.load(lab, POOL_NODES[1], 10, 200)
    fix(lab, "cordon")
    assert [cordon_owner(lab, name) for name in POOL_NODES] == ["fix_startup", None]

    played = lab.playbook(
        "fix_startup", variables={"nodecare_allow": "cordon,roll_pool", "nodecare_rollout_timeout": ""}
    )
    assert (played.ids("fixed"), played.ids()) == ([BACKLOG, BACKLOG], [])
    assert sorted(operator.rebooted) == list(POOL_NODES)
    assert [json.loads(conf)["kubeAPIQPS"] for conf in startup.kubelet_confs(lab)] == [200, 200]
    assert not any(cordon_owner(lab, name) for name in POOL_NODES)
    assert POOL in played.report["fixed"][0]["remedy"]["summary"]


def test_only_as_many_nodes_are_cordoned_as_may_be_out_and_a_node_that_is_well_is_released(lab):
    for name in ("a", "b", "c"):
        lab.create(startup.old_node(name))
        startup.load(lab, name, 1, 0 if name == "c" else 150)
    lab.run("node_cordon", name="c", owner="fix_startup")
    played = fix(lab, "cordon")
    assert played.ids("fixed") == ["startup-cordon-left"]
    assert [cordon_owner(lab, name) for name in "abc"] == ["fix_startup", None, None]


@pytest.mark.parametrize("runtime_knows_it", [False, True])
def test_a_deleted_pods_mounts_go_unless_the_runtime_knows_it(lab, runtime_knows_it):
    lab.create(objects.node("n"))
    [live], gone = startup.load(lab, "n", 1, 0), uid_of("gone")
    sandboxes = [live, gone] if runtime_knows_it else [live]
    host = KubeletHost(lab.new_folder(), mounts=[pod_path(live), pod_path(gone)], sandboxes=sandboxes)
    played = fix(lab, "unmount", hosts={"n": host.variables()}, fails=runtime_knows_it)
    assert played.ids("findings" if runtime_knows_it else "fixed") == ["startup-mount-leak"]
    assert (gone in host.read("proc/1/mountinfo")) == runtime_knows_it
    assert live in host.read("proc/1/mountinfo")


def test_one_host_s_consent_to_unmount_does_not_reach_another(lab):
    gone, hosts = uid_of("gone"), {}
    for name in ("test", "prod"):
        lab.create(objects.node(name))
        [live] = startup.load(lab, name, 1, 0)
        hosts[name] = KubeletHost(lab.new_folder(), mounts=[pod_path(live), pod_path(gone)], sandboxes=[live])
    consents = {"test": "unmount", "prod": ""}
    inventory = {name: {**host.variables(), "nodecare_allow": consents[name]} for name, host in hosts.items()}
    assert lab.playbook("fix_startup", hosts=inventory).faults() == {("startup-mount-leak", "prod")}
    assert [name for name, host in hosts.items() if gone in host.read("proc/1/mountinfo")] == ["prod"]


def test_variables_that_a_survey_left_blank_have_their_defaults(lab):
    host = startup.stage_node(lab, pods=4)
    blank = {"nodecare_restart_timeout": "", "nodecare_kubelet_service": " ", "nodecare_allow": "restart_kubelet"}
    assert lab.playbook("fix_startup", variables=blank, hosts={SLOW: host.variables()}).ids("fixed") == [BACKLOG]
    assert host.restarts() == ["kubelet"]


def test_our_cordon_stays_when_the_kubelet_config_is_refused(lab):
    startup.stage_pool(lab)
    startup.load(lab, POOL_NODES[0], 10, 200)
    lab.run("node_cordon", name=POOL_NODES[0], owner="fix_startup")
    taken = {"machineConfigPoolSelector": {"matchLabels": {"other": "pool"}}}
    head = {"apiVersion": f"{objects.MCO}v1", "kind": "KubeletConfig"}
    lab.create({**head, "metadata": {"name": f"nodecare-{POOL}"}, "spec": taken})
    assert "does not select pool" in fix(lab, "roll_pool", fails=True).report["failures"][0]
    assert cordon_owner(lab, POOL_NODES[0]) == "fix_startup"


def test_nothing_is_written_for_a_kubelet_that_would_not_survive_its_restart(lab):
    host = startup.stage_node(lab, pods=4)
    host.write("var/lib/kubelet/cpu_manager_state", json.dumps({"policyName": "static", "defaultCpuSet": "0-3"}))
    before, settings = host.read(AKS_FLAGS), {"hosts": {SLOW: host.variables()}}
    refused = fix(lab, "restart_kubelet", **settings, fails=True)
    assert "(cpu-manager-state)" in refused.report["failures"][0] and host.read(AKS_FLAGS) == before
    variables = {"nodecare_allow": "restart_kubelet", "nodecare_override": "cpu-manager-state"}
    assert lab.playbook("fix_startup", variables=variables, **settings).ids("fixed") == [BACKLOG]


def test_no_repair_is_made_on_a_host_that_is_another_machine(lab):
    host = startup.stage_node(lab, pods=4)
    lab.patch(NODE, SLOW, {"status": {"nodeInfo": {"bootID": "another"}}}, subresource="status")
    role = {"ansible.builtin.import_role": {"name": "nodecare.core.fix_startup"}}
    plays = [{"hosts": "all", "gather_facts": False, "ignore_errors": True, "tasks": [role]}]
    played = lab.playbook(plays, hosts={SLOW: host.variables()}, variables={"nodecare_allow": "restart_kubelet"})
    assert "(wrong-machine)" in played.report["failures"][0] and not host.restarts()
