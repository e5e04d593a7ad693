"""The objects of the Machine API, of Cluster API and of the autoscaler's operator."""

from __future__ import annotations

from ...._kube.kinds import Kind
from ...._kube.trim import metadata
from ...._model.findings import Subject

NAMESPACE = "openshift-machine-api"
COPIES_NAMESPACE = "openshift-cluster-api"  # Where OpenShift keeps the Cluster API copy of each MachineSet.
MACHINE_API = "machine.openshift.io"
CLUSTER_API = "cluster.x-k8s.io"
DEFAULT = "default"  # The only name of a ClusterAutoscaler that the operator uses.
DEPLOYMENT_NAME = "cluster-autoscaler-default"
OPERATOR_NAME = "cluster-autoscaler-operator"

_CLUSTER_API_VERSIONS = ("v1beta2", "v1beta1", "v1alpha4", "v1alpha3")
_MACHINE = {
    "metadata": metadata(annotations={}),
    "spec": {"providerID": True},
    "status": dict.fromkeys(("phase", "nodeRef", "errorMessage", "failureMessage", "deprecated"), True),
}

MACHINE_SET = Kind("MachineSet", "machinesets", MACHINE_API, ("v1beta1",), namespaced=True)
MACHINE = Kind("Machine", "machines", MACHINE_API, ("v1beta1",), namespaced=True, keep=_MACHINE)
MACHINE_AUTOSCALER = Kind(
    "MachineAutoscaler", "machineautoscalers", "autoscaling.openshift.io", ("v1beta1",), namespaced=True
)
CLUSTER_AUTOSCALER = Kind("ClusterAutoscaler", "clusterautoscalers", "autoscaling.openshift.io")

CAPI_DEPLOYMENT = Kind("MachineDeployment", "machinedeployments", CLUSTER_API, _CLUSTER_API_VERSIONS, namespaced=True)
CAPI_SET = Kind("MachineSet", "machinesets", CLUSTER_API, _CLUSTER_API_VERSIONS, namespaced=True)
CAPI_MACHINE = Kind("Machine", "machines", CLUSTER_API, _CLUSTER_API_VERSIONS, namespaced=True, keep=_MACHINE)


def machine_template(kind: str) -> Kind:
    """A provider's template, whose status may give the capacity of a machine."""
    versions = ("v1beta3", *_CLUSTER_API_VERSIONS, "v1alpha7", "v1alpha1")
    keep = {"metadata": metadata(annotations={}), "status": True}
    return Kind(kind, f"{kind.lower()}s", f"infrastructure.{CLUSTER_API}", versions, namespaced=True, keep=keep)


# A dump is read once, before it is known which provider it has.
KNOWN_TEMPLATES = tuple(
    machine_template(f"{provider}MachineTemplate")
    for provider in ("AWS", "Azure", "Docker", "GCP", "HCloud", "Kubevirt", "Metal3", "Nutanix", "OpenStack", "VSphere")
)

SETTINGS_SUBJECT = Subject(CLUSTER_AUTOSCALER.kind, DEFAULT)
DEPLOYMENT_SUBJECT = Subject("Deployment", DEPLOYMENT_NAME, NAMESPACE)
