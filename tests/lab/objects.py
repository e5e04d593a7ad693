"""Builders of everyday objects."""

from .data import merged

MCO = "machineconfiguration.openshift.io/"
NAMESPACE = "shop"


def node(name, *, roles=("worker",), labels=None, ready="True", config=None, **patch):
    """With `config`, a node that the Machine Config Operator has brought to that rendered config."""
    resources = {"cpu": "64", "memory": "256Gi", "pods": "500"}
    role_labels = {f"node-role.kubernetes.io/{role}": "" for role in roles}
    base = {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {
            "name": name,
            "labels": {"kubernetes.io/hostname": name, "kubernetes.io/os": "linux", **role_labels, **(labels or {})},
            "annotations": settled_on(config) if config else {},
        },
        "spec": {},
        "status": {
            "capacity": resources,
            "allocatable": resources,
            "conditions": [{"type": "Ready", "status": ready, "lastTransitionTime": "2026-01-05T08:00:00Z"}],
            "nodeInfo": {"kubeletVersion": "v1.34.3", "kernelVersion": "5.14.0-570.el9.x86_64"},
        },
    }
    return merged(base, patch)


def settled_on(config):
    values = {"currentConfig": config, "desiredConfig": config, "state": "Done"}
    values.update(desiredDrain=f"uncordon-{config}", lastAppliedDrain=f"uncordon-{config}")
    return {MCO + name: value for name, value in values.items()}


def pool(name="worker", config=None, **patch):
    config = config or f"rendered-{name}-1"
    roles = [name] if name in ("master", "worker") else ["worker", name]
    base = {
        "apiVersion": f"{MCO}v1",
        "kind": "MachineConfigPool",
        "metadata": {"name": name, "labels": {f"pools.operator.{MCO}{name}": ""}},
        "spec": {
            "nodeSelector": {"matchLabels": {f"node-role.kubernetes.io/{name}": ""}},
            "machineConfigSelector": {"matchExpressions": [{"key": f"{MCO}role", "operator": "In", "values": roles}]},
            "configuration": {"name": config},
        },
        "status": {"configuration": {"name": config}},
    }
    return merged(base, patch)


PROBED = [{"name": "main", "image": "example.invalid/app", "readinessProbe": {"tcpSocket": {"port": 80}}}]


def pod_spec(**more):
    return {"containers": [{"name": "main", "image": "example.invalid/app"}], **more}


def pod(name, node_name=None, *, namespace=NAMESPACE, labels=None, owner="Job", **patch):
    """Its owner is only a reference, to a kind whose controller the lab does not run."""
    api_version = {"Job": "batch/v1"}.get(owner, "apps/v1")
    owners = [{"apiVersion": api_version, "kind": owner, "name": "owner", "uid": "owner-uid", "controller": True}]
    base = {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "name": name,
            "namespace": namespace,
            "labels": labels or {},
            "ownerReferences": owners if owner else [],
        },
        "spec": pod_spec(**({"nodeName": node_name} if node_name else {})),
    }
    return merged(base, patch)


def workload(kind, name, replicas=None, *, namespace=NAMESPACE, **spec):
    """A Deployment, StatefulSet or DaemonSet whose pods carry app=NAME. `spec` adds to the pods' spec."""
    template = {"metadata": {"labels": {"app": name}}, "spec": pod_spec(**spec)}
    count = {} if replicas is None else {"replicas": replicas}
    return {
        "apiVersion": "apps/v1",
        "kind": kind,
        "metadata": {"name": name, "namespace": namespace},
        "spec": {**count, "selector": {"matchLabels": {"app": name}}, "template": template},
    }


def budget(name, app=None, *, namespace=NAMESPACE, **spec):
    return {
        "apiVersion": "policy/v1",
        "kind": "PodDisruptionBudget",
        "metadata": {"name": name, "namespace": namespace},
        "spec": {"selector": {"matchLabels": {"app": app or name}}, **spec},
    }
