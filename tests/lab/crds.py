"""Short CRDs that accept any field. NODECARE_LAB_CRDS names a folder of the real ones, which then take their place."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

REAL_FOLDER = os.environ.get("NODECARE_LAB_CRDS")
_ANYTHING = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}


@dataclass(frozen=True)
class Crd:
    kind: str
    group: str
    version: str = "v1"
    namespaced: bool = False
    real_file: str = ""  # By default the kind in lower case, with .yaml.
    status: bool = True
    plural: str = ""
    spec_schema: str = ""  # YAML for those properties of the spec whose defaults or types matter to a test.

    @property
    def name(self):
        return f"{self.plural or self.kind.lower() + 's'}.{self.group}"

    def manifest(self):
        real = REAL_FOLDER and Path(REAL_FOLDER) / (self.real_file or f"{self.kind.lower()}.yaml")
        return _one_version_of(real, self.version) if real and real.exists() else self._short()

    def _short(self):
        spec = {**_ANYTHING, "properties": yaml.safe_load(self.spec_schema) or {}}
        version = {
            "name": self.version,
            "served": True,
            "storage": True,
            "schema": {"openAPIV3Schema": {**_ANYTHING, "properties": {"spec": spec}}},
            "subresources": {"status": {}} if self.status else {},
        }
        return {
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": self.name, "annotations": {"api-approved.kubernetes.io": "unapproved, a test's own"}},
            "spec": {
                "group": self.group,
                "scope": "Namespaced" if self.namespaced else "Cluster",
                "names": {"kind": self.kind, "plural": self.name.split(".")[0]},
                "versions": [version],
            },
        }


@cache
def _one_version_of(path, version):
    """Other versions would need the operator's conversion webhook."""
    crd = yaml.load(path.read_bytes(), yaml.CSafeLoader)
    crd["spec"].pop("conversion", None)
    crd["spec"]["versions"] = [
        {**entry, "storage": True} for entry in crd["spec"]["versions"] if entry["name"] == version
    ]
    return crd


MACHINE_CONFIG = Crd("MachineConfig", "machineconfiguration.openshift.io", status=False)
MACHINE_CONFIG_POOL = Crd("MachineConfigPool", "machineconfiguration.openshift.io")
KUBELET_CONFIG = Crd("KubeletConfig", "machineconfiguration.openshift.io")
CONTAINER_RUNTIME_CONFIG = Crd("ContainerRuntimeConfig", "machineconfiguration.openshift.io")
PERFORMANCE_PROFILE = Crd("PerformanceProfile", "performance.openshift.io", "v2")
NODE_TOPOLOGY = Crd("NodeResourceTopology", "topology.node.k8s.io", "v1alpha2", plural="noderesourcetopologies")
CLUSTER_VERSION = Crd("ClusterVersion", "config.openshift.io")
INFRASTRUCTURE = Crd("Infrastructure", "config.openshift.io")
KUBEVIRT = Crd("KubeVirt", "kubevirt.io", namespaced=True)
VIRTUAL_MACHINE_INSTANCE = Crd("VirtualMachineInstance", "kubevirt.io", namespaced=True, status=False)
MACHINE = Crd("Machine", "machine.openshift.io", "v1beta1", namespaced=True)
MACHINE_SET = Crd(
    "MachineSet",
    "machine.openshift.io",
    "v1beta1",
    namespaced=True,
    spec_schema="replicas: {type: integer, default: 1}",
)
MACHINE_SET_4_5 = Crd("MachineSet", "machine.openshift.io", "v1beta1", namespaced=True, real_file="machineset-4.5.yaml")
MACHINE_AUTOSCALER = Crd("MachineAutoscaler", "autoscaling.openshift.io", "v1beta1", namespaced=True)
CLUSTER_AUTOSCALER = Crd("ClusterAutoscaler", "autoscaling.openshift.io")
APPLICATION = Crd("Application", "argoproj.io", "v1alpha1", namespaced=True)
HYPERCONVERGED = Crd("HyperConverged", "hco.kubevirt.io", namespaced=True)
HYPERCONVERGED_1_17 = Crd("HyperConverged", "hco.kubevirt.io", "v1beta1", True, "hyperconverged-1.17.yaml")
CDI = Crd("CDI", "cdi.kubevirt.io", "v1beta1")
NETWORK_ADDONS_CONFIG = Crd("NetworkAddonsConfig", "networkaddonsoperator.network.kubevirt.io")
SSP = Crd("SSP", "ssp.kubevirt.io", "v1beta2", namespaced=True)
SUBSCRIPTION = Crd("Subscription", "operators.coreos.com", "v1alpha1", namespaced=True)
INSTALL_PLAN = Crd("InstallPlan", "operators.coreos.com", "v1alpha1", namespaced=True)
NODE_HEALTH_CHECK = Crd("NodeHealthCheck", "remediation.medik8s.io", "v1alpha1")
SCALED_OBJECT = Crd("ScaledObject", "keda.sh", "v1alpha1", namespaced=True)
MACHINE_HEALTH_CHECK = Crd("MachineHealthCheck", "machine.openshift.io", "v1beta1", namespaced=True)
