apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: aks-bigmem-20417733-vmss000000
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: aks-bigmem-20417733-vmss000000, agentpool: bigmem, kubernetes.azure.com/cluster: MC_lab}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.4}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.20.9, containerRuntimeVersion: 'containerd://1.4.8+azure', osImage: Ubuntu 18.04.5 LTS, kernelVersion: 5.4.0-1055-azure, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: aks-bigmem-20417733-vmss000000, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: aks-bigmem-20417733-vmss000001
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: aks-bigmem-20417733-vmss000001, agentpool: bigmem, kubernetes.azure.com/cluster: MC_lab}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.5}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.20.9, containerRuntimeVersion: 'containerd://1.4.8+azure', osImage: Ubuntu 18.04.5 LTS, kernelVersion: 5.4.0-1055-azure, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: aks-bigmem-20417733-vmss000001, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: aks-bigmem-20417733-vmss000002
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: aks-bigmem-20417733-vmss000002, agentpool: bigmem, kubernetes.azure.com/cluster: MC_lab}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.6}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.20.9, containerRuntimeVersion: 'containerd://1.4.8+azure', osImage: Ubuntu 18.04.5 LTS, kernelVersion: 5.4.0-1055-azure, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: aks-bigmem-20417733-vmss000002, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: tiles-79c5d6b8f7-d6k9w
    namespace: maps
    creationTimestamp: '2026-09-15T09:25:00Z'
    ownerReferences:
    - {kind: ReplicaSet, name: tiles-79c5d6b8f7, controller: true}
  spec:
    containers:
    - name: tiles
      image: registry.example.com/tiles:1.4.2
      resources:
        requests: {memory: 12Gi}
  status:
    phase: Pending
    conditions:
    - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-09-15T09:25:00Z', reason: Unschedulable, message: '0/3 nodes are available: 3 Insufficient memory.'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: tiles-79c5d6b8f7-v2r8m
    namespace: maps
    creationTimestamp: '2026-09-15T09:25:00Z'
    ownerReferences:
    - {kind: ReplicaSet, name: tiles-79c5d6b8f7, controller: true}
  spec:
    containers:
    - name: tiles
      image: registry.example.com/tiles:1.4.2
      resources:
        requests: {memory: 12Gi}
  status:
    phase: Pending
    conditions:
    - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-09-15T09:25:00Z', reason: Unschedulable, message: '0/3 nodes are available: 3 Insufficient memory.'}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: cluster-autoscaler-status, namespace: kube-system, creationTimestamp: '2026-08-16T10:00:00Z'}
  data: {status: "Cluster-autoscaler status at 2026-09-15 09:59:52.1 +0000 UTC:\nCluster-wide:\n  Health:      Healthy (ready=3 unready=0 notStarted=0 longNotStarted=0 registered=3 longUnregistered=0)\n  ScaleUp:     NoActivity (ready=3 registered=3)\n\nNodeGroups:\n  Name:        aks-bigmem-20417733-vmss\n  Health:      Healthy (ready=3 unready=0 notStarted=0 longNotStarted=0 registered=3 longUnregistered=0 cloudProviderTarget=3 (minSize=3, maxSize=39))\n  ScaleUp:     Backoff (ready=3 cloudProviderTarget=3)\n"}
- apiVersion: v1
  kind: Event
  metadata: {name: tiles-79c5d6b8f7-d6k9w.185f175d44b62d82, namespace: maps}
  involvedObject: {kind: Pod, name: tiles-79c5d6b8f7-d6k9w, namespace: maps}
  type: Warning
  reason: FailedScheduling
  message: '0/3 nodes are available: 3 Insufficient memory.'
  count: 30
  firstTimestamp: '2026-09-15T09:25:00Z'
  lastTimestamp: '2026-09-15T09:59:00Z'
  source: {component: default-scheduler}
- apiVersion: v1
  kind: Event
  metadata: {name: tiles-79c5d6b8f7-d6k9w.1896dde88eff94ca, namespace: maps}
  involvedObject: {kind: Pod, name: tiles-79c5d6b8f7-d6k9w, namespace: maps}
  type: Normal
  reason: NotTriggerScaleUp
  message: 'pod didn''t trigger scale-up: 1 in backoff after failed scale-up'
  count: 190
  firstTimestamp: '2026-09-15T09:26:00Z'
  lastTimestamp: '2026-09-15T09:59:42Z'
  source: {component: cluster-autoscaler}
- apiVersion: v1
  kind: Event
  metadata: {name: cluster-autoscaler-status.1851914ef6329030, namespace: kube-system}
  involvedObject: {kind: ConfigMap, name: cluster-autoscaler-status, namespace: kube-system}
  type: Warning
  reason: FailedToScaleUpGroup
  message: 'Scale-up failed for group aks-bigmem-20417733-vmss: Failed to increase capacity for scale set "aks-bigmem-20417733-vmss" to 33: Subnet sn-nodes with address prefix 192.0.2.0/27 does not have enough capacity for 30 IP addresses.'
  count: 3
  firstTimestamp: '2026-09-15T09:25:30Z'
  lastTimestamp: '2026-09-15T09:42:00Z'
  source: {component: cluster-autoscaler}
