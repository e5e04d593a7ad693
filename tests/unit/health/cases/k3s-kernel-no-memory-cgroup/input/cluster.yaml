apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: berry-0
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: berry-0, node-role.kubernetes.io/master: 'true'}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.70}
    allocatable: {cpu: '4', memory: 948280Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.18.6+k3s1, containerRuntimeVersion: 'containerd://1.3.3-k3s2', osImage: Raspbian GNU/Linux 10 (buster), kernelVersion: 4.19.118-v7+, architecture: arm}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: berry-0, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: berry-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: berry-1}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.71}
    allocatable: {cpu: '4', memory: 948280Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.18.6+k3s1, containerRuntimeVersion: 'containerd://1.3.3-k3s2', osImage: Raspbian GNU/Linux 10 (buster), kernelVersion: 4.19.118-v7+, architecture: arm}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: berry-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: berry-2
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: berry-2}
  spec:
    taints:
    - {key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: '2026-09-15T07:51:00Z'}
    - {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: '2026-09-15T07:51:00Z'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.72}
    allocatable: {cpu: '4', memory: 948280Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: Unknown, lastTransitionTime: '2026-09-15T07:51:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T07:49:00Z'}
    - {type: DiskPressure, status: Unknown, lastTransitionTime: '2026-09-15T07:51:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T07:49:00Z'}
    - {type: Ready, status: Unknown, lastTransitionTime: '2026-09-15T07:51:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T07:49:00Z'}
    nodeInfo: {kubeletVersion: v1.18.6+k3s1, containerRuntimeVersion: 'containerd://1.3.3-k3s2', osImage: Raspbian GNU/Linux 10 (buster), kernelVersion: 4.19.118-v7+, architecture: arm}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: berry-2, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T07:50:18.218330Z'}
