apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: aks-apps-27183645-vmss000001
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: aks-apps-27183645-vmss000001, kubernetes.io/os: linux, kubernetes.azure.com/agentpool: apps}
  spec: {providerID: 'azure:///subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/mc_lab/providers/Microsoft.Compute/virtualMachineScaleSets/aks-apps-27183645-vmss/virtualMachines/1'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.18}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.25.5, containerRuntimeVersion: 'containerd://1.6.15+azure-1', osImage: Ubuntu 22.04.5 LTS, kernelVersion: 5.15.0-1033-azure, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: aks-apps-27183645-vmss000001, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: aks-apps-27183645-vmss000001, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: aks-apps-27183645-vmss000002
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: aks-apps-27183645-vmss000002, kubernetes.io/os: linux, kubernetes.azure.com/agentpool: apps}
  spec:
    taints:
    - {key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: '2026-09-15T09:32:00Z'}
    unschedulable: true
    providerID: azure:///subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/mc_lab/providers/Microsoft.Compute/virtualMachineScaleSets/aks-apps-27183645-vmss/virtualMachines/2
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.235}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.25.5, containerRuntimeVersion: 'containerd://1.6.15+azure-1', osImage: Ubuntu 22.04.5 LTS, kernelVersion: 5.15.0-1033-azure, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: aks-apps-27183645-vmss000002, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: aks-apps-27183645-vmss000002, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: aks-apps-27183645-vmss000003
    creationTimestamp: '2026-09-15T09:29:00Z'
    labels: {kubernetes.io/hostname: aks-apps-27183645-vmss000003, kubernetes.io/os: linux, kubernetes.azure.com/agentpool: apps}
  spec: {providerID: 'azure:///subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/mc_lab/providers/Microsoft.Compute/virtualMachineScaleSets/aks-apps-27183645-vmss/virtualMachines/3'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.243}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:29:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:29:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T09:29:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:29:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.25.5, containerRuntimeVersion: 'containerd://1.6.15+azure-1', osImage: Ubuntu 22.04.5 LTS, kernelVersion: 5.15.0-1033-azure, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: aks-apps-27183645-vmss000003, namespace: kube-node-lease, creationTimestamp: '2026-09-15T09:29:00Z'}
  spec: {holderIdentity: aks-apps-27183645-vmss000003, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: reports-776dd6cf49-hq2vb
    namespace: applications
    creationTimestamp: '2026-09-09T04:00:00Z'
    uid: 8f5919c8-74f6-5f11-841f-7e9ba303abd6
    labels: {app: reports}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: reports-776dd6cf49, controller: true}
  spec:
    containers:
    - {name: app, image: 'registry.example.com/shop/app:2.4'}
    nodeName: aks-apps-27183645-vmss000002
  status:
    phase: Running
    startTime: '2026-09-09T04:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-09T04:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-09T04:00:00Z'}
    containerStatuses:
    - name: app
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-09T04:00:00Z'}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: reports, namespace: applications, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec:
    minAvailable: 1
    selector:
      matchLabels: {app: reports}
  status:
    expectedPods: 1
    currentHealthy: 1
    desiredHealthy: 1
    disruptionsAllowed: 0
    conditions:
    - {type: DisruptionAllowed, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: InsufficientPods}
- apiVersion: v1
  kind: Event
  metadata: {name: aks-apps-27183645-vmss000002.7fc5b4e2c2eabf9f, namespace: default, creationTimestamp: '2026-09-15T09:32:00Z'}
  involvedObject: {kind: Node, name: aks-apps-27183645-vmss000002}
  reason: Drain
  message: 'Draining node: aks-apps-27183645-vmss000002'
  type: Normal
  count: 1
  firstTimestamp: '2026-09-15T09:32:00Z'
  lastTimestamp: '2026-09-15T09:32:00Z'
  source: {component: upgrader}
- apiVersion: v1
  kind: Event
  metadata: {name: aks-apps-27183645-vmss000002.99e67e4a5dc7ee64, namespace: default, creationTimestamp: '2026-09-15T09:32:12Z'}
  involvedObject: {kind: Node, name: aks-apps-27183645-vmss000002}
  reason: Drain
  message: 'Eviction blocked by Too many Requests (usually a pdb): [reports-776dd6cf49-hq2vb]'
  type: Warning
  count: 310
  firstTimestamp: '2026-09-15T09:32:12Z'
  lastTimestamp: '2026-09-15T09:59:48Z'
  source: {component: upgrader}
