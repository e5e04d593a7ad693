apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: aks-system-31870452-vmss000000
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: aks-system-31870452-vmss000000, kubernetes.io/os: linux, kubernetes.azure.com/agentpool: system}
  spec: {providerID: 'azure:///subscriptions/d37882d6-56df-58a8-a3ab-26bd84250631/resourceGroups/mc_lab/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-31870452-vmss/virtualMachines/0'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.60}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.32.4, containerRuntimeVersion: 'containerd://1.7.27-1', osImage: Ubuntu 22.04.5 LTS, kernelVersion: 5.15.0-1088-azure, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: aks-system-31870452-vmss000000, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: aks-system-31870452-vmss000000, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: aks-apps-31870452-vmss000002
    creationTimestamp: '2026-09-15T09:48:00Z'
    labels: {kubernetes.io/hostname: aks-apps-31870452-vmss000002, kubernetes.io/os: linux, kubernetes.azure.com/agentpool: apps}
  spec: {providerID: 'azure:///subscriptions/d37882d6-56df-58a8-a3ab-26bd84250631/resourceGroups/mc_lab/providers/Microsoft.Compute/virtualMachineScaleSets/aks-apps-31870452-vmss/virtualMachines/2'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.62}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:48:30Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:48:30Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T09:48:30Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:48:30Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.32.4, containerRuntimeVersion: 'containerd://1.7.27-1', osImage: Ubuntu 22.04.5 LTS, kernelVersion: 5.15.0-1088-azure, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: aks-apps-31870452-vmss000002, namespace: kube-node-lease, creationTimestamp: '2026-09-15T09:48:00Z'}
  spec: {holderIdentity: aks-apps-31870452-vmss000002, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: postgres-1
    namespace: orders
    creationTimestamp: '2026-09-15T09:50:30Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: StatefulSet, name: postgres, controller: true}
    labels: {app: postgres}
  spec:
    nodeName: aks-apps-31870452-vmss000002
    containers:
    - {name: postgres, image: 'registry.example.com/orders/postgres:1.4'}
    volumes:
    - name: data
      persistentVolumeClaim: {claimName: data-postgres-1}
  status:
    phase: Running
    startTime: '2026-09-15T09:50:30Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:50:30Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:52:36Z'}
    containerStatuses:
    - name: postgres
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T09:52:12Z'}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: postgres, namespace: orders, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec:
    maxUnavailable: 1
    selector:
      matchLabels: {app: postgres}
  status: {currentHealthy: 2, desiredHealthy: 1, expectedPods: 2, disruptionsAllowed: 1}
- apiVersion: v1
  kind: Pod
  metadata:
    name: postgres-0
    namespace: orders
    creationTimestamp: '2026-09-15T09:49:30Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: StatefulSet, name: postgres, controller: true}
    labels: {app: postgres}
  spec:
    nodeName: aks-system-31870452-vmss000000
    containers:
    - {name: postgres, image: 'registry.example.com/orders/postgres:1.4'}
  status:
    phase: Running
    startTime: '2026-09-15T09:49:30Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:49:30Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:50:00Z'}
    containerStatuses:
    - name: postgres
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T09:49:42Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: aks-apps-31870452-vmss000001.4a7c85a22765, namespace: default, creationTimestamp: '2026-09-15T09:49:30Z'}
  involvedObject: {kind: Node, name: aks-apps-31870452-vmss000001}
  type: Warning
  reason: Drain
  message: 'Eviction blocked by Too many Requests (usually a pdb): postgres-1'
  count: 6
  firstTimestamp: '2026-09-15T09:49:30Z'
  lastTimestamp: '2026-09-15T09:50:00Z'
  source: {component: upgrader}
- apiVersion: v1
  kind: Event
  metadata: {name: aks-apps-31870452-vmss000001.f15ce0783b6b, namespace: default, creationTimestamp: '2026-09-15T09:53:00Z'}
  involvedObject: {kind: Node, name: aks-apps-31870452-vmss000001}
  type: Normal
  reason: RemovingNode
  message: 'Node aks-apps-31870452-vmss000001 event: Removing Node aks-apps-31870452-vmss000001 from Controller'
  count: 1
  firstTimestamp: '2026-09-15T09:53:00Z'
  lastTimestamp: '2026-09-15T09:53:00Z'
  source: {component: node-controller}
- apiVersion: v1
  kind: Event
  metadata: {name: aks-apps-31870452-vmss000002.65d30f7e8680, namespace: default, creationTimestamp: '2026-09-15T09:48:00Z'}
  involvedObject: {kind: Node, name: aks-apps-31870452-vmss000002}
  type: Warning
  reason: InvalidDiskCapacity
  message: invalid capacity 0 on image filesystem
  count: 1
  firstTimestamp: '2026-09-15T09:48:00Z'
  lastTimestamp: '2026-09-15T09:48:00Z'
  source: {component: kubelet, host: aks-apps-31870452-vmss000002}
- apiVersion: v1
  kind: Event
  metadata: {name: aks-apps-31870452-vmss000002.1b50703b81c9, namespace: default, creationTimestamp: '2026-09-15T09:48:12Z'}
  involvedObject: {kind: Node, name: aks-apps-31870452-vmss000002}
  type: Warning
  reason: ContainerdStart
  message: Starting containerd container runtime...
  count: 1
  firstTimestamp: '2026-09-15T09:48:12Z'
  lastTimestamp: '2026-09-15T09:48:12Z'
  source: {component: systemd-monitor}
- apiVersion: v1
  kind: Event
  metadata: {name: postgres-1.365f830fb418, namespace: orders, creationTimestamp: '2026-09-15T09:50:30Z'}
  involvedObject: {kind: Pod, name: postgres-1, namespace: orders}
  type: Warning
  reason: FailedAttachVolume
  message: Multi-Attach error for volume "pvc-9ccb5c92-d30f-5e2a-96bd-78051c08afa5" Volume is already exclusively attached to one node and can't be attached to another
  count: 1
  firstTimestamp: '2026-09-15T09:50:30Z'
  lastTimestamp: '2026-09-15T09:50:30Z'
  source: {component: attachdetach-controller}
- apiVersion: v1
  kind: Event
  metadata: {name: postgres-1.73d96c980416, namespace: orders, creationTimestamp: '2026-09-15T09:51:48Z'}
  involvedObject: {kind: Pod, name: postgres-1, namespace: orders}
  type: Normal
  reason: SuccessfulAttachVolume
  message: AttachVolume.Attach succeeded for volume "pvc-9ccb5c92-d30f-5e2a-96bd-78051c08afa5"
  count: 1
  firstTimestamp: '2026-09-15T09:51:48Z'
  lastTimestamp: '2026-09-15T09:51:48Z'
  source: {component: attachdetach-controller}
