"""The resources that the lab and its stand-ins use. The lab takes the product's kinds as well."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    kind: str
    plural: str
    group: str = ""
    versions: tuple = ("v1",)
    namespaced: bool = False


NAMESPACE = Kind("Namespace", "namespaces")
NODE = Kind("Node", "nodes")
POD = Kind("Pod", "pods", namespaced=True)
EVENT = Kind("Event", "events", namespaced=True)
CONFIG_MAP = Kind("ConfigMap", "configmaps", namespaced=True)
DEPLOYMENT = Kind("Deployment", "deployments", "apps", namespaced=True)
DAEMON_SET = Kind("DaemonSet", "daemonsets", "apps", namespaced=True)
DISRUPTION_BUDGET = Kind("PodDisruptionBudget", "poddisruptionbudgets", "policy", namespaced=True)
CRD = Kind("CustomResourceDefinition", "customresourcedefinitions", "apiextensions.k8s.io")

MACHINE = Kind("Machine", "machines", "machine.openshift.io", ("v1beta1",), True)
MACHINE_SET = Kind("MachineSet", "machinesets", "machine.openshift.io", ("v1beta1",), True)
MACHINE_AUTOSCALER = Kind("MachineAutoscaler", "machineautoscalers", "autoscaling.openshift.io", ("v1beta1",), True)
CLUSTER_AUTOSCALER = Kind("ClusterAutoscaler", "clusterautoscalers", "autoscaling.openshift.io")

SUBSCRIPTION = Kind("Subscription", "subscriptions", "operators.coreos.com", ("v1alpha1",), True)
INSTALL_PLAN = Kind("InstallPlan", "installplans", "operators.coreos.com", ("v1alpha1",), True)

HPA = Kind("HorizontalPodAutoscaler", "horizontalpodautoscalers", "autoscaling", ("v2",), True)
LEASE = Kind("Lease", "leases", "coordination.k8s.io", namespaced=True)
