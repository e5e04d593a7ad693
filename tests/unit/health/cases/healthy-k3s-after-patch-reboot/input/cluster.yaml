apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: hub-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: hub-1, kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: '', node.kubernetes.io/instance-type: k3s}
  spec: {providerID: 'k3s://hub-1'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.93}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.29.3+k3s1, containerRuntimeVersion: 'containerd://1.7.11-k3s2', osImage: Ubuntu 22.04.5 LTS, kernelVersion: 5.15.0-119-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: hub-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: hub-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: pool-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: pool-1, kubernetes.io/os: linux, node.kubernetes.io/instance-type: k3s}
  spec: {providerID: 'k3s://pool-1'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.16}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.29.3+k3s1, containerRuntimeVersion: 'containerd://1.7.11-k3s2', osImage: Ubuntu 22.04.5 LTS, kernelVersion: 5.15.0-119-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: pool-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: pool-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: pool-2
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: pool-2, kubernetes.io/os: linux, node.kubernetes.io/instance-type: k3s}
  spec: {providerID: 'k3s://pool-2'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.73}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:51:24Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.29.3+k3s1, containerRuntimeVersion: 'containerd://1.7.11-k3s2', osImage: Ubuntu 22.04.5 LTS, kernelVersion: 5.15.0-119-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: pool-2, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: pool-2, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: pool-2.fc960a193ee3ca43, namespace: default, creationTimestamp: '2026-09-15T09:50:00Z'}
  involvedObject: {kind: Node, name: pool-2}
  reason: NodeNotReady
  message: 'Node pool-2 status is now: NodeNotReady'
  type: Normal
  count: 1
  firstTimestamp: '2026-09-15T09:50:00Z'
  lastTimestamp: '2026-09-15T09:50:00Z'
  source: {component: node-controller}
- apiVersion: v1
  kind: Event
  metadata: {name: pool-2.b81dd261f99300f2, namespace: default, creationTimestamp: '2026-09-15T09:51:12Z'}
  involvedObject: {kind: Node, name: pool-2}
  reason: InvalidDiskCapacity
  message: invalid capacity 0 on image filesystem
  type: Warning
  count: 1
  firstTimestamp: '2026-09-15T09:51:12Z'
  lastTimestamp: '2026-09-15T09:51:12Z'
  source: {component: kubelet, host: pool-2}
- apiVersion: v1
  kind: Event
  metadata: {name: pool-2.10dcce5f7da9d0ef, namespace: default, creationTimestamp: '2026-09-15T09:51:12Z'}
  involvedObject: {kind: Node, name: pool-2}
  reason: Rebooted
  message: 'Node pool-2 has been rebooted, boot id: 95d46420-03c2-5289-8d90-cd5fb2f7378c'
  type: Warning
  count: 1
  firstTimestamp: '2026-09-15T09:51:12Z'
  lastTimestamp: '2026-09-15T09:51:12Z'
  source: {component: kubelet, host: pool-2}
- apiVersion: v1
  kind: Event
  metadata: {name: pool-2.48eb50fb6ed66d58, namespace: default, creationTimestamp: '2026-09-15T09:51:24Z'}
  involvedObject: {kind: Node, name: pool-2}
  reason: NodeReady
  message: 'Node pool-2 status is now: NodeReady'
  type: Normal
  count: 1
  firstTimestamp: '2026-09-15T09:51:24Z'
  lastTimestamp: '2026-09-15T09:51:24Z'
  source: {component: kubelet, host: pool-2}
- apiVersion: v1
  kind: Pod
  metadata:
    name: notes-6f7d8c9b5-k2m4q
    namespace: home
    creationTimestamp: '2026-09-11T22:40:00Z'
    uid: 1397adda-0202-5293-9df7-ce38edc0789f
    labels: {app: notes}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: notes-6f7d8c9b5, controller: true}
  spec:
    containers:
    - {name: app, image: 'registry.example.com/shop/app:2.4'}
    nodeName: pool-2
  status:
    phase: Running
    startTime: '2026-09-11T22:40:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-11T22:40:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:51:48Z'}
    containerStatuses:
    - name: app
      ready: true
      restartCount: 1
      state:
        running: {startedAt: '2026-09-15T09:51:48Z'}
      lastState:
        terminated: {exitCode: 255, reason: Unknown, startedAt: '2026-09-11T22:40:00Z', finishedAt: '2026-09-15T09:51:06Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: notes-6f7d8c9b5-k2m4q.5b189e4246de20de, namespace: home, creationTimestamp: '2026-09-15T09:51:30Z'}
  involvedObject: {kind: Pod, name: notes-6f7d8c9b5-k2m4q, namespace: home}
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "0bfe935e70c321c7ca3afc75ce0d0ca2f98b5422e008bb31c00c6d7f1f1c0ad6": plugin type="flannel" failed (add): loadFlannelSubnetEnv failed: open /run/flannel/subnet.env: no such file or directory'
  type: Warning
  count: 1
  firstTimestamp: '2026-09-15T09:51:30Z'
  lastTimestamp: '2026-09-15T09:51:30Z'
  source: {component: kubelet, host: pool-2}
