---
# The signs that the startup area counts in a kubelet's log. A mount error quotes what went wrong beneath it.
- id: slow-start-systemd
  topic: slow_start
  pattern:
    - Failed to start transient scope
    - waiting for (?:StartTransientUnit|systemd to create)
    - cgroups exist.{0,400}(?:[Tt]imed? ?out|systemd1)
  meaning: systemd answers too slowly to make the pods' mounts and cgroups
  advice: Reduce the number of mounts on the node.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - 'Failed to start transient scope unit: Connection timed out'
    - Timed out while waiting for StartTransientUnit(kubepods-pod1.slice) completion signal from dbus
    - Timed out waiting for systemd to create kubepods-pod1.slice
    - 'failed to ensure that the pod: 1 cgroups exist and are correctly applied: Connection timed out'
    - 'failed to ensure that the pod: 1 cgroups exist and are correctly applied: Failed to activate service ''org.freedesktop.systemd1'''

- id: slow-start-mount-table
  topic: slow_start
  pattern: consistent (?:content|snapshot) of /proc/
  meaning: the mount table changes faster than the kubelet can read it
  advice: Reduce the number of mounts on the node, or upgrade the kubelet.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - could not get consistent content of /proc/mounts after 3 attempts
    - could not get consistent snapshot of /proc/mounts after 3 attempts

- id: slow-start-mount-limit
  topic: slow_start
  pattern: '(?:mount failed|mount\(2\)|mount: |to mount|error mounting).{0,900}[Nn]o space left on device'
  meaning: the kernel's limit on mounts is reached
  advice: Remove the leaked mounts, or raise fs.mount-max.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - 'mount failed: exit status 32: No space left on device'
    - 'mount(2) system call failed: No space left on device'
    - 'mount: /mnt: No space left on device'
    - 'failed to mount rootfs: No space left on device'
    - 'error mounting "tmpfs" to rootfs: No space left on device'

- id: slow-start-dead-server
  topic: slow_start
  pattern: 'nfs: server \S{1,255} not responding'
  meaning: an NFS server does not answer
  advice: Bring that server back, or unmount its volumes.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - 'nfs: server 10.0.0.4 not responding, still trying'

- id: slow-start-orphan
  topic: slow_start
  pattern: 'rphaned pod \S{1,80} found, but'
  meaning: a deleted pod's volumes are still on disk
  advice: Unmount what it has left.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - orphaned pod "3f1e" found, but volume paths are still present on disk

- id: slow-start-ownership
  topic: slow_start
  pattern: Setting volume ownership for
  meaning: the kubelet is changing the owner of every file in a volume
  advice: Set the pod's fsGroupChangePolicy to OnRootMismatch.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - Setting volume ownership for /var/lib/kubelet/pods/1/volumes/data and fsGroup set

- id: slow-start-relabel
  topic: slow_start
  pattern:
    - name is reserved
    - reserve container name
    - stage container volume configuration
  meaning: the runtime takes too long to create a container, usually as it relabels a volume
  advice: Keep the volume from being relabelled at each start.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - 'error reserving ctr name k8s_main for id 3f1e: name is reserved'
    - failed to reserve container name "main_web"
    - the requested container is now at stage container volume configuration

- id: slow-start-throttle
  topic: slow_start
  pattern:
    - client-side throttling
    - Throttling request took
  meaning: the kubelet is held back by its own API rate limit
  advice: Raise kubeAPIQPS and kubeAPIBurst.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - Waited for 1.1s due to client-side throttling, not priority and fairness
    - Throttling request took 1.1s

- id: slow-start-api
  topic: slow_start
  pattern: failed to fetch PVC? .{0,600}(?:timeout|deadline exceeded|connection re|no route|EOF|unable to handle|oo many requests)
  meaning: the kubelet cannot read a claim from the API server
  advice: Check the node's connection to the API server.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - 'failed to fetch PVC from API server: dial tcp 10.0.0.1:443: i/o timeout'
    - 'failed to fetch PVC from API server: context deadline exceeded'
    - 'failed to fetch PVC from API server: connection refused'
    - 'failed to fetch PVC from API server: no route to host'
    - 'failed to fetch PVC from API server: EOF'
    - 'failed to fetch PVC from API server: the server is currently unable to handle the request'
    - 'failed to fetch PVC from API server: the server has received too many requests'

- id: slow-start-attach
  topic: slow_start
  pattern:
    - not (?:yet )?attached
    - VolumesInUse
    - 'AttachVolume\.'
    - WaitForAttach failed
    - Multi-Attach
    - Waiting for detach for volume
  meaning: a volume is not attached to the node yet
  advice: See its VolumeAttachment, and the log of the CSI driver's controller.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - Volume not attached according to node status
    - Volume has not been added to the list of VolumesInUse in the node's volume status
    - AttachVolume.Attach failed
    - MountVolume.WaitForAttach failed
    - Multi-Attach error for volume "pvc-1"
    - Waiting for detach for volume "pvc-1"

- id: slow-start-error
  topic: slow_start
  pattern:
    - '(?:MountVolume|MapVolume)\.\w{1,40} failed'
    - error processing PVC
  meaning: a volume cannot be mounted
  advice: Start from the mount's own error.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - MountVolume.SetUp failed
    - MapVolume.MapPodDevice failed
    - error processing PVC shop/data
