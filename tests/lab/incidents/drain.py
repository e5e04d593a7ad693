"""The Machine Config Operator is draining a node that something else has uncordoned."""

from ansible_collections.nodecare.core.plugins.module_utils._domain.cordons.record import cordon_record
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import DEPLOYMENT, LEASE, NODE
from ansible_collections.nodecare.core.plugins.module_utils._kube.nodes import Node

from .. import crds
from ..draining import NEW, OLD, add_budget, cordon, deploy_on, in_update, pods_on, timed_out
from ..objects import NAMESPACE, PROBED, node, pod, pool
from ..processes import eventually
from ..standins.kubelet import Kubelet
from ..standins.lows import Lows
from . import Incident, Scenario

NODES = ("worker-1", "worker-2", "worker-3", "worker-4")


def stage(lab):
    lab.install(crds.MACHINE_CONFIG_POOL)
    lab.start(Kubelet())
    lab.create(pool("shop", NEW, spec={"maxUnavailable": 2}))
    for name in NODES:
        lab.create(node(name, roles=("worker", "shop"), config=OLD))
    for number in range(3):
        lab.create(pod(f"web-{number}", "worker-1"))
        lab.create(pod(f"build-{number}", "worker-3"))
    lab.patch(NODE, "worker-3", in_update("draining", **timed_out("worker-3")), manager="machine-config-daemon")
    cordon(lab, "worker-4")
    return {}


def cordons(lab):
    """Whose cordon each node has."""
    nodes = [Node(lab.get(NODE, name)) for name in NODES]
    return {one.name: getattr(cordon_record(one), "owner", "someone else") for one in nodes if one.cordoned}


def cordons_and_pods(lab):
    return cordons(lab), pods_on(lab, "worker-1")


def _with_a_budget(lab):
    stage(lab)
    deploy_on(lab, "worker-1", "cart", 2)
    add_budget(lab, "cart", maxUnavailable=1)


def _with_a_single_replica(lab):
    stage(lab)
    deploy_on(lab, "worker-1", "till", 1, containers=PROBED)
    add_budget(lab, "till", minAvailable=1)
    lab.start(Lows("till"))


def _the_single_replica(lab):
    """With the fewest Ready pods that it ever had."""
    till = lab.get(DEPLOYMENT, "till", NAMESPACE)
    eventually(lambda: lab.start(Lows("till")).fewest_ready is not None)
    protected = "nodecare.core/protection" in lab.get(NODE, "worker-1")["metadata"]["annotations"]
    counts = till["spec"]["replicas"], till["metadata"].get("labels"), lab.start(Lows("till")).fewest_ready
    assert counts[2] == 1, "it was at zero Ready pods"
    return counts, protected, *cordons_and_pods(lab)


def _lease_holders(lab):
    return [lease["spec"]["holderIdentity"] for lease in lab.list(LEASE, "default")]


def _with_our_cordon(lab):
    stage(lab)
    lab.run("node_cordon", name="worker-1")


INCIDENT = Incident(
    area="drain",
    role="fix_drains",
    story="The Machine Config Operator has been draining worker-3 for days, and something has uncordoned it.",
    stage=stage,
    findings={("drain-uncordoned", "worker-3")},
    allow=(),
    state=cordons,
    repaired={"worker-3": "machine-config-operator", "worker-4": "someone else"},
)
SCENARIOS = [
    Scenario("cordon_guard", {}, stage, cordons),
    Scenario("node_cordon", {"name": ["worker-1", "worker-2"], "reason": "firmware"}, stage, cordons),
    Scenario("node_cordon", {"name": list(NODES), "state": "uncordoned", "owner": "*"}, _with_our_cordon, cordons),
    Scenario(
        "node_drain", {"name": "worker-1", "max_unavailable": "3", "holder": "lab"}, _with_a_budget, cordons_and_pods
    ),
    Scenario(
        "node_drain", {"name": "worker-1", "surge": True, "protect": True}, _with_a_single_replica, _the_single_replica
    ),
    Scenario("node_lease", {"name": "worker-1", "max_unavailable": "3", "holder": "lab"}, stage, _lease_holders),
]
