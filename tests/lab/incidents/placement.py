"""The HyperConverged CR's infra placement never reaches kubemacpool-cert-manager, and every status stays healthy."""

from ansible_collections.nodecare.core.plugins.module_utils._areas.placement.model import kinds
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import DAEMON_SET, DEPLOYMENT, NODE, POD
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import holds, labels_of, name_of
from ansible_collections.nodecare.core.plugins.module_utils._model.data import dig

from .. import crds, objects
from ..processes import eventually
from ..standins.kubelet import Kubelet
from ..standins.virtualization import OWN_NODES, VirtualizationOperators
from ..virtualization import (
    CERT_MANAGER,
    DEFECTIVE,
    FIXED,
    INFRA,
    NAMESPACE,
    ON_INFRA,
    ON_WORKERS,
    WORKER,
    hyperconverged,
    install_plan,
    sides_of,
    subscription,
)
from . import Incident, Scenario

MASTER_NODE, INFRA_NODES, WORKER_NODES = (
    "virt-master-1",
    ["virt-infra-1", "virt-infra-2"],
    ["virt-worker-1", "virt-worker-2"],
)
PLAN = "install-7xk2p"
_WORKLOAD_COUNT = 12


def install(lab, infra=None, workloads=None, release=FIXED, hco_crd=crds.HYPERCONVERGED_1_17, **settings):
    """The components start while there is no infra node, as in a cluster that gets its placement later."""
    lab.start(Kubelet())
    operators = lab.start(VirtualizationOperators(hco_crd, **settings))
    for names, role in (([MASTER_NODE], "master"), (WORKER_NODES, "worker")):
        for name in names:
            lab.create(objects.node(name, roles=(role,), labels=OWN_NODES))
    lab.create(subscription(release=release))
    lab.create(hyperconverged(hco_crd.version, infra, workloads, release))
    eventually(lambda: nodes_of(lab, CERT_MANAGER) if release == DEFECTIVE else True)
    for name in INFRA_NODES:
        lab.create(objects.node(name, roles=("infra",), labels=OWN_NODES))
    settle(lab)
    return operators


def settle(lab):
    def rolled_out():
        found = [*lab.list(DEPLOYMENT, NAMESPACE), *lab.list(DAEMON_SET, NAMESPACE)]
        pods = lab.list(POD, NAMESPACE)
        wanted = sum(
            dig(one, "spec", "replicas") or dig(one, "status", "desiredNumberScheduled", default=0) for one in found
        )
        available = sum(
            dig(one, "status", "availableReplicas") or dig(one, "status", "numberAvailable", default=0) for one in found
        )
        observed = all(dig(one, "status", "observedGeneration") == one["metadata"]["generation"] for one in found)
        ready = all(holds(pod, "Ready") for pod in pods)
        return len(found) >= _WORKLOAD_COUNT and observed and ready and len(pods) == wanted == available

    eventually(rolled_out, 90)


def nodes_of(lab, name):
    return sorted(filter(None, (pod["spec"].get("nodeName") for pod in lab.list(POD, NAMESPACE, labels=f"app={name}"))))


def the_hco(lab):
    version = next(crd.version for crd in lab.crds if crd.kind == "HyperConverged")
    return lab.list(lab.kind_of({"apiVersion": f"hco.kubevirt.io/{version}", "kind": "HyperConverged"}))[0]


def stage(lab, **settings):
    install(lab, ON_INFRA, ON_WORKERS, DEFECTIVE, **settings)
    lab.create(install_plan(PLAN, FIXED))
    return {}


def upgrade(lab):
    lab.patch(kinds.INSTALL_PLAN, PLAN, {"spec": {"approved": True}}, NAMESPACE)
    eventually(
        lambda: INFRA in lab.get(DEPLOYMENT, CERT_MANAGER, NAMESPACE)["spec"]["template"]["spec"]["nodeSelector"]
    )
    settle(lab)
    return f"approved InstallPlan {PLAN}, which upgraded OpenShift Virtualization to {FIXED}."


def on_infra(lab):
    nodes = nodes_of(lab, CERT_MANAGER)
    return bool(nodes) and set(nodes) <= set(INFRA_NODES)


def placements(lab):
    infra_nodes = [name_of(node) for node in lab.list(NODE) if INFRA in labels_of(node)]
    return sides_of(the_hco(lab)), lab.list(kinds.SUBSCRIPTION)[0]["spec"].get("config"), infra_nodes


def _with_a_pod(lab):
    lab.start(Kubelet())
    lab.create(objects.node(WORKER_NODES[0]))
    lab.create(objects.pod("report", WORKER_NODES[0], namespace=NAMESPACE))


INCIDENT = Incident(
    area="placement",
    role="fix_placement",
    story=f"OpenShift Virtualization's infra placement never reaches {CERT_MANAGER}, and every status is healthy.",
    stage=stage,
    findings={("placement-not-propagated", CERT_MANAGER)},
    allow=("evict",),
    state=on_infra,
    repaired=True,
    by_hand=upgrade,
    desired={
        "nodecare_placement": {
            "workloads": {"node_selector": {WORKER: ""}, "tolerations": [{"key": "vms", "operator": "Exists"}]},
            "infra_nodes": WORKER_NODES[:1],
        }
    },
)
SCENARIOS = [
    Scenario("hco_placement", {"infra": {"node_selector": {INFRA: ""}}}, install, placements),
    Scenario(
        "operator_placement", {"node_selector": {INFRA: ""}, "affinity": {"nodeAffinity": {}}}, install, placements
    ),
    Scenario("node_labels", {"name": WORKER_NODES, "labels": {INFRA: ""}}, install, placements),
    Scenario("pod_eviction", {"namespace": NAMESPACE, "name": "report"}, _with_a_pod, lambda lab: len(lab.list(POD))),
]
