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
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.7, containerRuntimeVersion: 'containerd://1.6.9', osImage: Ubuntu 22.04.5 LTS, kernelVersion: 5.15.0-119-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: cp-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: cp-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: wk-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: wk-1, kubernetes.io/os: linux}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.132}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.7, containerRuntimeVersion: 'containerd://1.6.9', osImage: Ubuntu 22.04.5 LTS, kernelVersion: 5.15.0-119-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: wk-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: wk-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: wk-2
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: wk-2, kubernetes.io/os: linux}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.168}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.7, containerRuntimeVersion: 'containerd://1.6.9', osImage: Ubuntu 22.04.5 LTS, kernelVersion: 5.15.0-119-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: wk-2, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: wk-2, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: calico-node-f4s8k
    namespace: kube-system
    creationTimestamp: '2026-09-13T09:40:00Z'
    uid: 223008b4-6fcf-5a5d-874a-288fcc10a246
    labels: {k8s-app: calico-node}
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: calico-node, controller: true}
  spec:
    containers:
    - name: calico-node
      image: docker.io/calico/node:v3.24.1
      env:
      - {name: CALICO_MANAGE_CNI, value: 'false'}
      - {name: CALICO_NETWORKING_BACKEND, value: none}
    nodeName: wk-1
    hostNetwork: true
  status:
    phase: Running
    startTime: '2026-09-13T09:40:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-13T09:40:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-13T09:40:00Z'}
    containerStatuses:
    - name: calico-node
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-13T09:40:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-69c7d8f5b-c8n2j
    namespace: shop
    creationTimestamp: '2026-09-15T09:25:00Z'
    uid: 2e95bfce-bac8-558b-bddc-caf02d85cd4f
    labels: {app: web}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: web-69c7d8f5b, controller: true}
  spec:
    containers:
    - {name: app, image: 'registry.example.com/shop/app:2.4'}
    nodeName: wk-1
  status:
    phase: Pending
    startTime: '2026-09-15T09:25:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:25:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:25:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: app
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Event
  metadata: {name: web-69c7d8f5b-c8n2j.77aa78abbcbbe02e, namespace: shop, creationTimestamp: '2026-09-15T09:25:06Z'}
  involvedObject: {kind: Pod, name: web-69c7d8f5b-c8n2j, namespace: shop}
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "043a718774c572bd8a25adbeb1bfcd5c0256ae11cecf9f9c3f925d0e52beaf89": plugin type="calico" failed (add): error getting ClusterInformation: connection is unauthorized: Unauthorized'
  type: Warning
  count: 1
  firstTimestamp: '2026-09-15T09:25:06Z'
  lastTimestamp: '2026-09-15T09:25:06Z'
  source: {component: kubelet, host: wk-1}
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-5b8c6f7d9-l3v6t
    namespace: shop
    creationTimestamp: '2026-09-14T00:40:00Z'
    uid: a62d7bf8-d996-58bd-bc18-b40801417dd0
    labels: {app: web}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: web-5b8c6f7d9, controller: true}
    deletionTimestamp: '2026-09-15T09:27:00Z'
    deletionGracePeriodSeconds: 30
  spec:
    containers:
    - {name: app, image: 'registry.example.com/shop/app:2.4'}
    nodeName: wk-1
  status:
    phase: Running
    startTime: '2026-09-14T00:40:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-14T00:40:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:26:36Z', reason: ContainersNotReady}
    containerStatuses:
    - name: app
      ready: false
      restartCount: 0
      state:
        terminated: {exitCode: 0, reason: Completed, finishedAt: '2026-09-15T09:26:36Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: web-5b8c6f7d9-l3v6t.d40a9ac362e2bd13, namespace: shop, creationTimestamp: '2026-09-15T09:27:00Z'}
  involvedObject: {kind: Pod, name: web-5b8c6f7d9-l3v6t, namespace: shop}
  reason: FailedKillPod
  message: 'error killing pod: failed to "KillPodSandbox" for "a62d7bf8-d996-58bd-bc18-b40801417dd0" with KillPodSandboxError: "rpc error: code = Unknown desc = failed to destroy network for sandbox \"e3b98a4da31a127d4bde6e43033f66ba274cab0eb7eb1c70ec41402bf6273dd8\": plugin type=\"calico\" failed (delete): error getting ClusterInformation: connection is unauthorized: Unauthorized"'
  type: Warning
  count: 152
  firstTimestamp: '2026-09-15T09:27:00Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: wk-1}
- apiVersion: v1
  kind: Event
  metadata: {name: web-69c7d8f5b-c8n2j.a9bd0b06c9bc96a3, namespace: shop, creationTimestamp: '2026-09-15T09:25:18Z'}
  involvedObject: {kind: Pod, name: web-69c7d8f5b-c8n2j, namespace: shop}
  reason: SandboxChanged
  message: Pod sandbox changed, it will be killed and re-created.
  type: Normal
  count: 160
  firstTimestamp: '2026-09-15T09:25:18Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: wk-1}
