apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-41.eu-west-1.compute.internal
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-41.eu-west-1.compute.internal, kubernetes.io/os: linux, eks.amazonaws.com/nodegroup: general}
  spec: {providerID: 'aws:///eu-west-1a/i-06ce6b2941763de35'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.41}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.27.4-eks-8ccc7ba, containerRuntimeVersion: 'containerd://1.6.19', osImage: Amazon Linux 2, kernelVersion: 5.10.186-179.751.amzn2.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-41.eu-west-1.compute.internal, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: ip-192-0-2-41.eu-west-1.compute.internal, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-87.eu-west-1.compute.internal
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-87.eu-west-1.compute.internal, kubernetes.io/os: linux, eks.amazonaws.com/nodegroup: general}
  spec: {providerID: 'aws:///eu-west-1a/i-00b0e92eda7955de0'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.87}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.27.4-eks-8ccc7ba, containerRuntimeVersion: 'containerd://1.6.19', osImage: Amazon Linux 2, kernelVersion: 5.10.186-179.751.amzn2.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-87.eu-west-1.compute.internal, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: ip-192-0-2-87.eu-west-1.compute.internal, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: cart-5c9d7b6f4-h7k2p
    namespace: shop
    creationTimestamp: '2026-09-15T09:25:00Z'
    uid: 21589196-04ff-58ce-b575-868ea6d7f871
    labels: {app: cart}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: cart-5c9d7b6f4, controller: true}
  spec:
    containers:
    - {name: app, image: 'registry.example.com/shop/app:2.4'}
    nodeName: ip-192-0-2-87.eu-west-1.compute.internal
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
  metadata: {name: cart-5c9d7b6f4-h7k2p.e4c7131d352676e7, namespace: shop, creationTimestamp: '2026-09-15T09:25:06Z'}
  involvedObject: {kind: Pod, name: cart-5c9d7b6f4-h7k2p, namespace: shop}
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to get sandbox image "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.5": failed to pull image "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.5": failed to pull and unpack image "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.5": failed to resolve reference "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.5": pulling from host 111122223333.dkr.ecr.eu-west-1.amazonaws.com failed with status code [manifests 3.5]: 401 Unauthorized'
  type: Warning
  count: 150
  firstTimestamp: '2026-09-15T09:25:06Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: ip-192-0-2-87.eu-west-1.compute.internal}
- apiVersion: v1
  kind: Pod
  metadata:
    name: ledger-7f6b8c5d9-m4w8z
    namespace: billing
    creationTimestamp: '2026-09-15T09:38:00Z'
    uid: 02bad723-3f36-5b16-a587-eb51b93bd046
    labels: {app: ledger}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: ledger-7f6b8c5d9, controller: true}
  spec:
    containers:
    - {name: app, image: 'registry.example.com/shop/app:2.4'}
    nodeName: ip-192-0-2-87.eu-west-1.compute.internal
  status:
    phase: Pending
    startTime: '2026-09-15T09:38:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:38:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:38:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: app
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Event
  metadata: {name: ledger-7f6b8c5d9-m4w8z.a64c01adc30389f6, namespace: billing, creationTimestamp: '2026-09-15T09:38:06Z'}
  involvedObject: {kind: Pod, name: ledger-7f6b8c5d9-m4w8z, namespace: billing}
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to get sandbox image "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.5": failed to pull image "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.5": failed to pull and unpack image "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.5": failed to resolve reference "111122223333.dkr.ecr.eu-west-1.amazonaws.com/eks/pause:3.5": pulling from host 111122223333.dkr.ecr.eu-west-1.amazonaws.com failed with status code [manifests 3.5]: 401 Unauthorized'
  type: Warning
  count: 98
  firstTimestamp: '2026-09-15T09:38:06Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: ip-192-0-2-87.eu-west-1.compute.internal}
- apiVersion: v1
  kind: Pod
  metadata:
    name: cart-5c9d7b6f4-q9t5n
    namespace: shop
    creationTimestamp: '2026-09-15T09:25:00Z'
    uid: 23837c11-142a-5140-813e-5865e1edb62b
    labels: {app: cart}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: cart-5c9d7b6f4, controller: true}
  spec:
    containers:
    - {name: app, image: 'registry.example.com/shop/app:2.4'}
    nodeName: ip-192-0-2-41.eu-west-1.compute.internal
  status:
    phase: Running
    startTime: '2026-09-15T09:25:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:25:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:25:00Z'}
    containerStatuses:
    - name: app
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T09:25:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: aws-node-6vj8s
    namespace: kube-system
    creationTimestamp: '2026-08-16T10:00:00Z'
    uid: 5055e009-5cda-5ab5-a838-55129024d204
    labels: {app: aws-node}
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: aws-node, controller: true}
  spec:
    containers:
    - {name: aws-node, image: '111122223333.dkr.ecr.eu-west-1.amazonaws.com/amazon-k8s-cni:v1.13.4'}
    nodeName: ip-192-0-2-87.eu-west-1.compute.internal
  status:
    phase: Running
    startTime: '2026-08-16T10:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z'}
    containerStatuses:
    - name: aws-node
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-08-16T10:00:00Z'}
