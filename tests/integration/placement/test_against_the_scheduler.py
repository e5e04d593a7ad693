"""Our node matching against the real scheduler's, for every generated pod on every generated node."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._domain.scheduling.constraints import REQUIRED, fits
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import POD
from ansible_collections.nodecare.core.plugins.module_utils._kube.nodes import Node
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import condition, name_of

from tests.lab import objects
from tests.lab.processes import eventually

NODES = [f"n{number}" for number in range(5)]
KEYS, VALUES = ["zone", "rack", "example.com/tier"], ["", "a", "3", "10", "007"]
EFFECTS = ["NoSchedule", "NoExecute", "PreferNoSchedule"]


def some(rng, choices, most):
    return rng.sample(choices, rng.randint(0, most))


def random_node(rng, name):
    taints = [
        {"key": key, "value": rng.choice(VALUES[:2]), "effect": rng.choice(EFFECTS)} for key in some(rng, KEYS, 2)
    ]
    labels = {key: rng.choice(VALUES) for key in KEYS if rng.random() < 0.8}
    return objects.node(name, labels=labels, spec={"taints": taints, "unschedulable": rng.random() < 0.15})


def random_requirement(rng):
    operator = rng.choice(["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"])
    count = {"In": rng.randint(1, 3), "NotIn": rng.randint(1, 3), "Gt": 1, "Lt": 1}.get(operator, 0)
    return {"key": rng.choice(KEYS), "operator": operator, "values": rng.sample(VALUES, count)}


def random_term(rng):
    term = {"matchExpressions": [random_requirement(rng) for _ in range(rng.choice([0, 1, 1, 1, 2]))]}
    if rng.random() < 0.2:
        field = {"key": "metadata.name", "operator": rng.choice(["In", "NotIn"]), "values": [rng.choice(NODES)]}
        term["matchFields"] = [field]
    return term


def random_toleration(rng):
    key = rng.choice([*KEYS, *KEYS, "", "node.kubernetes.io/unschedulable"])
    operator = rng.choice(["Exists", "Exists", "Equal", ""]) if key else "Exists"
    value = "" if operator == "Exists" else rng.choice(VALUES[:2])
    return {"key": key, "operator": operator, "value": value, "effect": rng.choice(["", "", *EFFECTS])}


def random_spec(rng):
    spec = {"tolerations": [random_toleration(rng) for _ in range(rng.randint(0, 5))], "nodeSelector": {}}
    if rng.random() < 0.25:
        spec["nodeSelector"][rng.choice(KEYS)] = rng.choice(VALUES)
    if rng.random() < 0.7:
        terms = [random_term(rng) for _ in range(rng.randint(1, 3))]
        spec["affinity"] = {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": terms}}}
    return spec


def wait_until_the_scheduler_knows(lab, node_name):
    """Until then, it would call a pod for that node unschedulable."""
    spec = {"nodeSelector": {"kubernetes.io/hostname": node_name}, "tolerations": [{"operator": "Exists"}]}
    lab.create(objects.pod("probe", spec=spec))
    eventually(lambda: lab.get(POD, "probe", objects.NAMESPACE)["spec"].get("nodeName"), what="the scheduler")
    lab.delete(POD, "probe", objects.NAMESPACE)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_node_matching_agrees_with_the_real_scheduler(lab, seed):
    rng = random.Random(seed)
    nodes = [Node(lab.create(random_node(rng, name))) for name in NODES]
    wait_until_the_scheduler_knows(lab, NODES[-1])
    pods, ours = [], {}
    for number in range(30):
        spec = random_spec(rng)
        for node in nodes:
            # Pinning a copy to each node shows the scheduler's verdict on all of them, not only its choice.
            pinned = {**spec, "nodeSelector": {**spec["nodeSelector"], "kubernetes.io/hostname": node.name}}
            pods.append(objects.pod(f"p{number}-{node.name}", spec=pinned))
            ours[name_of(pods[-1])] = fits(spec, node)
    with ThreadPoolExecutor(4) as senders:
        list(senders.map(lab.create, pods))

    def verdicts():
        judged = {name_of(pod): condition(pod, "PodScheduled").get("status") for pod in lab.list(POD)}
        return all(judged.values()) and {name: status == "True" for name, status in judged.items()}

    assert eventually(verdicts, 120, "a verdict on every pod") == ours
    assert 0.1 < sum(ours.values()) / len(ours) < 0.9
