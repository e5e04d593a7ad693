"""What the startup checks can find."""

from __future__ import annotations

from ...._model.findings import FindingType

VOLUME_BACKLOG = FindingType(
    "startup-volume-backlog",
    "error",
    "The kubelet reads the claim and the volume behind every PVC reference on its node, one by one, about once a "
    "minute, and `kubeAPIQPS` limits how fast. When a pass takes minutes, every new pod waits for it, even one with no "
    "claim. It is a warning while the numbers predict this and no slow pod was seen, and a note once it has passed.",
    "`fix_startup` raises `kubeAPIQPS` and `kubeAPIBurst`, with consent `restart_kubelet` or, on OpenShift, "
    "`roll_pool`. With `cordon` alone it keeps further pods off the node. Spreading the pods with many claims also "
    "works. A restart alone does not.",
)
API_SLOW = FindingType(
    "startup-api-slow",
    "error",
    "Pods wait for their first volume operation because the kubelet's requests to the API server are slow or fail. "
    "Its own rate limit is not what holds them.",
    "Check the API server, its load balancer and the node's route to it. More `kubeAPIQPS` would change nothing.",
)
UNEXPLAINED_WAIT = FindingType(
    "startup-unexplained-wait",
    "warning",
    "Pods wait a minute or more for their first volume operation, on a node with far too few claims for a backlog. "
    "It is a note if none waits now.",
    "While a pod waits, read the kubelet's goroutines, and see where the volume populator and the sync loop are held. "
    "More kubeAPIQPS would not help.",
)
SYNC_LOOP_BLOCKED = FindingType(
    "startup-sync-loop-blocked",
    "error",
    "The kubelet accepts no new pod, while its node stays Ready. Its main loop hangs in cleaning up after a deleted "
    "pod, whose network mount no longer answers. It is only a note where nothing but the ignored pods was seen.",
    "Bring the file server back, or let `fix_startup` detach the deleted pod's mounts, with consent `unmount`. "
    "A restarted kubelet hangs at the same place.",
)
SYSTEMD_OVERLOAD = FindingType(
    "startup-systemd-overload",
    "warning",
    "systemd does not answer the kubelet in time. It rereads the whole mount table at every mount and unmount.",
    "Run fewer pods or mounts on the node, or update systemd and the kubelet. On OpenShift, `kubens.service` hides the "
    "pods' mounts from systemd. If mount units have leaked, drain and reboot.",
)
MOUNT_TABLE_CHURN = FindingType(
    "startup-mount-table-churn",
    "warning",
    "The kubelet gives up reading the mount table, because it changes between any two reads. Many subPath mounts on "
    "short-lived pods do that.",
    "Use fewer subPaths, or move to Kubernetes 1.28 or later on a kernel from 5.8, which reads the table once.",
)
MOUNT_LEAK = FindingType(
    "startup-mount-leak",
    "warning",
    "Mounts outlive their pods: one path is mounted over and over, or a deleted pod's volumes are still mounted. "
    "A stack doubles with each start of a pod that has nested Bidirectional mounts, until no mount succeeds.",
    "For a stack, correct the pod or the driver, then drain and reboot the node. `fix_startup` unmounts what deleted "
    "pods have left, with consent `unmount`. Never use `rm -rf` on a pod's folder: it deletes the volumes' data.",
)
MOUNT_LIMIT = FindingType(
    "startup-mount-limit",
    "warning",
    "The node is near `fs.mount-max`, or mounts fail with `no space left on device`, and no leak was seen.",
    "Run fewer pods on the node, or raise `fs.mount-max`.",
)
MANY_MOUNTS = FindingType(
    "startup-many-mounts",
    "info",
    "The node has thousands of mounts, and nothing shows that they slow it down.",
    "Nothing needs to be done. A high count alone does not delay pods.",
)
ORPHAN_DIRECTORIES = FindingType(
    "startup-orphan-directories",
    "info",
    "The kubelet keeps logging that it cannot clean up a deleted pod's folder.",
    "It delays no pod. Look at what the folder holds, and remove empty folders with `rmdir` only.",
)
VOLUME_ATTACH = FindingType(
    "startup-volume-attach",
    "warning",
    "The kubelet began on the pod at once, and then waited for a volume to be attached to the node.",
    "Look at the VolumeAttachment, the CSI driver's controller and the cloud. Nothing on the node needs changing, "
    "unless `nodeStatusUpdateFrequency` was raised above 10s.",
)
VOLUME_OWNERSHIP = FindingType(
    "startup-volume-ownership",
    "warning",
    "The pod sets `fsGroup`, so the kubelet changes the owner of every file on its volume at each start.",
    "Set `fsGroupChangePolicy: OnRootMismatch` in the workload; the remedy has the command. Deleting the pod only "
    "starts the walk again.",
)
VOLUME_ERROR = FindingType(
    "startup-volume-error",
    "warning",
    "A volume of the pod fails to mount, with a reason such as a missing ConfigMap or a refused export. "
    "It is only a note during the pod's first minute.",
    "The finding has the error, and its cause if that is known. The kubelet tries again by itself.",
)
VOLUME_DUPLICATE = FindingType(
    "startup-volume-duplicate",
    "warning",
    "Two volumes of the pod are the same storage. The kubelet mounts it once, and waits for the other forever.",
    "Keep one of the volumes, and point both `volumeMounts` at it.",
)
VOLUME_STUCK = FindingType(
    "startup-volume-stuck",
    "warning",
    "One of the pod's volumes takes minutes to mount, and nothing that was read says why.",
    "Read the log of the volume's driver on that node, and the kubelet's own.",
)
CONTAINER_CREATE = FindingType(
    "startup-container-create",
    "warning",
    "The pod's volumes are mounted, but the runtime takes too long to create its container, so each retry finds the "
    "name reserved. With SELinux, the usual cause is relabelling a volume of many files.",
    "Mount the volume with a `context=` option, which needs no relabelling; the remedy has the change. Skipping the "
    "relabelling through `spc_t` works too, but lifts the container's confinement.",
)
CORDON_LEFT = FindingType(
    "startup-cordon-left",
    "warning",
    "`fix_startup` cordoned this node for a volume backlog, which is now gone.",
    "`fix_startup` lifts its own cordon, and needs no consent.",
)
