apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: srv-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: srv-1, kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: '', node.kubernetes.io/instance-type: rke2}
  spec: {providerID: 'rke2://srv-1'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.95}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.8+rke2r1, containerRuntimeVersion: 'containerd://1.6.8-k3s1', osImage: Red Hat Enterprise Linux 8.7 (Ootpa), kernelVersion: 4.18.0-425.3.1.el8.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: srv-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: srv-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: srv-2
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: srv-2, kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: '', node.kubernetes.io/instance-type: rke2}
  spec: {providerID: 'rke2://srv-2'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.96}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.8+rke2r1, containerRuntimeVersion: 'containerd://1.6.8-k3s1', osImage: Red Hat Enterprise Linux 8.7 (Ootpa), kernelVersion: 4.18.0-425.3.1.el8.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: srv-2, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: srv-2, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: srv-3
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: srv-3, kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: '', node.kubernetes.io/instance-type: rke2}
  spec:
    taints:
    - {key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: '2026-09-15T09:18:00Z'}
    - {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: '2026-09-15T09:18:00Z'}
    providerID: rke2://srv-3
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.223}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: Unknown, lastTransitionTime: '2026-09-15T09:18:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T09:17:00Z'}
    - {type: DiskPressure, status: Unknown, lastTransitionTime: '2026-09-15T09:18:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T09:17:00Z'}
    - {type: PIDPressure, status: Unknown, lastTransitionTime: '2026-09-15T09:18:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T09:17:00Z'}
    - {type: Ready, status: Unknown, lastTransitionTime: '2026-09-15T09:18:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T09:17:00Z'}
    nodeInfo: {kubeletVersion: v1.24.8+rke2r1, containerRuntimeVersion: 'containerd://1.6.8-k3s1', osImage: Red Hat Enterprise Linux 8.7 (Ootpa), kernelVersion: 4.18.0-425.3.1.el8.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: srv-3, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: srv-3, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:17:18.000000Z'}
