apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: rack-s1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: rack-s1, node-role.kubernetes.io/master: 'true'}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.80}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.3+k3s1, containerRuntimeVersion: 'containerd://1.6.6-k3s1', osImage: Ubuntu 22.04.1 LTS, kernelVersion: 5.15.0-46-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: rack-s1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: rack-a1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: rack-a1}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.81}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.3+k3s1, containerRuntimeVersion: 'containerd://1.6.6-k3s1', osImage: Ubuntu 22.04.1 LTS, kernelVersion: 5.15.0-46-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: rack-a1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: rack-a2
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: rack-a2}
  spec:
    taints:
    - {key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: '2026-09-15T08:45:00Z'}
    - {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: '2026-09-15T08:45:00Z'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.82}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: Unknown, lastTransitionTime: '2026-09-15T08:45:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T08:43:00Z'}
    - {type: DiskPressure, status: Unknown, lastTransitionTime: '2026-09-15T08:45:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T08:43:00Z'}
    - {type: Ready, status: Unknown, lastTransitionTime: '2026-09-15T08:45:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T08:43:00Z'}
    nodeInfo: {kubeletVersion: v1.24.3+k3s1, containerRuntimeVersion: 'containerd://1.6.6-k3s1', osImage: Ubuntu 22.04.1 LTS, kernelVersion: 5.15.0-46-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: rack-a2, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T08:44:18.218330Z'}
