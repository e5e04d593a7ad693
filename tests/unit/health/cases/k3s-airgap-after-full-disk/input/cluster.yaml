apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: plant-1
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: plant-1, kubernetes.io/os: linux, node-role.kubernetes.io/master: 'true'}
  spec: {providerID: 'k3s://plant-1'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.90}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:24:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.17.0+k3s.1, containerRuntimeVersion: 'containerd://1.3.0-k3s.5', osImage: Ubuntu 18.04.4 LTS, kernelVersion: 4.15.0-88-generic, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: plant-1, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: plant-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: scanner-6d5b8f7c94-v8j3q
    namespace: line
    creationTimestamp: '2026-09-15T09:25:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: scanner-6d5b8f7c94, controller: true}
  spec:
    nodeName: plant-1
    containers:
    - {name: scanner, image: 'registry.example.com/line/scanner:1.4'}
  status:
    phase: Pending
    startTime: '2026-09-15T09:25:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:25:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:25:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: scanner
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Event
  metadata: {name: plant-1.795c0e7bebf1, namespace: default, creationTimestamp: '2026-09-15T09:08:00Z'}
  involvedObject: {kind: Node, name: plant-1}
  type: Warning
  reason: EvictionThresholdMet
  message: Attempting to reclaim ephemeral-storage
  count: 31
  firstTimestamp: '2026-09-15T09:08:00Z'
  lastTimestamp: '2026-09-15T09:18:00Z'
  source: {component: kubelet, host: plant-1}
- apiVersion: v1
  kind: Event
  metadata: {name: plant-1.4a73eb9fea9e, namespace: default, creationTimestamp: '2026-09-15T09:08:00Z'}
  involvedObject: {kind: Node, name: plant-1}
  type: Normal
  reason: NodeHasDiskPressure
  message: 'Node plant-1 status is now: NodeHasDiskPressure'
  count: 1
  firstTimestamp: '2026-09-15T09:08:00Z'
  lastTimestamp: '2026-09-15T09:08:00Z'
  source: {component: kubelet, host: plant-1}
- apiVersion: v1
  kind: Event
  metadata: {name: plant-1.58394a298e43, namespace: default, creationTimestamp: '2026-09-15T09:24:00Z'}
  involvedObject: {kind: Node, name: plant-1}
  type: Normal
  reason: NodeHasNoDiskPressure
  message: 'Node plant-1 status is now: NodeHasNoDiskPressure'
  count: 1
  firstTimestamp: '2026-09-15T09:24:00Z'
  lastTimestamp: '2026-09-15T09:24:00Z'
  source: {component: kubelet, host: plant-1}
- apiVersion: v1
  kind: Event
  metadata: {name: scanner-6d5b8f7c94-v8j3q.9a663f884391, namespace: line, creationTimestamp: '2026-09-15T09:25:00Z'}
  involvedObject: {kind: Pod, name: scanner-6d5b8f7c94-v8j3q, namespace: line}
  type: Warning
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to get sandbox image "docker.io/rancher/pause:3.1": failed to pull image "docker.io/rancher/pause:3.1": failed to pull and unpack image "docker.io/rancher/pause:3.1": failed to resolve reference "docker.io/rancher/pause:3.1": failed to do request: Head https://registry-1.docker.io/v2/rancher/pause/manifests/3.1: dial tcp: lookup registry-1.docker.io: Try again'
  count: 94
  firstTimestamp: '2026-09-15T09:25:00Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: plant-1}
