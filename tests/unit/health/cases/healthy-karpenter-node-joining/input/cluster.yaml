apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-51.ec2.internal
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-51.ec2.internal, kubernetes.io/os: linux, eks.amazonaws.com/nodegroup: general}
  spec: {providerID: 'aws:///us-east-1a/i-0031b4af5197ec30a'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.51}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.31.7-eks-473151a, containerRuntimeVersion: 'containerd://1.7.27', osImage: Amazon Linux 2023.7.20250414, kernelVersion: 6.1.132-147.221.amzn2023.x86_64, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-51.ec2.internal, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: ip-192-0-2-51.ec2.internal, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-52.ec2.internal
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-52.ec2.internal, kubernetes.io/os: linux, eks.amazonaws.com/nodegroup: general}
  spec: {providerID: 'aws:///us-east-1a/i-041cfc0d1f2d127b0'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.52}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.31.7-eks-473151a, containerRuntimeVersion: 'containerd://1.7.27', osImage: Amazon Linux 2023.7.20250414, kernelVersion: 6.1.132-147.221.amzn2023.x86_64, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-52.ec2.internal, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: ip-192-0-2-52.ec2.internal, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-53.ec2.internal
    creationTimestamp: '2026-09-15T09:59:39Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-53.ec2.internal, kubernetes.io/os: linux, karpenter.sh/nodepool: default, karpenter.sh/registered: 'true'}
  spec:
    providerID: aws:///us-east-1a/i-02858dcd1057d3eae
    taints:
    - {key: node.kubernetes.io/not-ready, effect: NoSchedule}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.53}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:59:39Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:59:39Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T09:59:39Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:59:39Z', reason: KubeletNotReady, message: 'container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized', lastHeartbeatTime: '2026-09-15T09:59:39Z'}
    nodeInfo: {kubeletVersion: v1.31.7-eks-473151a, containerRuntimeVersion: 'containerd://1.7.27', osImage: Amazon Linux 2023.7.20250414, kernelVersion: 6.1.132-147.221.amzn2023.x86_64, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-53.ec2.internal, namespace: kube-node-lease, creationTimestamp: '2026-09-15T09:59:39Z'}
  spec: {holderIdentity: ip-192-0-2-53.ec2.internal, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: karpenter.sh/v1
  kind: NodeClaim
  metadata:
    name: default-s8m4k
    creationTimestamp: '2026-09-15T09:59:03Z'
    labels: {karpenter.sh/nodepool: default}
  status:
    nodeName: ip-192-0-2-53.ec2.internal
    providerID: aws:///us-east-1a/i-02858dcd1057d3eae
    conditions:
    - {type: Launched, status: 'True', lastTransitionTime: '2026-09-15T09:59:06Z', reason: Launched}
    - {type: Registered, status: 'True', lastTransitionTime: '2026-09-15T09:59:40Z', reason: Registered}
    - {type: Initialized, status: Unknown, lastTransitionTime: '2026-09-15T09:59:40Z', reason: NodeNotReady, message: Node status is NotReady}
    - {type: Ready, status: Unknown, lastTransitionTime: '2026-09-15T09:59:03Z', reason: ReconcilingDependents, message: Initialized=Unknown}
- apiVersion: v1
  kind: Pod
  metadata:
    name: encoder-5f7c8d6b49-b9c5j
    namespace: render
    creationTimestamp: '2026-09-15T09:59:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: encoder-5f7c8d6b49, controller: true}
  spec:
    containers:
    - {name: encoder, image: 'registry.example.com/render/encoder:1.4'}
  status:
    phase: Pending
    conditions:
    - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-09-15T09:59:00Z', reason: Unschedulable, message: '0/3 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/not-ready: }, 2 Insufficient cpu.'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: ebs-csi-node-j3f8p
    namespace: kube-system
    creationTimestamp: '2026-09-15T09:59:40Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: ebs-csi-node, controller: true}
  spec:
    nodeName: ip-192-0-2-53.ec2.internal
    containers:
    - {name: ebs-plugin, image: 'registry.example.com/kube-system/ebs-plugin:1.4'}
  status:
    phase: Pending
    startTime: '2026-09-15T09:59:40Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:59:40Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:59:40Z', reason: ContainersNotReady}
    containerStatuses:
    - name: ebs-plugin
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Pod
  metadata:
    name: aws-node-t6w2n
    namespace: kube-system
    creationTimestamp: '2026-09-15T09:59:40Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: aws-node, controller: true}
  spec:
    nodeName: ip-192-0-2-53.ec2.internal
    containers:
    - {name: aws-node, image: 'registry.example.com/kube-system/aws-node:1.4'}
  status:
    phase: Running
    startTime: '2026-09-15T09:59:40Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:59:40Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:59:40Z', reason: ContainersNotReady}
    containerStatuses:
    - name: aws-node
      ready: false
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T09:59:55Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: ip-192-0-2-53.ec2.internal.65d30f7e8680, namespace: default, creationTimestamp: '2026-09-15T09:59:38Z'}
  involvedObject: {kind: Node, name: ip-192-0-2-53.ec2.internal}
  type: Warning
  reason: InvalidDiskCapacity
  message: invalid capacity 0 on image filesystem
  count: 1
  firstTimestamp: '2026-09-15T09:59:38Z'
  lastTimestamp: '2026-09-15T09:59:38Z'
  source: {component: kubelet, host: ip-192-0-2-53.ec2.internal}
- apiVersion: v1
  kind: Event
  metadata: {name: ebs-csi-node-j3f8p.e23a6c1f274b, namespace: kube-system, creationTimestamp: '2026-09-15T09:59:41Z'}
  involvedObject: {kind: Pod, name: ebs-csi-node-j3f8p, namespace: kube-system}
  type: Warning
  reason: NetworkNotReady
  message: 'network is not ready: container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized'
  count: 9
  firstTimestamp: '2026-09-15T09:59:41Z'
  lastTimestamp: '2026-09-15T09:59:57Z'
  source: {component: kubelet, host: ip-192-0-2-53.ec2.internal}
- apiVersion: v1
  kind: Event
  metadata: {name: encoder-5f7c8d6b49-b9c5j.9145d9c4749b, namespace: render, creationTimestamp: '2026-09-15T09:59:42Z'}
  involvedObject: {kind: Pod, name: encoder-5f7c8d6b49-b9c5j, namespace: render}
  type: Warning
  reason: FailedScheduling
  message: '0/3 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/not-ready: }, 2 Insufficient cpu.'
  count: 1
  firstTimestamp: '2026-09-15T09:59:42Z'
  lastTimestamp: '2026-09-15T09:59:42Z'
  source: {component: default-scheduler}
