apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-default-pool-7c1e52ab-4hq7
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: gke-lab-default-pool-7c1e52ab-4hq7, kubernetes.io/os: linux, cloud.google.com/gke-nodepool: default-pool, cloud.google.com/gke-os-distribution: cos}
  spec: {providerID: 'gce://lab/us-central1-c/gke-lab-default-pool-7c1e52ab-4hq7'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.70}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: ReadonlyFilesystem, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: FilesystemIsNotReadOnly}
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.22.10-gke.600, containerRuntimeVersion: 'containerd://1.5.13', osImage: Container-Optimized OS from Google, kernelVersion: 5.10.109+, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: gke-lab-default-pool-7c1e52ab-4hq7, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: gke-lab-default-pool-7c1e52ab-4hq7, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: falcon-node-sensor-b4hq7
    namespace: falcon-system
    creationTimestamp: '2026-09-15T09:02:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: falcon-node-sensor, controller: true}
  spec:
    nodeName: gke-lab-default-pool-7c1e52ab-4hq7
    containers:
    - {name: falcon-node-sensor, image: 'registry.example.com/falcon-system/falcon-node-sensor:1.4'}
    initContainers:
    - name: init-falconstore
      image: registry.example.com/falcon-sensor:6.42
      volumeMounts:
      - {name: hostdir, mountPath: /opt}
    volumes:
    - name: hostdir
      hostPath: {path: /opt, type: DirectoryOrCreate}
  status:
    phase: Pending
    startTime: '2026-09-15T09:02:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:02:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:02:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: falcon-node-sensor
      ready: false
      restartCount: 0
      state:
        waiting: {reason: PodInitializing}
    initContainerStatuses:
    - name: init-falconstore
      ready: false
      restartCount: 15
      state:
        waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=init-falconstore}
      lastState:
        terminated: {exitCode: 128, reason: StartError, startedAt: '1970-01-01T00:00:00Z', finishedAt: '2026-09-15T09:58:00Z', message: 'failed to create containerd task: failed to create shim: OCI runtime create failed: container_linux.go:380: starting container process caused: process_linux.go:545: container init caused: mkdir /opt/CrowdStrike: read-only file system: unknown'}
- apiVersion: v1
  kind: Event
  metadata: {name: falcon-node-sensor-b4hq7.ce6e04445c81, namespace: falcon-system, creationTimestamp: '2026-09-15T09:02:00Z'}
  involvedObject: {kind: Pod, name: falcon-node-sensor-b4hq7, namespace: falcon-system}
  type: Warning
  reason: Failed
  message: 'Error: failed to create containerd task: failed to create shim: OCI runtime create failed: container_linux.go:380: starting container process caused: process_linux.go:545: container init caused: mkdir /opt/CrowdStrike: read-only file system: unknown'
  count: 5
  firstTimestamp: '2026-09-15T09:02:00Z'
  lastTimestamp: '2026-09-15T09:04:00Z'
  source: {component: kubelet, host: gke-lab-default-pool-7c1e52ab-4hq7}
- apiVersion: v1
  kind: Event
  metadata: {name: falcon-node-sensor-b4hq7.49ca6c6bccee, namespace: falcon-system, creationTimestamp: '2026-09-15T09:03:00Z'}
  involvedObject: {kind: Pod, name: falcon-node-sensor-b4hq7, namespace: falcon-system}
  type: Warning
  reason: BackOff
  message: Back-off restarting failed container
  count: 255
  firstTimestamp: '2026-09-15T09:03:00Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: gke-lab-default-pool-7c1e52ab-4hq7}
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-default-pool-7c1e52ab-w9zd
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: gke-lab-default-pool-7c1e52ab-w9zd, kubernetes.io/os: linux, cloud.google.com/gke-nodepool: default-pool, cloud.google.com/gke-os-distribution: cos}
  spec: {providerID: 'gce://lab/us-central1-c/gke-lab-default-pool-7c1e52ab-w9zd'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.71}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: ReadonlyFilesystem, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: FilesystemIsNotReadOnly}
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.22.10-gke.600, containerRuntimeVersion: 'containerd://1.5.13', osImage: Container-Optimized OS from Google, kernelVersion: 5.10.109+, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: gke-lab-default-pool-7c1e52ab-w9zd, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: gke-lab-default-pool-7c1e52ab-w9zd, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: falcon-node-sensor-bw9zd
    namespace: falcon-system
    creationTimestamp: '2026-09-15T09:02:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: falcon-node-sensor, controller: true}
  spec:
    nodeName: gke-lab-default-pool-7c1e52ab-w9zd
    containers:
    - {name: falcon-node-sensor, image: 'registry.example.com/falcon-system/falcon-node-sensor:1.4'}
    initContainers:
    - name: init-falconstore
      image: registry.example.com/falcon-sensor:6.42
      volumeMounts:
      - {name: hostdir, mountPath: /opt}
    volumes:
    - name: hostdir
      hostPath: {path: /opt, type: DirectoryOrCreate}
  status:
    phase: Pending
    startTime: '2026-09-15T09:02:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:02:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:02:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: falcon-node-sensor
      ready: false
      restartCount: 0
      state:
        waiting: {reason: PodInitializing}
    initContainerStatuses:
    - name: init-falconstore
      ready: false
      restartCount: 15
      state:
        waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=init-falconstore}
      lastState:
        terminated: {exitCode: 128, reason: StartError, startedAt: '1970-01-01T00:00:00Z', finishedAt: '2026-09-15T09:58:00Z', message: 'failed to create containerd task: failed to create shim: OCI runtime create failed: container_linux.go:380: starting container process caused: process_linux.go:545: container init caused: mkdir /opt/CrowdStrike: read-only file system: unknown'}
- apiVersion: v1
  kind: Event
  metadata: {name: falcon-node-sensor-bw9zd.ce6e04445c81, namespace: falcon-system, creationTimestamp: '2026-09-15T09:02:00Z'}
  involvedObject: {kind: Pod, name: falcon-node-sensor-bw9zd, namespace: falcon-system}
  type: Warning
  reason: Failed
  message: 'Error: failed to create containerd task: failed to create shim: OCI runtime create failed: container_linux.go:380: starting container process caused: process_linux.go:545: container init caused: mkdir /opt/CrowdStrike: read-only file system: unknown'
  count: 5
  firstTimestamp: '2026-09-15T09:02:00Z'
  lastTimestamp: '2026-09-15T09:04:00Z'
  source: {component: kubelet, host: gke-lab-default-pool-7c1e52ab-w9zd}
- apiVersion: v1
  kind: Event
  metadata: {name: falcon-node-sensor-bw9zd.49ca6c6bccee, namespace: falcon-system, creationTimestamp: '2026-09-15T09:03:00Z'}
  involvedObject: {kind: Pod, name: falcon-node-sensor-bw9zd, namespace: falcon-system}
  type: Warning
  reason: BackOff
  message: Back-off restarting failed container
  count: 255
  firstTimestamp: '2026-09-15T09:03:00Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: gke-lab-default-pool-7c1e52ab-w9zd}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: falcon-node-sensor, namespace: falcon-system, creationTimestamp: '2026-09-15T09:02:00Z'}
  status: {desiredNumberScheduled: 2, currentNumberScheduled: 2, updatedNumberScheduled: 2, numberReady: 0, numberAvailable: 0, numberUnavailable: 2}
