apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-111.eu-west-1.compute.internal
    creationTimestamp: '2026-09-13T09:40:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-111.eu-west-1.compute.internal, eks.amazonaws.com/nodegroup: general}
  spec: {providerID: 'aws:///eu-west-1a/i-0f6e0a1e2ac41945a'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.111}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-13T09:40:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-13T09:40:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-13T09:40:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.29.0-eks-5e0fdde, containerRuntimeVersion: 'containerd://1.7.11', osImage: Amazon Linux 2, kernelVersion: 5.10.205-195.807.amzn2.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-111.eu-west-1.compute.internal, namespace: kube-node-lease, creationTimestamp: '2026-09-13T09:40:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-112.eu-west-1.compute.internal
    creationTimestamp: '2026-09-13T09:40:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-112.eu-west-1.compute.internal, eks.amazonaws.com/nodegroup: general}
  spec: {providerID: 'aws:///eu-west-1a/i-0b1556dea32e9d0cd'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.112}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-13T09:40:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-13T09:40:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-13T09:40:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.29.0-eks-5e0fdde, containerRuntimeVersion: 'containerd://1.7.11', osImage: Amazon Linux 2, kernelVersion: 5.10.205-195.807.amzn2.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-112.eu-west-1.compute.internal, namespace: kube-node-lease, creationTimestamp: '2026-09-13T09:40:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: aws-node-6tq2h
    namespace: kube-system
    creationTimestamp: '2026-09-13T09:40:00Z'
    ownerReferences:
    - {kind: DaemonSet, name: aws-node, controller: true}
  spec:
    nodeName: ip-192-0-2-111.eu-west-1.compute.internal
    containers:
    - {name: aws-node, image: 'registry.example.com/aws-node:1.4.2'}
  status:
    phase: Running
    startTime: '2026-09-13T09:40:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-13T09:40:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-13T09:40:00Z'}
    containerStatuses:
    - name: aws-node
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-13T09:40:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: orders-7b5f8c6d49-q4vzs
    namespace: shop
    creationTimestamp: '2026-09-15T09:01:00Z'
    ownerReferences:
    - {kind: ReplicaSet, name: orders-7b5f8c6d49, controller: true}
  spec:
    nodeName: ip-192-0-2-111.eu-west-1.compute.internal
    containers:
    - {name: orders, image: 'registry.example.com/orders:1.4.2'}
  status:
    phase: Pending
    startTime: '2026-09-15T09:01:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:01:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:01:00Z'}
    containerStatuses:
    - name: orders
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Pod
  metadata:
    name: report-29824410-m7xwd
    namespace: shop
    creationTimestamp: '2026-09-15T09:30:00Z'
    ownerReferences:
    - {kind: Job, name: report-29824410, controller: true}
  spec:
    nodeName: ip-192-0-2-111.eu-west-1.compute.internal
    containers:
    - {name: report, image: 'registry.example.com/report:1.4.2'}
  status:
    phase: Pending
    startTime: '2026-09-15T09:30:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:30:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:30:00Z'}
    containerStatuses:
    - name: report
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Pod
  metadata:
    name: orders-7b5f8c6d49-8jn2c
    namespace: shop
    creationTimestamp: '2026-09-15T09:01:00Z'
    ownerReferences:
    - {kind: ReplicaSet, name: orders-7b5f8c6d49, controller: true}
  spec:
    nodeName: ip-192-0-2-112.eu-west-1.compute.internal
    containers:
    - {name: orders, image: 'registry.example.com/orders:1.4.2'}
  status:
    phase: Running
    startTime: '2026-09-15T09:01:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:01:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:01:00Z'}
    containerStatuses:
    - name: orders
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T09:01:00Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: orders-7b5f8c6d49-q4vzs.18c9d3f6a40ed577, namespace: shop}
  involvedObject: {kind: Pod, name: orders-7b5f8c6d49-q4vzs, namespace: shop}
  type: Warning
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to get sandbox image "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.1-eksbuild.1": failed to pull image "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.1-eksbuild.1": failed to pull and unpack image "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.1-eksbuild.1": failed to resolve reference "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.1-eksbuild.1": pull access denied, repository does not exist or may require authorization: authorization failed: no basic auth credentials'
  count: 255
  firstTimestamp: '2026-09-15T09:01:00Z'
  lastTimestamp: '2026-09-15T09:55:24Z'
  source: {component: kubelet, host: ip-192-0-2-111.eu-west-1.compute.internal}
- apiVersion: v1
  kind: Event
  metadata: {name: report-29824410-m7xwd.18c9d3f6a40ed577, namespace: shop}
  involvedObject: {kind: Pod, name: report-29824410-m7xwd, namespace: shop}
  type: Warning
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to get sandbox image "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.1-eksbuild.1": failed to pull image "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.1-eksbuild.1": failed to pull and unpack image "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.1-eksbuild.1": failed to resolve reference "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.1-eksbuild.1": pull access denied, repository does not exist or may require authorization: authorization failed: no basic auth credentials'
  count: 137
  firstTimestamp: '2026-09-15T09:30:00Z'
  lastTimestamp: '2026-09-15T09:59:48Z'
  source: {component: kubelet, host: ip-192-0-2-111.eu-west-1.compute.internal}
