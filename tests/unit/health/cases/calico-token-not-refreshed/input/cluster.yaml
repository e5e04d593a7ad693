apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: metal-06
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: metal-06}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.66}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.28.8, containerRuntimeVersion: 'containerd://1.7.28', osImage: Ubuntu 24.04.3 LTS, kernelVersion: 6.8.0-90-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: metal-06, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: metal-07
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: metal-07}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.67}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.28.8, containerRuntimeVersion: 'containerd://1.7.28', osImage: Ubuntu 24.04.3 LTS, kernelVersion: 6.8.0-90-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: metal-07, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: calico-node-4hq8m
    namespace: kube-system
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {k8s-app: calico-node}
    ownerReferences:
    - {kind: DaemonSet, name: calico-node, controller: true}
  spec:
    nodeName: metal-06
    containers:
    - {name: calico-node, image: 'registry.example.com/calico-node:1.4.2'}
  status:
    phase: Running
    startTime: '2026-08-16T10:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z'}
    containerStatuses:
    - name: calico-node
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-08-16T10:00:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: calico-node-zv6td
    namespace: kube-system
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {k8s-app: calico-node}
    ownerReferences:
    - {kind: DaemonSet, name: calico-node, controller: true}
  spec:
    nodeName: metal-07
    containers:
    - {name: calico-node, image: 'registry.example.com/calico-node:1.4.2'}
  status:
    phase: Running
    startTime: '2026-08-16T10:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z'}
    containerStatuses:
    - name: calico-node
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-08-16T10:00:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: billing-6c9d7f5b84-w2xkq
    namespace: shop
    creationTimestamp: '2026-09-15T09:22:00Z'
    ownerReferences:
    - {kind: ReplicaSet, name: billing-6c9d7f5b84, controller: true}
  spec:
    nodeName: metal-07
    containers:
    - {name: billing, image: 'registry.example.com/billing:1.4.2'}
  status:
    phase: Pending
    startTime: '2026-09-15T09:22:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:22:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:22:00Z'}
    containerStatuses:
    - name: billing
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Pod
  metadata:
    name: mailer-58b7c6d9f4-j8tzn
    namespace: shop
    creationTimestamp: '2026-09-15T09:38:00Z'
    ownerReferences:
    - {kind: ReplicaSet, name: mailer-58b7c6d9f4, controller: true}
  spec:
    nodeName: metal-07
    containers:
    - {name: mailer, image: 'registry.example.com/mailer:1.4.2'}
  status:
    phase: Pending
    startTime: '2026-09-15T09:38:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:38:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:38:00Z'}
    containerStatuses:
    - name: mailer
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Pod
  metadata:
    name: billing-6c9d7f5b84-5mnrc
    namespace: shop
    creationTimestamp: '2026-09-15T09:22:00Z'
    ownerReferences:
    - {kind: ReplicaSet, name: billing-6c9d7f5b84, controller: true}
  spec:
    nodeName: metal-06
    containers:
    - {name: billing, image: 'registry.example.com/billing:1.4.2'}
  status:
    phase: Running
    startTime: '2026-09-15T09:22:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:22:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:22:00Z'}
    containerStatuses:
    - name: billing
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T09:22:00Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: billing-6c9d7f5b84-w2xkq.18a8d8bbd7471122, namespace: shop}
  involvedObject: {kind: Pod, name: billing-6c9d7f5b84-w2xkq, namespace: shop}
  type: Warning
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "148de9c5a7a44d19e56cd9ae1a554bf67847afb0c58f6e12fa29ac7ddfca9940": plugin type="calico" failed (add): error getting ClusterInformation: connection is unauthorized: Unauthorized'
  count: 1
  firstTimestamp: '2026-09-15T09:22:00Z'
  lastTimestamp: '2026-09-15T09:22:00Z'
  source: {component: kubelet, host: metal-07}
- apiVersion: v1
  kind: Event
  metadata: {name: billing-6c9d7f5b84-w2xkq.187f9cdf57cd3962, namespace: shop}
  involvedObject: {kind: Pod, name: billing-6c9d7f5b84-w2xkq, namespace: shop}
  type: Normal
  reason: SandboxChanged
  message: Pod sandbox changed, it will be killed and re-created.
  count: 171
  firstTimestamp: '2026-09-15T09:22:00Z'
  lastTimestamp: '2026-09-15T09:59:42Z'
  source: {component: kubelet, host: metal-07}
- apiVersion: v1
  kind: Event
  metadata: {name: mailer-58b7c6d9f4-j8tzn.18d9468685e6a71d, namespace: shop}
  involvedObject: {kind: Pod, name: mailer-58b7c6d9f4-j8tzn, namespace: shop}
  type: Warning
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "8e35c2cd3bf6641bdb0e2050b76932cbb2e6034a0ddacc1d9bea82a6ba57f7cf": plugin type="calico" failed (add): error getting ClusterInformation: connection is unauthorized: Unauthorized'
  count: 1
  firstTimestamp: '2026-09-15T09:38:00Z'
  lastTimestamp: '2026-09-15T09:38:00Z'
  source: {component: kubelet, host: metal-07}
- apiVersion: v1
  kind: Event
  metadata: {name: mailer-58b7c6d9f4-j8tzn.187f9cdf57cd3962, namespace: shop}
  involvedObject: {kind: Pod, name: mailer-58b7c6d9f4-j8tzn, namespace: shop}
  type: Normal
  reason: SandboxChanged
  message: Pod sandbox changed, it will be killed and re-created.
  count: 99
  firstTimestamp: '2026-09-15T09:38:00Z'
  lastTimestamp: '2026-09-15T09:59:48Z'
  source: {component: kubelet, host: metal-07}
