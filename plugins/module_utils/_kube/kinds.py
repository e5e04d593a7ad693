"""The kinds of object that several areas read, each with the fields that are kept of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .._model.data import Json
from .trim import Trim, metadata, shared, trimmer, with_field

ANY_GROUP = "*"  # For a kind that a user names without its group.


@dataclass(frozen=True)
class Kind:
    kind: str
    plural: str
    group: str = ""
    versions: tuple[str, ...] = ("v1",)  # In order of preference; the first that the cluster serves is used.
    namespaced: bool = False
    keep: Any = field(default=True, compare=False)  # A shape, as in trim.py.
    variant: str = ""  # Tells apart what site rules keep of a kind from what the areas keep.
    only_context: bool = field(default=False, compare=False)  # A dump of nothing else has nothing to diagnose.
    further_paths: list[Sequence[str]] = field(default_factory=list, compare=False, init=False, repr=False)

    def api_version(self, version: str | None = None) -> str:
        version = version or self.versions[0]
        return f"{self.group}/{version}" if self.group else version

    @property
    def resource(self) -> str:
        return f"{self.plural}.{self.group}" if self.group else self.plural

    @cached_property
    def _trim(self) -> Trim:
        return trimmer(self.keep)

    def also_keep(self, path: Sequence[str]) -> None:
        self.further_paths.append(path)

    def trimmed(self, obj: Json, api_version: str) -> Json:
        kept: Json = self._trim(obj)
        for path in self.further_paths:
            kept = with_field(kept, obj, path)
        # The items of a list from the API carry neither.
        kept["kind"], kept["apiVersion"] = self.kind, api_version
        return kept


def _cordon_and_drain_owners(entries: Any) -> Any:
    """Of a Node's managedFields, only who set the cordon, who picked it for an update and who asked for a drain."""
    requests = {f"f:machineconfiguration.openshift.io/{name}": True for name in ("desiredConfig", "desiredDrain")}
    owned = trimmer(
        {
            "manager": True,
            "time": True,
            "fieldsV1": {"f:spec": {"f:unschedulable": True}, "f:metadata": {"f:annotations": requests}},
        }
    )
    return owned(entries)


def _pod_annotations(annotations: Any) -> Any:
    wanted = (
        "batch.kubernetes.io/",
        "kubernetes.io/config.",
        "cluster-autoscaler.kubernetes.io/",
        "karpenter.sh/",
        "kubevirt.io/",
        "nodecare.core/",
    )
    if not isinstance(annotations, dict):
        return annotations
    return {key: value for key, value in annotations.items() if key.startswith(wanted)}


def _volume_sources(volumes: Any) -> Any:
    """Each volume's name and type. The details are kept only where they name another object or a medium."""
    detailed = ("name", "persistentVolumeClaim", "configMap", "secret", "csi", "nfs", "emptyDir")
    return [{key: value if key in detailed else {} for key, value in volume.items()} for volume in volumes or []]


def _host_ports(ports: Any) -> Any:
    return [port for port in ports or [] if port.get("hostPort")]


DEBUG_POD_LABEL = "nodecare.core/debug-pod"
ALLOW, DENY = "nodecare.core/allow", "nodecare.core/deny"  # The annotations with a workload owner's consents.

_CONDITION = {"type": True, "status": True, "reason": True, "message": True, "lastTransitionTime": True}
_CONTAINER = {"name": True, "resources": True, "restartPolicy": True, "ports": _host_ports}
_CONTAINER_STATUS = {
    "name": True,
    "ready": True,
    "restartCount": True,
    "resources": {"requests": True},
    "state": {"waiting": True, "terminated": {"exitCode": True}},
    "lastState": {"terminated": {"reason": True, "exitCode": True, "message": True}},
}

NODE = Kind(
    "Node",
    "nodes",
    keep={
        "metadata": metadata(managedFields=shared(_cordon_and_drain_owners), finalizers=True),
        "spec": True,
        "status": {
            "addresses": True,
            "allocatable": shared(),
            "capacity": shared(),
            "conditions": {**_CONDITION, "lastHeartbeatTime": True},
            "nodeInfo": True,
        },
    },
)
NODE_VOLUMES = Kind(NODE.kind, NODE.plural, keep={"metadata": {"name": True}, "status": {"volumesAttached": True}})
POD = Kind(
    "Pod",
    "pods",
    namespaced=True,
    keep={
        "metadata": metadata(annotations=shared(_pod_annotations), finalizers=True),
        "spec": {
            "nodeName": shared(),
            "nodeSelector": shared(),
            "affinity": shared(),
            "tolerations": shared(),
            "topologySpreadConstraints": shared(),
            "schedulingGates": True,
            "schedulerName": shared(),
            "restartPolicy": shared(),
            "preemptionPolicy": shared(),
            "resourceClaims": True,
            "resources": True,
            "terminationGracePeriodSeconds": True,
            "priority": True,
            "priorityClassName": shared(),
            "overhead": shared(),
            "securityContext": shared(),
            "containers": shared(_CONTAINER),
            "initContainers": shared(_CONTAINER),
            "volumes": shared(_volume_sources),
        },
        "status": {
            "phase": shared(),
            "reason": True,
            "message": True,
            "startTime": True,
            "nominatedNodeName": True,
            "conditions": shared(_CONDITION),
            "containerStatuses": shared(_CONTAINER_STATUS),
            "initContainerStatuses": shared(_CONTAINER_STATUS),
        },
    },
)
EVENT = Kind(
    "Event",
    "events",
    namespaced=True,
    keep={
        "metadata": metadata(),
        **dict.fromkeys(("involvedObject", "message", "count", "series", "source", "reportingInstance"), True),
        **dict.fromkeys(("reason", "type", "firstTimestamp", "lastTimestamp", "eventTime"), True),
    },
)
NAMESPACE = Kind("Namespace", "namespaces")
CONFIG_MAP = Kind("ConfigMap", "configmaps", namespaced=True)
DEPLOYMENT = Kind("Deployment", "deployments", "apps", namespaced=True)
_TEMPLATE = {
    "metadata": {"labels": True},
    "spec": {
        **POD.keep["spec"],
        "hostNetwork": True,
        "containers": {**_CONTAINER, "ports": True},
        "initContainers": {**_CONTAINER, "ports": True},
    },
}
_WITH_CONSENTS = metadata(annotations={ALLOW: True, DENY: True})
STATEFUL_SET = Kind(
    "StatefulSet",
    "statefulsets",
    "apps",
    namespaced=True,
    keep={
        "metadata": _WITH_CONSENTS,
        "spec": {
            **dict.fromkeys(("replicas", "podManagementPolicy", "updateStrategy", "ordinals"), True),
            "template": _TEMPLATE,
        },
        "status": {"updateRevision": True},
    },
)
REPLICA_SET = Kind(
    "ReplicaSet",
    "replicasets",
    "apps",
    namespaced=True,
    keep={"metadata": _WITH_CONSENTS, "spec": {"replicas": True, "template": shared(_TEMPLATE)}},
)
JOB = Kind(
    "Job",
    "jobs",
    "batch",
    namespaced=True,
    keep={
        "metadata": _WITH_CONSENTS,
        "spec": {
            "backoffLimit": True,
            "backoffLimitPerIndex": True,
            "podFailurePolicy": True,
            "template": {"spec": {"nodeName": True}},
        },
        "status": {"failed": True},
    },
)
DAEMON_SET = Kind("DaemonSet", "daemonsets", "apps", namespaced=True)
DISRUPTION_BUDGET = Kind(
    "PodDisruptionBudget",
    "poddisruptionbudgets",
    "policy",
    ("v1", "v1beta1"),
    namespaced=True,
    keep={"metadata": metadata(), "spec": True, "status": True},
)
CLAIM = Kind(
    "PersistentVolumeClaim",
    "persistentvolumeclaims",
    namespaced=True,
    keep={
        "metadata": {"name": True, "namespace": True, "deletionTimestamp": True},
        "spec": {"volumeName": True, "accessModes": True},
    },
)
# The volume types that are now served by a CSI driver: that driver, and the field that names the disk.
MIGRATED_VOLUMES = {
    "awsElasticBlockStore": ("ebs.csi.aws.com", "volumeID"),
    "azureDisk": ("disk.csi.azure.com", "diskURI"),
    "cinder": ("cinder.csi.openstack.org", "volumeID"),
    "gcePersistentDisk": ("pd.csi.storage.gke.io", "pdName"),
    "vsphereVolume": ("csi.vsphere.vmware.com", "volumePath"),
}
VOLUME = Kind(
    "PersistentVolume",
    "persistentvolumes",
    keep={
        "metadata": {"name": True, "labels": shared()},
        "spec": {
            "csi": {"driver": True, "volumeHandle": True},
            "nodeAffinity": shared(),
            "accessModes": shared(),
            **{source: {disk: True} for source, (_driver, disk) in MIGRATED_VOLUMES.items()},
        },
    },
)
LEASE = Kind("Lease", "leases", "coordination.k8s.io", namespaced=True)
CLUSTER_VERSION = Kind("ClusterVersion", "clusterversions", "config.openshift.io")
INFRASTRUCTURE = Kind("Infrastructure", "infrastructures", "config.openshift.io")
KUBEVIRT = Kind("KubeVirt", "kubevirts", "kubevirt.io", namespaced=True)
VIRTUAL_MACHINE_INSTANCE = Kind(
    "VirtualMachineInstance",
    "virtualmachineinstances",
    "kubevirt.io",
    namespaced=True,
    keep={
        "metadata": metadata(annotations={}),
        "spec": {"domain": {"cpu": {"model": True}}, "evictionStrategy": True},
        "status": {"phase": True, "nodeName": True, "evacuationNodeName": True, "conditions": _CONDITION},
    },
)
MIGRATION = Kind(
    "VirtualMachineInstanceMigration",
    "virtualmachineinstancemigrations",
    "kubevirt.io",
    namespaced=True,
    keep={"metadata": metadata(annotations={}), "status": True, "spec": {"vmiName": True}},
)
CSR = Kind(
    "CertificateSigningRequest",
    "certificatesigningrequests",
    "certificates.k8s.io",
    keep={"metadata": metadata(), "spec": True, "status": {"conditions": True}},
)
