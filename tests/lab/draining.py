"""Staging nodes in the steps of a Machine Config Operator update, and pods to drain from them."""

import threading
import time

from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import DISRUPTION_BUDGET, NODE, POD
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import holds, name_of

from . import crds
from .objects import MCO, NAMESPACE, budget, pod, workload
from .processes import eventually

OLD, NEW = "rendered-worker-1", "rendered-worker-2"
_ASKED_AND_ANSWERED = {
    "picked": (f"uncordon-{OLD}", f"uncordon-{OLD}"),
    "draining": (f"drain-{NEW}", f"uncordon-{OLD}"),
    "drained": (f"drain-{NEW}", f"drain-{NEW}"),
    "releasing": (f"uncordon-{NEW}", f"drain-{NEW}"),
}


def in_update(step, *, cordoned=None, **annotations):
    """A patch that puts a node in that step."""
    asked, answered = _ASKED_AND_ANSWERED[step]
    values = {"currentConfig": OLD, "desiredConfig": NEW, "state": "Working"}
    values.update(desiredDrain=asked, lastAppliedDrain=answered, **annotations)
    return {
        "metadata": {"annotations": {MCO + name: value for name, value in values.items()}},
        "spec": {"unschedulable": cordoned or None},
    }


def timed_out(name):
    return {"state": "Degraded", "reason": f"failed to drain node: {name} after 1 hour."}


def cordoned(lab, name):
    return bool(lab.get(NODE, name)["spec"].get("unschedulable"))


def cordon(lab, name, value=True, manager="kubectl"):
    lab.patch(NODE, name, {"spec": {"unschedulable": value or None}}, manager=manager)


def pods_on(lab, name):
    return sorted(name_of(pod) for pod in lab.list(POD, fields=f"spec.nodeName={name}"))


def deploy_on(lab, node_name, name, replicas, kind="Deployment", affinity_to=None, **spec):
    """A workload whose pods prefer this node, once they are all Ready there. It needs the kubelet stand-in."""
    others = [
        name_of(node) for node in lab.list(NODE) if name_of(node) != node_name and not cordoned(lab, name_of(node))
    ]
    for other in others:
        cordon(lab, other)
    time.sleep(0.2)  # The scheduler hears of it through a watch.
    term = {"matchExpressions": [{"key": "kubernetes.io/hostname", "operator": "In", "values": [node_name]}]}
    liking = {"preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 100, "preference": term}]}
    lab.create(workload(kind, name, replicas, affinity={"nodeAffinity": liking, **(affinity_to or {})}, **spec))

    def all_ready():
        return sum(holds(pod, "Ready") for pod in lab.list(POD, NAMESPACE, labels=f"app={name}")) == replicas

    eventually(all_ready, 120)
    for other in others:
        cordon(lab, other, False)


def add_budget(lab, name, app=None, **spec):
    lab.create(budget(name, app, **spec))
    eventually(lambda: lab.get(DISRUPTION_BUDGET, name, NAMESPACE)["status"].get("observedGeneration"))


def once(condition, action):
    """Does something in the background, as soon as the condition holds. Join the returned thread."""
    thread = threading.Thread(target=lambda: (eventually(condition, 60), action()), daemon=True)
    thread.start()
    return thread


def add_vm(lab, name, node_name, strategy, migratable):
    """Its pod is named virt-launcher-NAME."""
    lab.install(crds.VIRTUAL_MACHINE_INSTANCE)
    head = {"apiVersion": "kubevirt.io/v1", "kind": "VirtualMachineInstance"}
    spec = {"domain": {"devices": {}}, **({"evictionStrategy": strategy} if strategy else {})}
    status = {"nodeName": node_name, "conditions": [{"type": "LiveMigratable", "status": str(migratable)}]}
    made = lab.create({**head, "metadata": {"name": name, "namespace": NAMESPACE}, "spec": spec, "status": status})
    owner = {**head, "name": name, "uid": made["metadata"]["uid"], "controller": True}
    lab.create(
        pod(
            f"virt-launcher-{name}",
            node_name,
            labels={"kubevirt.io": "virt-launcher"},
            metadata={"ownerReferences": [owner]},
            spec={"volumes": [{"name": "private", "emptyDir": {}}]},
        )
    )
