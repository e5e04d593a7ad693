apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: cp-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: cp-1, kubernetes.io/os: linux, node-role.kubernetes.io/master: ''}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.19}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.16.2, containerRuntimeVersion: 'docker://18.9.9', osImage: Ubuntu 18.04.3 LTS, kernelVersion: 4.15.0-66-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: cp-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: cp-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: rt-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: rt-1, kubernetes.io/os: linux}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.39}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.16.2, containerRuntimeVersion: 'docker://18.9.9', osImage: Ubuntu 18.04.3 LTS, kernelVersion: 4.15.0-66-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: rt-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: rt-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: rt-2
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: rt-2, kubernetes.io/os: linux}
  spec:
    taints:
    - {key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: '2026-09-15T09:02:00Z'}
    - {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: '2026-09-15T09:02:00Z'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.61}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: Unknown, lastTransitionTime: '2026-09-15T09:02:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T09:01:00Z'}
    - {type: DiskPressure, status: Unknown, lastTransitionTime: '2026-09-15T09:02:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T09:01:00Z'}
    - {type: PIDPressure, status: Unknown, lastTransitionTime: '2026-09-15T09:02:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T09:01:00Z'}
    - {type: Ready, status: Unknown, lastTransitionTime: '2026-09-15T09:02:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T09:01:00Z'}
    nodeInfo: {kubeletVersion: v1.16.2, containerRuntimeVersion: 'docker://18.9.9', osImage: Ubuntu 18.04.3 LTS, kernelVersion: 4.15.0-66-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: rt-2, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: rt-2, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:01:18.000000Z'}
