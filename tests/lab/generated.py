"""Small, crowded clusters from a seed, whose pods use the scheduler's filters and several controllers."""

import random

from .objects import budget, node, workload
from .scheduling import HOST, ZONE, attach_limit, container, disk, mounting, offering, pod_affinity, spread

TAINT = {"key": "dedicated", "value": "batch", "effect": "NoSchedule"}


def cluster(seed):
    """Its objects in the order of creation, its budgets, and how many nodes to drain."""
    dice = random.Random(seed)
    zones = [f"zone-{number}" for number in range(dice.randint(1, 3))]
    nodes = [_node(dice, f"n{number}", zones[number % len(zones)]) for number in range(dice.randint(4, 7))]
    objects = [*nodes, *(attach_limit(one["metadata"]["name"], dice.randint(1, 3)) for one in nodes)]
    budgets = []
    for number in range(dice.randint(3, 7)):
        objects += _workload(dice, f"app{number}", number, zones, len(nodes))
        if dice.random() < 0.2:
            budgets.append(budget(f"app{number}", **dice.choice([{"maxUnavailable": 1}] * 2 + [{"minAvailable": 1}])))
    return objects, budgets, 1 if dice.random() < 0.8 else 2


def _node(dice, name, zone):
    amounts = {"cpu": dice.choice([4, 8, 16, 16]), "memory": dice.choice(["8Gi", "16Gi", "32Gi"])}
    amounts |= {"pods": dice.choice([5, 20, 20]), "hugepages": dice.choice(["0", "4Gi"]), "gpu": dice.choice([0, 2])}
    labels = {ZONE: zone, "disk": dice.choice(["ssd", "ssd", "hdd"])}
    return node(name, labels=labels, spec={"taints": [TAINT] * (dice.random() < 0.15)}, status=offering(**amounts))


def _workload(dice, name, number, zones, node_count):
    amounts = {"cpu": dice.choice(["100m", "500m", 1, 2]), "memory": dice.choice(["256Mi", "1Gi", "2Gi", "4Gi"])}
    spec, ports, objects, replicas = {}, [], [], dice.randint(1, 4)
    other = f"app{dice.randrange(number)}" if number else name
    features = {
        "hugepages": lambda: amounts.update(hugepages=dice.choice(["1Gi", "2Gi"])),
        "device": lambda: amounts.update(gpu=1),
        "init": lambda: spec.update(initContainers=[container(name="init", cpu=3)]),
        "sidecar": lambda: spec.update(initContainers=[{**container(name="side", cpu=1), "restartPolicy": "Always"}]),
        "selector": lambda: spec.update(nodeSelector={"disk": "ssd"}),
        "toleration": lambda: spec.update(tolerations=[{"key": "dedicated", "operator": "Exists"}]),
        "port": lambda: ports.append(dice.choice([8080, 8443])),
        "apart": lambda: spec.update(affinity=pod_affinity("podAntiAffinity", name, dice.choice([HOST, HOST, ZONE]))),
        "avoids": lambda: spec.update(affinity=pod_affinity("podAntiAffinity", other)),
        "follows": lambda: spec.update(affinity=pod_affinity("podAffinity", other, dice.choice([HOST, ZONE]))),
        "spread": lambda: spec.update(topologySpreadConstraints=_spreads(dice, name)),
        "volume": lambda: spec.update(volumes=mounting(name)),
    }
    for feature in dice.sample(sorted(features), dice.choice([0, 1, 1, 2])):
        features[feature]()
    kind = dice.choice(["Deployment"] * 6 + ["StatefulSet"] * 3 + ["Job"])
    if kind == "StatefulSet":
        return _stateful_set(dice, name, replicas, zones, containers=[container(ports, **amounts)], **spec)
    if "volumes" in spec:
        places = [(), (ZONE, dice.choice(zones)), (HOST, f"n{dice.randrange(node_count)}")]
        objects, replicas = disk(name, *dice.choice(places)), 1
    made = workload(kind, name, replicas, containers=[container(ports, **amounts)], **spec)
    return [*objects, _as_a_job(dice, made) if kind == "Job" else made]


def _stateful_set(dice, name, replicas, zones, volumes=None, **spec):
    made, disks = workload("StatefulSet", name, replicas, **spec), []
    policy = dice.choice(["OrderedReady", "Parallel"])
    made["spec"].update(podManagementPolicy=policy, updateStrategy={"type": "OnDelete"})
    if volumes or dice.random() < 0.3:
        disks = [part for n in range(replicas) for part in disk(f"data-{name}-{n}", ZONE, zones[n % len(zones)])]
        claim = {key: disks[1]["spec"][key] for key in ("accessModes", "resources")}
        made["spec"]["volumeClaimTemplates"] = [{"metadata": {"name": "data"}, "spec": claim}]
    return [*disks, made]


def _as_a_job(dice, made):
    ignore = {"action": "Ignore", "onPodConditions": [{"type": "DisruptionTarget"}]}
    fail = {"action": "FailJob", "onExitCodes": {"operator": dice.choice(["In", "NotIn"]), "values": [137, 143]}}
    rules = dice.choice([[], [], [ignore], [fail, ignore], [ignore, fail]])
    template = made["spec"]["template"]
    template["spec"]["restartPolicy"] = "Never"
    spec = {"template": template, "parallelism": 1, "backoffLimit": dice.choice([0, 6, 6])}
    return {
        **made,
        "apiVersion": "batch/v1",
        "spec": {**spec, **({"podFailurePolicy": {"rules": rules}} if rules else {})},
    }


def _spreads(dice, name):
    keys = dice.choice([[ZONE], [ZONE], [HOST], [ZONE, HOST]])
    return [
        spread(name, key, dice.choice([1, 1, 2]), nodeTaintsPolicy=dice.choice(["Honor", "Ignore"])) for key in keys
    ]
