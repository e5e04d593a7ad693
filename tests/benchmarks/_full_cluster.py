"""A cluster with 94% of its CPU requested, whose workloads use anti-affinity and spread."""

import random
from collections import Counter

from tests.lab.objects import node, pod
from tests.lab.scheduling import ZONE, container, offering, pod_affinity, spread

CORES, FULL = 16, 0.94
SIZES = {"small pods": [50, 100, 250, 250, 500, 1000], "mixed pods": [100, 250, 250, 500, 500, 1000, 2000]}
_RUNNING = {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}


def full_cluster(count, sizes):
    """Its nodes and pods. Each pod goes to the emptiest node that its rules allow, as the scheduler would put it."""
    dice, zone_of = random.Random(count), {f"node-{number}": f"zone-{number % 3}" for number in range(count)}
    size = offering(cpu=CORES, memory="64Gi", pods=110)
    nodes = [node(name, labels={ZONE: zone}, status=size) for name, zone in zone_of.items()]
    used, pods, number = dict.fromkeys(zone_of, 0), [], 0
    while sum(used.values()) < FULL * CORES * 1000 * count:
        number += 1
        app, rule = f"app-{number}", dice.choice(["none", "apart", "spread"])
        millicores, homes = dice.choice(sizes), []
        for replica in range(dice.randint(2, 12)):
            allowed = [name for name in _allowed(rule, homes, zone_of) if used[name] + millicores <= CORES * 1000]
            if allowed:
                homes.append(min(allowed, key=used.get))
                used[homes[-1]] += millicores
                pods.append(_pod(app, replica, homes[-1], rule, millicores, f"team-{number % 50}"))
    return nodes, pods


def _allowed(rule, homes, zone_of):
    if rule == "apart":
        return [name for name in zone_of if name not in homes]
    if rule == "spread":
        counts = Counter(zone_of[name] for name in homes)
        least = min(counts[zone] for zone in set(zone_of.values()))
        return [name for name, zone in zone_of.items() if counts[zone] == least]
    return zone_of


def _pod(app, replica, home, rule, millicores, namespace):
    rules = {
        "apart": {"affinity": pod_affinity("podAntiAffinity", app)},
        "spread": {"topologySpreadConstraints": [spread(app)]},
    }
    spec = {"containers": [container(cpu=f"{millicores}m", memory="256Mi")], **rules.get(rule, {})}
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": f"{app}-5d8", "uid": app, "controller": True}
    labels, metadata = {"app": app, "pod-template-hash": "5d8"}, {"ownerReferences": [owner]}
    return pod(
        f"{app}-{replica}", home, namespace=namespace, labels=labels, metadata=metadata, spec=spec, status=_RUNNING
    )


def replica_sets(pods):
    first = {one["metadata"]["ownerReferences"][0]["name"]: one for one in pods}
    for name, one in first.items():
        labels, spec = one["metadata"]["labels"], {key: part for key, part in one["spec"].items() if key != "nodeName"}
        yield {
            "apiVersion": "apps/v1",
            "kind": "ReplicaSet",
            "metadata": {"name": name, "namespace": one["metadata"]["namespace"]},
            "spec": {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": spec}},
        }
