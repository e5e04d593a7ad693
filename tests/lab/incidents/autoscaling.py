"""A MachineSet has lost its spec.replicas, so the autoscaler cannot see it."""

from ansible_collections.nodecare.core.plugins.module_utils._areas.autoscaling.model import kinds
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import DEPLOYMENT
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import annotations_of, name_of
from ansible_collections.nodecare.core.plugins.module_utils._model.data import dig

from .. import crds
from ..machines import CPU, MAX, MIN, NAMESPACE, cluster_autoscaler, machine, machine_autoscaler, machine_set, node_of
from ..processes import eventually
from ..standins.autoscaling import TAINT, Autoscaler, AutoscalerOperator, MachineSetController
from ..standins.kubelet import Kubelet
from . import Incident, Scenario

A, B, C = SETS = [f"worker-us-east-2{zone}" for zone in "abc"]


def start_operators(lab, set_crd=crds.MACHINE_SET_4_5):
    lab.install(set_crd, crds.MACHINE, crds.MACHINE_AUTOSCALER, crds.CLUSTER_AUTOSCALER)
    lab.start(Kubelet())
    lab.start(AutoscalerOperator({"nodeSelector": {"kubernetes.io/hostname": f"{A}-0"}, "tolerations": [TAINT]}))
    return lab.start(Autoscaler())


def add_set(lab, name, replicas, count=None, *, node_status=None, manager="lab", **more):
    for number in range(replicas if count is None else count):
        lab.create(node_of(name, number, spec={"taints": [TAINT]}, status=node_status or {}))
        lab.create(machine(name, number))
    lab.create(machine_set(name, replicas, count=count, **more), manager)


def stage(lab):
    autoscaler = start_operators(lab)
    add_set(lab, A, 1, node_status=autoscaler.node_status)
    add_set(lab, B, 1)
    add_set(lab, C, None, 1)
    lab.start(MachineSetController())
    lab.create(cluster_autoscaler())
    lab.create(machine_autoscaler("worker-c", C, 1, 3))
    eventually(lambda: autoscaler.log, what="the autoscaler to miss the set")
    eventually(lambda: dig(lab.get(DEPLOYMENT, kinds.DEPLOYMENT_NAME, NAMESPACE), "status", "availableReplicas"))
    return {}


def sizes(lab):
    replicas = {name_of(raw): raw["spec"].get("replicas") for raw in lab.list(kinds.MACHINE_SET)}
    return replicas, sorted(map(name_of, lab.list(kinds.MACHINE)))


def sets_and_autoscalers(lab):
    notes = {name_of(raw): list(map(annotations_of(raw).get, (MIN, MAX, CPU))) for raw in lab.list(kinds.MACHINE_SET)}
    specs = [raw["spec"] for kind in (kinds.MACHINE_AUTOSCALER, kinds.CLUSTER_AUTOSCALER) for raw in lab.list(kind)]
    return sizes(lab), notes, specs


INCIDENT = Incident(
    area="autoscaling",
    role="fix_autoscaling",
    story=f"MachineSet {C} has lost its spec.replicas, and the autoscaler only logs 'group size not found'.",
    stage=stage,
    findings={("autoscaling-replicas-unset", C)},
    allow=("scale",),
    state=sizes,
    repaired=(dict.fromkeys(SETS, 1), [f"{name}-0" for name in SETS]),
    desired={
        "nodecare_cluster_autoscaler": {"resource_limits": {"max_nodes_total": 100}},
        "nodecare_machine_autoscalers": [
            {"selector": "machine.openshift.io/cluster-api-machine-role=worker", "min_replicas": 1, "max_replicas": 4}
        ],
    },
)
SCENARIOS = [
    Scenario(module, arguments, stage, sets_and_autoscalers)
    for module, arguments in (
        ("machine_set", {"name": C, "replicas": "observed", "capacity": {"cpu": 4, "memory": "16Gi"}}),
        ("machine_autoscaler", {"name": "worker-c", "max_replicas": 6}),
        ("machine_autoscaler", {"name": "worker-b", "machine_set": B, "min_replicas": 1, "max_replicas": 2}),
        ("machine_autoscaler", {"name": "worker-c", "state": "absent"}),
        ("cluster_autoscaler", {"resource_limits": {"max_nodes_total": 100}}),
    )
]
