"""Builders of the Machine API's and the autoscaler's objects."""

from .data import merged
from .objects import node

NAMESPACE = "openshift-machine-api"
API = "machine.openshift.io/v1beta1"
MIN, MAX = (f"machine.openshift.io/cluster-api-autoscaler-node-group-{end}-size" for end in ("min", "max"))
OWNER = "autoscaling.openshift.io/machineautoscaler"
CPU, MEMORY = "machine.openshift.io/vCPU", "machine.openshift.io/memoryMb"
SET_LABEL = "machine.openshift.io/cluster-api-machineset"
ROLE_LABEL = "machine.openshift.io/cluster-api-machine-role"
SIZE = {"cpu": "4", "memory": "16Gi", "pods": "250"}


def machine_set(name, replicas, *, count=None, annotations=None, **patch):
    """`count` is what its status says, by default the replicas."""
    spec = {
        "selector": {"matchLabels": {SET_LABEL: name}},
        "template": {"metadata": {"labels": {SET_LABEL: name, ROLE_LABEL: "worker"}}, "spec": {"providerSpec": {}}},
    }
    base = {
        "apiVersion": API,
        "kind": "MachineSet",
        "metadata": {"name": name, "namespace": NAMESPACE, "annotations": annotations or {}},
        "spec": merged(spec, {"replicas": replicas}),
        "status": {"replicas": replicas if count is None else count},
    }
    return merged(base, patch)


def machine(set_name, number, **patch):
    name = f"{set_name}-{number}"
    owner = {"apiVersion": API, "kind": "MachineSet", "name": set_name, "uid": f"uid-{set_name}", "controller": True}
    base = {
        "apiVersion": API,
        "kind": "Machine",
        "metadata": {"name": name, "namespace": NAMESPACE, "labels": {SET_LABEL: set_name}, "ownerReferences": [owner]},
        "spec": {"providerID": f"lab:///{name}"},
        "status": {"phase": "Running", "nodeRef": {"kind": "Node", "name": name}},
    }
    return merged(base, patch)


def node_of(set_name, number, **patch):
    name = f"{set_name}-{number}"
    return merged(
        node(name, spec={"providerID": f"lab:///{name}"}, status={"capacity": SIZE, "allocatable": SIZE}), patch
    )


def machine_autoscaler(name, target, least, most, **patch):
    reference = {"apiVersion": API, "kind": "MachineSet", "name": target}
    base = {
        "apiVersion": "autoscaling.openshift.io/v1beta1",
        "kind": "MachineAutoscaler",
        "metadata": {"name": name, "namespace": NAMESPACE},
        "spec": {"minReplicas": least, "maxReplicas": most, "scaleTargetRef": reference},
    }
    return merged(base, patch)


def cluster_autoscaler(name="default", **spec):
    return {
        "apiVersion": "autoscaling.openshift.io/v1",
        "kind": "ClusterAutoscaler",
        "metadata": {"name": name},
        "spec": spec,
    }


def owned_by(autoscaler, least, most):
    """The annotations that the operator writes."""
    return {MIN: str(least), MAX: str(most), OWNER: f"{NAMESPACE}/{autoscaler}"}


def application(respect=True, **rule):
    """The Argo CD Application "machines". With a rule, it ignores that much of every MachineSet."""
    spec = {
        "ignoreDifferences": [{"group": "machine.openshift.io", "kind": "MachineSet", **rule}] if rule else [],
        "syncPolicy": {"syncOptions": ["RespectIgnoreDifferences=true"] if respect else []},
    }
    metadata = {"name": "machines", "namespace": "argocd"}
    return {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": metadata, "spec": spec}
