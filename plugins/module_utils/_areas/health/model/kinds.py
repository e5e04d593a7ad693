"""The objects that only the health area reads."""

from __future__ import annotations

from ...._domain.pools.pools import GROUP
from ...._kube.kinds import Kind
from ...._kube.trim import metadata

_STATUS_ONLY = {"metadata": metadata(annotations={}), "status": True}
_PORT = {"name": True, "pciAddress": True, "numVfs": True, "totalvfs": True}

ATTACHMENT = Kind(
    "VolumeAttachment",
    "volumeattachments",
    "storage.k8s.io",
    keep={
        "metadata": metadata(annotations={}),
        "spec": {"nodeName": True, "source": {"persistentVolumeName": True}},
        "status": {"attached": True, "detachError": True},
    },
)
CLUSTER_OPERATOR = Kind(
    "ClusterOperator",
    "clusteroperators",
    "config.openshift.io",
    keep={"metadata": metadata(annotations={}), "status": {"conditions": True}},
)
NODE_CLAIM = Kind("NodeClaim", "nodeclaims", "karpenter.sh", ("v1", "v1beta1"), keep=_STATUS_ONLY)
OS_BUILD = Kind(
    "MachineOSBuild",
    "machineosbuilds",
    GROUP,
    ("v1", "v1alpha1"),
    keep={**_STATUS_ONLY, "spec": {"machineOSConfig": True}},
)
TUNED_PROFILE = Kind("Profile", "profiles", "tuned.openshift.io", namespaced=True, keep=_STATUS_ONLY)
NETWORK_POLICY = Kind(
    "NodeNetworkConfigurationPolicy", "nodenetworkconfigurationpolicies", "nmstate.io", keep=_STATUS_ONLY
)
NETWORK_ENACTMENT = Kind(
    "NodeNetworkConfigurationEnactment",
    "nodenetworkconfigurationenactments",
    "nmstate.io",
    ("v1beta1",),
    keep={"metadata": metadata(annotations={}), "status": {"conditions": True}},
)
SRIOV_STATE = Kind(
    "SriovNetworkNodeState",
    "sriovnetworknodestates",
    "sriovnetwork.openshift.io",
    namespaced=True,
    keep={
        "metadata": metadata(annotations={}),
        "spec": {"interfaces": _PORT},
        "status": {"syncStatus": True, "lastSyncError": True, "interfaces": _PORT},
    },
)
CILIUM_NODE = Kind(
    "CiliumNode",
    "ciliumnodes",
    "cilium.io",
    ("v2",),
    keep={"metadata": metadata(annotations={}), "status": {"ipam": {"operator-status": True}}},
)
METAL_HOST = Kind(
    "BareMetalHost",
    "baremetalhosts",
    "metal3.io",
    ("v1alpha1",),
    namespaced=True,
    keep={"metadata": metadata(annotations={}), "spec": {"consumerRef": True}, "status": {"errorMessage": True}},
)
INFRASTRUCTURE = {
    f"{provider}Machine": Kind(
        f"{provider}Machine",
        f"{provider.lower()}machines",
        "infrastructure.cluster.x-k8s.io",
        ("v1beta2", "v1beta1", "v1alpha1"),
        namespaced=True,
        keep={"metadata": metadata(annotations={}), "status": {"conditions": True, "failureMessage": True}},
    )
    for provider in ("AWS", "Azure", "GCP", "VSphere", "OpenStack", "Metal3", "Nutanix", "HCloud", "Kubevirt", "Docker")
}
