"""The objects that only the startup area reads."""

from __future__ import annotations

from .._kube.kinds import Kind
from .._machine_config.pools import GROUP

CLAIM = Kind(
    "PersistentVolumeClaim",
    "persistentvolumeclaims",
    namespaced=True,
    keep={"metadata": {"name": True, "namespace": True}, "spec": {"volumeName": True}},
)
VOLUME = Kind(
    "PersistentVolume",
    "persistentvolumes",
    keep={"metadata": {"name": True}, "spec": {"csi": {"driver": True, "volumeHandle": True}}},
)

KUBELET_CONFIG = Kind("KubeletConfig", "kubeletconfigs", GROUP)
