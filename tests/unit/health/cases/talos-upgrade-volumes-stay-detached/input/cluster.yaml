apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: cp-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: cp-1, kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: ''}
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
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T08:50:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.35.2, containerRuntimeVersion: 'containerd://2.2.2', osImage: Talos (v1.13.8), kernelVersion: 6.18.29-talos, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: cp-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: cp-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: store-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: store-1, kubernetes.io/os: linux, extensions.talos.dev/iscsi-tools: v0.2.0}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.88}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:12:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.35.2, containerRuntimeVersion: 'containerd://2.2.2', osImage: Talos (v1.13.8), kernelVersion: 6.18.29-talos, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: store-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: store-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: store-2
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: store-2, kubernetes.io/os: linux, extensions.talos.dev/iscsi-tools: v0.2.0}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.216}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:02:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.35.2, containerRuntimeVersion: 'containerd://2.2.2', osImage: Talos (v1.13.8), kernelVersion: 6.18.29-talos, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: store-2, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: store-2, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: store-1.9011d521bc562a31, namespace: default, creationTimestamp: '2026-09-15T09:12:00Z'}
  involvedObject: {kind: Node, name: store-1}
  reason: Rebooted
  message: 'Node store-1 has been rebooted, boot id: b72f1bcd-e229-57e2-bb24-d01077785f16'
  type: Warning
  count: 1
  firstTimestamp: '2026-09-15T09:12:00Z'
  lastTimestamp: '2026-09-15T09:12:00Z'
  source: {component: kubelet, host: store-1}
- apiVersion: v1
  kind: Pod
  metadata:
    name: postgres-0
    namespace: db
    creationTimestamp: '2026-09-15T09:15:00Z'
    uid: be0ec0df-d72d-5e1f-b9c8-fe96dc37ee6a
    labels: {app: postgres}
    ownerReferences:
    - {apiVersion: apps/v1, kind: StatefulSet, name: postgres, controller: true}
  spec:
    containers:
    - {name: app, image: 'registry.example.com/shop/app:2.4'}
    nodeName: store-1
    volumes:
    - name: data
      persistentVolumeClaim: {claimName: data-postgres-0}
  status:
    phase: Pending
    startTime: '2026-09-15T09:15:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:15:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:15:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: app
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Event
  metadata: {name: postgres-0.ba71aad17f898d65, namespace: db, creationTimestamp: '2026-09-15T09:17:00Z'}
  involvedObject: {kind: Pod, name: postgres-0, namespace: db}
  reason: FailedAttachVolume
  message: 'AttachVolume.Attach failed for volume "pvc-ecb6ef11-6851-584f-8ae7-01a5a2789a1e" : rpc error: code = DeadlineExceeded desc = volume pvc-ecb6ef11-6851-584f-8ae7-01a5a2789a1e failed to attach to node store-1 with attachmentID csi-e5230473c72ebc27acdad76908fdacff0a9e999a12555f6c5fdcbcb4dd6b8648'
  type: Warning
  count: 18
  firstTimestamp: '2026-09-15T09:17:00Z'
  lastTimestamp: '2026-09-15T09:59:00Z'
  source: {component: attachdetach-controller}
- apiVersion: v1
  kind: Pod
  metadata:
    name: instance-manager-a898df22bfc74a1ae298c73211ab3b31
    namespace: longhorn-system
    creationTimestamp: '2026-09-15T09:14:00Z'
    uid: 78882e6b-4931-543e-bae4-68ee43cea931
    labels: {longhorn.io/component: instance-manager}
    ownerReferences:
    - {apiVersion: longhorn.io/v1beta2, kind: InstanceManager, name: instance-manager-a898df22bfc74a1ae298c73211ab3b31, controller: true}
  spec:
    containers:
    - {name: instance-manager, image: 'longhornio/longhorn-instance-manager:v1.12.0'}
    nodeName: store-1
  status:
    phase: Running
    startTime: '2026-09-15T09:14:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:14:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:14:00Z'}
    containerStatuses:
    - name: instance-manager
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T09:14:00Z'}
