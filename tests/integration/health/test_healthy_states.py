"""What every healthy cluster passes through gives no error and no warning, at any step."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor

from tests.lab import crds, machines, objects
from tests.lab.draining import add_budget, add_vm, cordon, deploy_on, pods_on
from tests.lab.kinds import MACHINE, MACHINE_SET, NODE, POD, Kind
from tests.lab.processes import eventually
from tests.lab.standins.certificate_requests import CLIENT, CSR, SERVING, allow_requests, send_request
from tests.lab.standins.kubelet import Kubelet
from tests.lab.standins.machine_config_operator import MachineConfigOperator, machine_config

MIGRATION = crds.Crd("VirtualMachineInstanceMigration", "kubevirt.io", namespaced=True, status=False)
NO_CNI = "container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady"


def assert_quiet(lab):
    findings = lab.diagnose()["findings"]
    assert [one["summary"] for one in findings if one["severity"] != "info"] == []
    return {one["id"] for one in findings}


def ready(status, message=""):
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    return {"conditions": [{"type": "Ready", "status": status, "message": message, "lastTransitionTime": now}]}


def report(lab, name, *state):
    lab.patch(NODE, name, {"status": ready(*state)}, subresource="status")


def approve(lab, name):
    verdict = {"type": "Approved", "status": "True", "reason": "NodeCSRApprove"}
    lab.patch(CSR, name, {"status": {"conditions": [verdict]}}, subresource="approval")


def walk(lab, *steps):
    """The notes that were seen on the way."""
    return {note for step in steps for note in (step(), assert_quiet(lab))[1]}


def test_a_scale_up_a_join_and_a_scale_down(lab):
    lab.install(crds.MACHINE, crds.MACHINE_SET)
    allow_requests(lab)
    name, space = "set-0", machines.NAMESPACE
    starting = {"taints": [{"key": "node.cloudprovider.kubernetes.io/uninitialized", "effect": "NoSchedule"}]}
    leaving = {
        "taints": [{"key": "ToBeDeletedByClusterAutoscaler", "value": str(int(time.time())), "effect": "NoSchedule"}]
    }

    def machine_is(**status):
        return lambda: lab.patch(MACHINE, name, {"status": status}, space, subresource="status")

    provisioning = {
        "status": {"phase": "Provisioning", "nodeRef": None},
        "metadata": {"finalizers": ["lab.io/machine"]},
    }
    notes = walk(
        lab,
        lambda: lab.create(objects.workload("DaemonSet", "ovnkube-node", tolerations=[{"operator": "Exists"}])),
        lambda: lab.create(objects.workload("Deployment", "web", 1)),
        lambda: lab.create(machines.machine_set("set", 1, count=0)),
        lambda: lab.create(machines.machine("set", 0, **provisioning)),
        machine_is(phase="Provisioned"),
        lambda: send_request(lab, "client", name, CLIENT),
        lambda: approve(lab, "client"),
        lambda: lab.create(machines.node_of("set", 0, spec=starting, status=ready("False", NO_CNI))),
        lambda: send_request(lab, "serving", name, SERVING, [name]),
        machine_is(phase="Running", nodeRef={"kind": "Node", "name": name}),
        lambda: (approve(lab, "serving"), lab.start(Kubelet()), report(lab, name, "True")),
        lambda: lab.patch(NODE, name, {"spec": {"taints": None}}),
        lambda: lab.patch(NODE, name, {"spec": leaving}),
        lambda: (lab.patch(MACHINE_SET, "set", {"spec": {"replicas": 0}}, space), lab.delete(MACHINE, name, space)),
        lambda: (cordon(lab, name), report(lab, name, "Unknown")),
        lambda: lab.delete(NODE, name),
    )
    assert "health-node-not-ready" in notes


def test_a_pool_that_rolls_through_reboots(lab):
    operator, names, notes = lab.start(MachineConfigOperator()), ("w1", "w2"), set()
    lab.create(objects.pool())
    for name in names:
        lab.create(objects.node(name))
    managed, checked = operator.manage("worker", lambda name, rendered: ready("True")), set()
    asked = {}

    def holds(step, name):
        """Each step waits until the cluster has been diagnosed just before it. A late cordon would be a fault."""
        asked[step, name] = None
        return step != "cordon" and (step, name) not in checked

    managed.holds = holds
    lab.create(machine_config("50-tuning", "worker", ["nosmt"]))

    def rolled():
        for step, name in [key for key in list(asked) if key not in checked]:
            for state in (("Unknown",), ("False", NO_CNI)) if step == "reboot" else ():
                report(lab, name, *state)
                notes.update(assert_quiet(lab))
            notes.update(assert_quiet(lab))
            checked.add((step, name))
        pool = lab.list(Kind("MachineConfigPool", "machineconfigpools", objects.MCO[:-1]))[0]
        return len(operator.rebooted) == len(names) and pool["status"].get("readyMachineCount") == len(names)

    eventually(rolled, 120)
    assert {"health-node-not-ready", "drain-in-progress"} <= notes | assert_quiet(lab)


def test_a_drain_under_a_budget(lab):
    lab.start(Kubelet(stop_seconds=0.3))
    for name in ("w1", "w2"):
        lab.create(objects.node(name))
    deploy_on(lab, "w1", "cart", 3)
    add_budget(lab, "cart", maxUnavailable=1)
    with ThreadPoolExecutor(1) as background:
        drain = background.submit(lab.run, "node_drain", name="w1", holder="lab")
        for _round in itertools.takewhile(lambda _round: not drain.done(), itertools.count()):
            assert_quiet(lab)
    assert drain.result()["changed"] and not pods_on(lab, "w1") and "drain-maintenance-cordon" in assert_quiet(lab)


def test_a_vm_that_migrates_off_a_cordoned_node(lab):
    lab.install(MIGRATION)
    lab.start(Kubelet())
    for name in ("w1", "w2"):
        lab.create(objects.node(name))
    add_vm(lab, "db", "w1", "LiveMigrate", True)
    source = lab.get(POD, "virt-launcher-db", objects.NAMESPACE)["metadata"]
    labels = {**source["labels"], "kubevirt.io/migrationJobUID": "1"}
    head = {"apiVersion": "kubevirt.io/v1", "kind": MIGRATION.kind}
    migration = {**head, "metadata": {"name": "move", "namespace": objects.NAMESPACE}, "spec": {"vmiName": "db"}}

    def phase_is(phase):
        return lambda: lab.patch(lab.kind_of(migration), "move", {"status": {"phase": phase}}, objects.NAMESPACE)

    notes = walk(
        lab,
        lambda: cordon(lab, "w1"),
        lambda: lab.create(migration),
        lambda: lab.create(
            objects.pod("target", labels=labels, metadata={"ownerReferences": source["ownerReferences"]})
        ),
        *map(phase_is, ("Scheduling", "PreparingTarget", "Running", "Succeeded")),
        lambda: lab.delete(POD, "virt-launcher-db", objects.NAMESPACE),
    )
    assert notes == {"drain-foreign-cordon"} and eventually(lambda: pods_on(lab, "w2")) == ["target"]
