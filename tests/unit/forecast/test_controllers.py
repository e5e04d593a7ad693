"""What StatefulSets, operators and unknown controllers do about an evicted pod. The node to drain is a."""

import pytest

from tests.lab.data import merged
from tests.lab.forecasts import READY, UNREADY, web
from tests.lab.objects import NAMESPACE, budget, node, workload
from tests.lab.scheduling import HOST, attach_limit, container, disk, mounting, offering

NODES = [node(name, status=offering(cpu=4)) for name in "abc"]


def owned(name, on, api_version, kind, owner="db", **more):
    reference = {"apiVersion": api_version, "kind": kind, "name": owner, "uid": owner, "controller": True}
    return web(name, on, owner, metadata={"ownerReferences": [reference]}, **more)


def stateful(*members, revision="old", template=None, **spec):
    """Each member is a node and a state."""
    made = merged(workload("StatefulSet", "db", len(members), **template or {}), {"spec": spec})
    labels = {"controller-revision-hash": "old"}
    pods = [
        owned(f"db-{number}", on, "apps/v1", "StatefulSet", status=state, labels=labels)
        for number, (on, state) in enumerate(members)
    ]
    return [{**made, "status": {"updateRevision": revision}}, *pods]


def selecting(name, labels, **rule):
    return {**budget(name), "spec": {"selector": {"matchLabels": labels}, **rule}}


def postgres(*replicas):
    objects = [selecting("db-primary", {"cnpg.io/cluster": "db", "cnpg.io/instanceRole": "primary"}, minAvailable=1)]
    for on, state in (("a", READY), *zip("bc", replicas)):
        labels = {"cnpg.io/cluster": "db", "cnpg.io/instanceRole": "primary" if on == "a" else "replica"}
        more = {"labels": labels, "status": state, "volumes": mounting(on)}
        objects += [owned(f"db-{on}", on, "postgresql.cnpg.io/v1", "Cluster", **more), *disk(on, HOST, on)]
    return [*objects, attach_limit("a", 9)]


def longhorn(*homes, policy=None):
    def made(kind, name, **more):
        metadata = {"name": name, "namespace": NAMESPACE}
        return {"apiVersion": "longhorn.io/v1beta2", "kind": kind, "metadata": metadata, **more}

    labels, healthy = {"longhorn.io/component": "instance-manager"}, {"volumeName": "pvc-1", "healthyAt": "2026"}
    return [
        owned("manager", "a", "longhorn.io/v1beta2", "InstanceManager", labels=labels),
        selecting("manager", labels, minAvailable=1),
        *(made("Replica", f"replica-{on}", spec={**healthy, "nodeID": on}) for on in homes),
        *([made("Setting", "node-drain-policy", value=policy)] if policy else []),
    ]


LABELS_OF_KAFKA = {"strimzi.io/cluster": "db"}
KAFKA = [
    *(owned(f"kafka-{on}", on, "core.strimzi.io/v1beta2", "StrimziPodSet", labels=LABELS_OF_KAFKA) for on in "abc"),
    selecting("kafka", LABELS_OF_KAFKA, maxUnavailable=0),
]
DRAIN_CLEANER = {
    "apiVersion": "admissionregistration.k8s.io/v1",
    "kind": "ValidatingWebhookConfiguration",
    "metadata": {"name": "strimzi-drain-cleaner"},
    "webhooks": [
        {
            "name": "strimzi-drain-cleaner.strimzi.io",
            "failurePolicy": "Ignore",
            "rules": [{"apiGroups": [""], "operations": ["CREATE"], "resources": ["pods/eviction"]}],
        }
    ],
}
LARGER = {"containers": [container(cpu=9)]}
PARTITION = {"rollingUpdate": {"partition": 1}}
CASES = {
    "behind an unready ordinal": (stateful(("b", UNREADY), ("a", READY)), "outage", "until shop/db-0 is Ready"),
    "before an unready ordinal": (stateful(("a", READY), ("b", UNREADY)), "safe", ""),
    "parallel pods": (stateful(("b", UNREADY), ("a", READY), podManagementPolicy="Parallel"), "safe", ""),
    "a new template": (stateful(("a", READY), revision="new", template=LARGER), "outage", "less than 9 of cpu"),
    "below the partition": (
        stateful(("a", READY), revision="new", template=LARGER, updateStrategy=PARTITION),
        "safe",
        "",
    ),
    "a primary with replicas": (postgres(READY, READY), "safe", ""),
    "a lone primary": (postgres(), "blocked", "no Ready replica"),
    "a primary with a broken replica": (postgres(UNREADY), "blocked", "no Ready replica"),
    "a volume's last replica": (longhorn("a"), "blocked", "last healthy replica of pvc-1"),
    "a volume with two replicas": (longhorn("a", "b"), "safe", ""),
    "a last replica that Longhorn evicts": (longhorn("a", policy="block-for-eviction"), "safe", ""),
    "unread replicas": (longhorn(), "unknown", "could not be read"),
    "Kafka with its Drain Cleaner": ([*KAFKA, DRAIN_CLEANER], "safe", ""),
    "Kafka without it": (KAFKA, "blocked", "Drain Cleaner"),
    "a pipeline's step": ([owned("step", "a", "tekton.dev/v1", "TaskRun", restartPolicy="Never")], "outage", "TaskRun"),
    "an unknown controller": ([owned("game", "a", "agones.dev/v1", "GameServer")], "unknown", "GameServer"),
    "a known kind in another group": ([owned("db-0", "a", "apps.kruise.io/v1", "StatefulSet")], "unknown", "not known"),
}


@pytest.mark.parametrize(("objects", "verdict", "said"), CASES.values(), ids=CASES)
def test_the_verdict_and_its_reason(forecast, objects, verdict, said):
    (found,) = forecast(*NODES, *objects)["nodes"]
    assert found["verdict"] == verdict and said in found["reason"], found["reason"]
