"""A large healthy cluster, with objects about as bulky as real ones."""

from tests.lab.objects import node, pod

PODS_PER_NODE = 30
_READY = ("PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled")


def fleet_node(number):
    images = [{"names": [f"example.invalid/app-{n}@sha256:{n:064x}"], "sizeBytes": 10**8} for n in range(25)]
    labels = {"topology.kubernetes.io/zone": f"zone-{number % 3}"}
    return node(f"node-{number}", labels=labels, config="rendered-worker-1", status={"images": images})


def fleet_pod(number):
    app, moment = f"app-{number % 300}", f"2026-01-05T{number // 3600 % 24:02}:{number // 60 % 60:02}:{number % 60:02}Z"
    container = {
        "name": "main",
        "image": f"example.invalid/{app}:1",
        "env": [{"name": f"SETTING_{n}", "value": f"value-{n}"} for n in range(6)],
        "resources": {"requests": {"cpu": "100m", "memory": "128Mi"}},
        "volumeMounts": [{"name": "config", "mountPath": "/etc/app"}],
    }
    running = {
        "name": "main",
        "ready": True,
        "restartCount": 0,
        "image": container["image"],
        "imageID": f"{number:064x}",
    }
    return pod(
        f"{app}-{number}",
        f"node-{number // PODS_PER_NODE}",
        namespace=f"team-{number % 50}",
        labels={"app": app},
        metadata={"uid": f"{number:032x}", "creationTimestamp": moment},
        spec={"containers": [container], "volumes": [{"name": "config", "configMap": {"name": app}}]},
        status={
            "phase": "Running",
            "startTime": moment,
            "conditions": [{"type": name, "status": "True", "lastTransitionTime": moment} for name in _READY],
            "containerStatuses": [{**running, "state": {"running": {"startedAt": moment}}}],
        },
    )
