import sys

from ansible_collections.nodecare.core.plugins.module_utils._areas.autoscaling.model import kinds
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import POD
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import annotations_of, condition
from ansible_collections.nodecare.core.plugins.module_utils._model.data import dig

from tests.lab import crds, objects
from tests.lab.incidents.autoscaling import INCIDENT, A, B, C, add_set, sizes, stage, start_operators
from tests.lab.machines import CPU, MAX, MEMORY, NAMESPACE, machine_autoscaler, machine_set, owned_by
from tests.lab.processes import eventually
from tests.lab.running import faults_in
from tests.lab.standins.autoscaling import TAINT, Autoscaler, MachineSetController

SCALE = {"nodecare_allow": "scale"}


def test_the_incident_is_tied_to_its_log_line_and_repaired_only_with_consent(lab):
    stage(lab)
    spec = objects.pod_spec(nodeSelector={"zone": "c"}, tolerations=[TAINT])
    spec["containers"][0]["resources"] = {"requests": {"cpu": "3"}}
    lab.patch(lab.kind_of(objects.node("x")), f"{C}-0", {"metadata": {"labels": {"zone": "c"}}})
    lab.create(objects.pod("first", f"{C}-0", spec=spec))
    lab.create(objects.pod("second", spec=spec))
    eventually(lambda: condition(lab.get(POD, "second", "shop"), "PodScheduled"))

    found = lab.diagnose("autoscaling")
    assert (faults_in(found), found["skipped_checks"]) == (INCIDENT.findings, [])
    unset, pending = found["findings"]
    assert f"{NAMESPACE}/{C}: group size not found" in unset["evidence"][-1]
    assert "status ConfigMap does not list it" in unset["evidence"][-2]
    assert (unset["remedy"]["needs"], "add up to 2 machines" in unset["remedy"]["summary"]) == (["scale"], True)
    assert pending["evidence"][0] == f"{C} cannot grow: its spec.replicas is not set."

    assert "needs consent" in lab.playbook("fix_autoscaling").report["findings"][0]["withheld"]
    assert lab.writes() == []
    assert lab.playbook("fix_autoscaling", variables=SCALE).ids("fixed") == ["autoscaling-replicas-unset"]
    eventually(lambda: C in lab.start(Autoscaler()).groups)
    controller = lab.start(MachineSetController())
    assert (sizes(lab), controller.created, controller.deleted) == (INCIDENT.repaired, [], [])
    lab.forget_requests()
    again = lab.playbook("fix_autoscaling", variables=SCALE)
    assert (again.changed, again.faults(), lab.writes()) == (0, set(), [])


def test_every_other_automatic_fix_holds(lab):
    start_operators(lab, crds.MACHINE_SET)
    add_set(lab, A, 1)
    add_set(lab, B, 1, annotations=owned_by("gone", 1, 2))
    add_set(lab, C, 1)
    add_set(lab, "spot", 2)
    controller = lab.start(MachineSetController())
    lab.create(machine_autoscaler("a", A, 1, 3, spec={"scaleTargetRef": {"apiVersion": None}}))
    lab.create(machine_autoscaler("b", B, 1, 5))
    lab.create(machine_autoscaler("c", C, 3, 5))
    lab.create(machine_autoscaler("spot", "spot", 0, 5))
    eventually(lambda: all(MAX in annotations_of(lab.get(kinds.MACHINE_SET, name, NAMESPACE)) for name in (C, "spot")))

    played = lab.playbook("fix_autoscaling", variables=SCALE)
    assert [name.removeprefix("autoscaling-") for name in played.ids("fixed")] == [
        "below-minimum",
        "capacity-missing",
        "no-cluster-autoscaler",
        "stale-owner",
        "target-reference-invalid",
    ]
    assert played.faults() == set()
    assert dig(lab.get(kinds.CLUSTER_AUTOSCALER, "default"), "spec", "scaleDown") == {"enabled": False}
    notes = annotations_of(lab.get(kinds.MACHINE_SET, "spot", NAMESPACE))
    assert (notes[CPU], notes[MEMORY], len(controller.created), controller.deleted) == ("4", "16384", 2, [])


def test_apply_reaches_the_desired_autoscalers_by_selector(lab):
    stage(lab)
    played = lab.playbook("apply", variables={**SCALE, **INCIDENT.desired})
    assert (len(played.report["fixed"]), played.faults()) == (4, set())
    assert [annotations_of(raw)[MAX] for raw in lab.list(kinds.MACHINE_SET)] == ["4"] * 3
    assert [raw["metadata"]["name"] for raw in lab.list(kinds.MACHINE_AUTOSCALER)] == ["worker-c", A, B]
    assert sizes(lab) == INCIDENT.repaired


def test_the_modules_run_from_a_bastion(lab):
    stage(lab)
    tasks = [
        {"nodecare.core.machine_set": {"name": C, "replicas": "observed"}},
        {"nodecare.core.machine_autoscaler": {"machine_set": B, "min_replicas": 1, "max_replicas": 2}},
        {"nodecare.core.cluster_autoscaler": {"log_verbosity": 4}},
    ]
    bastion = {"ansible_connection": "bastion", "ansible_python_interpreter": sys.executable}
    played = lab.playbook([{**task, "delegate_to": "bastion"} for task in tasks], hosts={"bastion": bastion})
    assert (played.changed, sizes(lab)) == (3, INCIDENT.repaired)


def test_the_number_of_requests_does_not_grow_with_the_sets(lab):
    stage(lab)
    lab.stop_stand_ins()

    def requests():
        lab.forget_requests()
        found = len(lab.diagnose("autoscaling")["findings"])
        return found, sorted(event["requestURI"] for event in lab.requests())

    few, before = requests()
    for number in range(40):
        lab.create(machine_set(f"more-{number}", 0, annotations=owned_by(f"more-{number}", 0, 2)))
        lab.create(machine_autoscaler(f"more-{number}", f"more-{number}", 0, 2))
    assert requests() == (few + 40, before)


def test_cluster_api_groups_are_judged_with_their_providers_capacity(lab):
    capi = {"group": "cluster.x-k8s.io", "version": "v1beta1", "namespaced": True, "real_file": "none"}
    served = [
        crds.Crd("MachineDeployment", **capi),
        crds.Crd("LabMachineTemplate", **{**capi, "group": "infrastructure.cluster.x-k8s.io"}),
    ]
    lab.install(*served)
    for name, status in (("sized", {"capacity": {"cpu": "2", "memory": "8Gi"}}), ("unsized", {})):
        metadata = {"name": name, "namespace": "fleet"}
        lab.create(
            {"apiVersion": f"{served[1].group}/v1beta1", "kind": served[1].kind, "metadata": metadata, "status": status}
        )
        template = {"spec": {"infrastructureRef": {"kind": served[1].kind, "name": name}}}
        lab.create(
            {
                "apiVersion": "cluster.x-k8s.io/v1beta1",
                "kind": "MachineDeployment",
                "metadata": {
                    **metadata,
                    "annotations": {"cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size": "3"},
                },
                "spec": {"replicas": 0, "template": template},
            }
        )
    assert faults_in(lab.diagnose("autoscaling")) == {("autoscaling-zero-without-capacity", "unsized")}
    lab.uninstall(*served)


def test_a_cluster_without_the_machine_api_is_skipped(lab):
    lab.uninstall(*lab.crds)
    result = lab.diagnose("autoscaling")
    assert result["findings"] == []
    assert {gap["reason"].split(" serve ")[0] for gap in result["skipped_checks"]} == {"This cluster does not"}
    assert "does not serve machinesets" in lab.run("machine_set", name=A, replicas=1, fails=True)["msg"]
