"""What maintain costs for each node, with no tasks and no settling, against a serial play of k8s_drain."""

import sys

from tests.lab.draining import deploy_on
from tests.lab.lab import Lab
from tests.lab.objects import node
from tests.lab.scheduling import HOST, REQUIRED
from tests.lab.standins.kubelet import Kubelet

from . import faster
from ._peers import kubernetes_core, timed

NODES, PODS = ("w1", "w2", "w3", "w4"), 100
HOSTS = {name: {"ansible_connection": "local", "ansible_python_interpreter": sys.executable} for name in NODES}


def stage(lab):
    """The moved pods can go only to a spare node, so that each drain is of the same size for both tools."""
    lab.reset()
    lab.start(Kubelet(stop_seconds=1))
    for name in (*NODES, "spare"):
        lab.create(node(name))
    for name in NODES:
        own = {"matchExpressions": [{"key": HOST, "operator": "In", "values": [name, "spare"]}]}
        deploy_on(
            lab, name, f"app-{name}", PODS, affinity_to={"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [own]}}}
        )


def ours(lab):
    variables = {"nodecare_campaign": "bench", "nodecare_nodes": list(NODES), "nodecare_settle": 0}
    variables["nodecare_override"] = "no-work,wrong-machine"
    lab.playbook("maintain", hosts=HOSTS, variables=variables)


def by_hand(lab):
    name = {"name": "{{ inventory_hostname }}"}
    drain = {**name, "delete_options": {"ignore_daemonsets": True, "wait_timeout": 200}}
    tasks = [{"kubernetes.core.k8s_drain": options} for options in (drain, {**name, "state": "uncordon"})]
    play = {"hosts": "all", "serial": 1, "gather_facts": False, "tasks": tasks}
    lab.playbook([play], hosts=HOSTS, environment=kubernetes_core())


def seconds_a_node(lab, tool):
    stage(lab)
    return timed(lambda: tool(lab))[0] / len(NODES)


def measure():
    kubernetes_core()
    # Unthrottled, since maintain waits for the replacements, which stock limits start at 20 a second.
    with Lab() as lab:
        yield faster(
            f"a node with {PODS} pods", seconds_a_node(lab, ours), "k8s_drain", seconds_a_node(lab, by_hand), 2
        )
