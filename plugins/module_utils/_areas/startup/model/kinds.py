"""The objects that only the startup area reads."""

from __future__ import annotations

from ...._kube.kinds import Kind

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
