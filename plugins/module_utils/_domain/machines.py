"""Machines, of OpenShift's Machine API and of Cluster API."""

from __future__ import annotations

from .._kube.kinds import Kind
from .._kube.trim import metadata
from .._model.data import Json, dig
from .observation import Cluster, listing

NAMESPACE = "openshift-machine-api"
MACHINE_API = "machine.openshift.io"
CLUSTER_API = "cluster.x-k8s.io"
CLUSTER_API_VERSIONS = ("v1beta2", "v1beta1", "v1alpha4", "v1alpha3")

_STATUS = ("phase", "nodeRef", "errorMessage", "failureMessage", "deprecated", "conditions", "addresses")
_MACHINE = {
    "metadata": metadata(
        annotations={"metal3.io/BareMetalHost": True, "cluster.x-k8s.io/paused": True}, finalizers=True
    ),
    "spec": {"providerID": True, "lifecycleHooks": True, "infrastructureRef": {"kind": True, "name": True}},
    "status": {**dict.fromkeys(_STATUS, True), "providerStatus": {"conditions": True, "instanceState": True}},
}

MACHINE_SET = Kind("MachineSet", "machinesets", MACHINE_API, ("v1beta1",), namespaced=True)
MACHINE = Kind("Machine", "machines", MACHINE_API, ("v1beta1",), namespaced=True, keep=_MACHINE)
CAPI_SET = Kind("MachineSet", "machinesets", CLUSTER_API, CLUSTER_API_VERSIONS, namespaced=True)
CAPI_MACHINE = Kind("Machine", "machines", CLUSTER_API, CLUSTER_API_VERSIONS, namespaced=True, keep=_MACHINE)
HEALTH_CHECK = Kind("MachineHealthCheck", "machinehealthchecks", MACHINE_API, ("v1beta1",), namespaced=True)
CAPI_HEALTH_CHECK = Kind("MachineHealthCheck", "machinehealthchecks", CLUSTER_API, CLUSTER_API_VERSIONS, True)

MACHINES = listing(MACHINE, NAMESPACE)
MACHINE_SETS = listing(MACHINE_SET, NAMESPACE)
CAPI_MACHINES = listing(CAPI_MACHINE)
CAPI_SETS = listing(CAPI_SET)


def all_machines(cluster: Cluster) -> list[Json]:
    """Of both APIs, as far as they can be read."""
    return [*(cluster.optional(MACHINES) or ()), *(cluster.optional(CAPI_MACHINES) or ())]


def node_of(machine: Json) -> str:
    return str(dig(machine, "status", "nodeRef", "name", default=""))


def error_of(machine: Json) -> str:
    paths = (("errorMessage",), ("failureMessage",), ("deprecated", "v1beta1", "failureMessage"))
    return " ".join(str(next(filter(None, (dig(machine, "status", *path) for path in paths)), "")).split())
