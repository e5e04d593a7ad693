"""Builders of what pods ask of the scheduler."""

from .objects import NAMESPACE

HOST, ZONE = "kubernetes.io/hostname", "topology.kubernetes.io/zone"
DRIVER = "disk.example.com"
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"


def container(ports=(), name="main", **amounts):
    """`hugepages` and `gpu` stand for hugepages-1Gi and example.com/gpu."""
    names = {"hugepages": "hugepages-1Gi", "gpu": "example.com/gpu"}
    requests = {names.get(key, key): str(amount) for key, amount in amounts.items()}
    limits = {key: amount for key, amount in requests.items() if key in names.values()}
    return {
        "name": name,
        "image": "example.invalid/app",
        "resources": {"requests": requests, "limits": limits},
        "ports": [{"containerPort": port, "hostPort": port} for port in ports],
    }


def offering(**amounts):
    """The status of a node that has these."""
    names = {"hugepages": "hugepages-1Gi", "gpu": "example.com/gpu"}
    resources = {names.get(key, key): str(amount) for key, amount in amounts.items()}
    return {"capacity": resources, "allocatable": resources}


def pod_affinity(kind, app, key=HOST, **more):
    return {kind: {REQUIRED: [{"topologyKey": key, "labelSelector": {"matchLabels": {"app": app}}, **more}]}}


def spread(app, key=ZONE, skew=1, **more):
    rule = {"maxSkew": skew, "topologyKey": key, "whenUnsatisfiable": "DoNotSchedule"}
    return {**rule, "labelSelector": {"matchLabels": {"app": app}}, **more}


def disk(name, key=None, value=None, mode="ReadWriteOnce"):
    """A bound volume and its claim. With a key, only the nodes with that label reach it."""
    terms = [{"matchExpressions": [{"key": key, "operator": "In", "values": [value]}]}]
    size = {"storage": "1Gi"}
    volume = {
        "apiVersion": "v1",
        "kind": "PersistentVolume",
        "metadata": {"name": name},
        "spec": {
            "accessModes": [mode],
            "capacity": size,
            "csi": {"driver": DRIVER, "volumeHandle": name},
            **({"nodeAffinity": {"required": {"nodeSelectorTerms": terms}}} if key else {}),
        },
    }
    claim = {
        "apiVersion": "v1",
        "kind": "PersistentVolumeClaim",
        "metadata": {"name": name, "namespace": NAMESPACE, "annotations": {"pv.kubernetes.io/bind-completed": "yes"}},
        "spec": {"accessModes": [mode], "resources": {"requests": size}, "volumeName": name},
    }
    return [volume, claim]


def mounting(*claims):
    return [{"name": claim, "persistentVolumeClaim": {"claimName": claim}} for claim in claims]


def attach_limit(node_name, count):
    driver = {"name": DRIVER, "nodeID": node_name, "allocatable": {"count": count}}
    head = {"apiVersion": "storage.k8s.io/v1", "kind": "CSINode"}
    return {**head, "metadata": {"name": node_name}, "spec": {"drivers": [driver]}}
