apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: server-1
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: server-1, kubernetes.io/os: linux, node-role.kubernetes.io/master: 'true', node-role.kubernetes.io/etcd: 'true'}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.110}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.19.5+rke2r1, containerRuntimeVersion: 'containerd://1.4.3-k3s1', osImage: Ubuntu 20.04.1 LTS, kernelVersion: 5.4.0-58-generic, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: server-1, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: server-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: agent-1
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: agent-1, kubernetes.io/os: linux}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.111}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.19.5+rke2r1, containerRuntimeVersion: 'containerd://1.4.3-k3s1', osImage: Ubuntu 20.04.1 LTS, kernelVersion: 5.4.0-58-generic, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: agent-1, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: agent-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
