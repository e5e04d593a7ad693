apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-default-pool-3e9a51c0-b7kd
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: gke-lab-default-pool-3e9a51c0-b7kd, cloud.google.com/gke-nodepool: default-pool, cloud.google.com/gke-os-distribution: cos}
  spec: {providerID: 'gce://lab/us-central1-c/gke-lab-default-pool-3e9a51c0-b7kd'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.131}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.33.2-gke.1240000, containerRuntimeVersion: 'containerd://2.0.4', osImage: Container-Optimized OS from Google, kernelVersion: 6.6.87+, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: gke-lab-default-pool-3e9a51c0-b7kd, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: csi-blob-node-n4wq8
    namespace: kube-system
    creationTimestamp: '2026-09-15T09:16:00Z'
    labels: {app: csi-blob-node}
    ownerReferences:
    - {kind: DaemonSet, name: csi-blob-node, controller: true}
  spec:
    nodeName: gke-lab-default-pool-3e9a51c0-b7kd
    containers:
    - {name: blob, image: 'registry.example.com/blob:1.4.2'}
    initContainers:
    - {name: install-blobfuse-proxy, image: 'registry.example.com/blob-csi:v1.26.3'}
    volumes:
    - name: aznfs-data
      hostPath: {path: /opt/microsoft/aznfs/data, type: DirectoryOrCreate}
  status:
    phase: Pending
    startTime: '2026-09-15T09:16:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:16:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:16:00Z'}
    initContainerStatuses:
    - name: install-blobfuse-proxy
      ready: false
      restartCount: 0
      state:
        waiting: {reason: PodInitializing}
    containerStatuses:
    - name: blob
      ready: false
      restartCount: 0
      state:
        waiting: {reason: PodInitializing}
- apiVersion: v1
  kind: Event
  metadata: {name: csi-blob-node-n4wq8.18926005e11b6e92, namespace: kube-system}
  involvedObject: {kind: Pod, name: csi-blob-node-n4wq8, namespace: kube-system}
  type: Warning
  reason: FailedMount
  message: 'MountVolume.SetUp failed for volume "aznfs-data" : mkdir /opt/microsoft: read-only file system'
  count: 29
  firstTimestamp: '2026-09-15T09:16:00Z'
  lastTimestamp: '2026-09-15T09:59:00Z'
  source: {component: kubelet, host: gke-lab-default-pool-3e9a51c0-b7kd}
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-default-pool-3e9a51c0-x2fm
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: gke-lab-default-pool-3e9a51c0-x2fm, cloud.google.com/gke-nodepool: default-pool, cloud.google.com/gke-os-distribution: cos}
  spec: {providerID: 'gce://lab/us-central1-c/gke-lab-default-pool-3e9a51c0-x2fm'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.132}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.33.2-gke.1240000, containerRuntimeVersion: 'containerd://2.0.4', osImage: Container-Optimized OS from Google, kernelVersion: 6.6.87+, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: gke-lab-default-pool-3e9a51c0-x2fm, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: csi-blob-node-s9jtc
    namespace: kube-system
    creationTimestamp: '2026-09-15T09:16:00Z'
    labels: {app: csi-blob-node}
    ownerReferences:
    - {kind: DaemonSet, name: csi-blob-node, controller: true}
  spec:
    nodeName: gke-lab-default-pool-3e9a51c0-x2fm
    containers:
    - {name: blob, image: 'registry.example.com/blob:1.4.2'}
    initContainers:
    - {name: install-blobfuse-proxy, image: 'registry.example.com/blob-csi:v1.26.3'}
    volumes:
    - name: aznfs-data
      hostPath: {path: /opt/microsoft/aznfs/data, type: DirectoryOrCreate}
  status:
    phase: Pending
    startTime: '2026-09-15T09:16:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:16:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:16:00Z'}
    initContainerStatuses:
    - name: install-blobfuse-proxy
      ready: false
      restartCount: 0
      state:
        waiting: {reason: PodInitializing}
    containerStatuses:
    - name: blob
      ready: false
      restartCount: 0
      state:
        waiting: {reason: PodInitializing}
- apiVersion: v1
  kind: Event
  metadata: {name: csi-blob-node-s9jtc.18926005e11b6e92, namespace: kube-system}
  involvedObject: {kind: Pod, name: csi-blob-node-s9jtc, namespace: kube-system}
  type: Warning
  reason: FailedMount
  message: 'MountVolume.SetUp failed for volume "aznfs-data" : mkdir /opt/microsoft: read-only file system'
  count: 29
  firstTimestamp: '2026-09-15T09:16:00Z'
  lastTimestamp: '2026-09-15T09:59:00Z'
  source: {component: kubelet, host: gke-lab-default-pool-3e9a51c0-x2fm}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: csi-blob-node, namespace: kube-system, creationTimestamp: '2026-09-15T09:16:00Z'}
  status: {desiredNumberScheduled: 2, currentNumberScheduled: 2, numberReady: 0, numberUnavailable: 2}
