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
    nodeInfo: {kubeletVersion: v1.31.7-eks-473151a, containerRuntimeVersion: 'containerd://1.7.27', osImage: Amazon Linux 2023.7.20250414, kernelVersion: 6.1.132-147.221.amzn2023.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-41.eu-west-1.compute.internal, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: ip-192-0-2-41.eu-west-1.compute.internal, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-133.eu-west-1.compute.internal
    creationTimestamp: '2026-09-15T09:56:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-133.eu-west-1.compute.internal, kubernetes.io/os: linux, karpenter.sh/nodepool: spot, karpenter.sh/registered: 'true', karpenter.sh/initialized: 'true'}
  spec: {providerID: 'aws:///eu-west-1a/i-0e435b9914e8d3158'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.133}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:56:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:56:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T09:56:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:56:24Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.31.7-eks-473151a, containerRuntimeVersion: 'containerd://1.7.27', osImage: Amazon Linux 2023.7.20250414, kernelVersion: 6.1.132-147.221.amzn2023.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-133.eu-west-1.compute.internal, namespace: kube-node-lease, creationTimestamp: '2026-09-15T09:56:00Z'}
  spec: {holderIdentity: ip-192-0-2-133.eu-west-1.compute.internal, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: karpenter.sh/v1
  kind: NodePool
  metadata: {name: spot, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec:
    template:
      spec:
        nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
        requirements:
        - key: karpenter.sh/capacity-type
          operator: In
          values: [spot]
    limits: {cpu: '200'}
  status:
    conditions:
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: Ready}
- apiVersion: karpenter.k8s.aws/v1
  kind: EC2NodeClass
  metadata: {name: default, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {role: lab-node}
  status:
    conditions:
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: Ready}
- apiVersion: karpenter.sh/v1
  kind: NodeClaim
  metadata:
    name: spot-k6x2p
    creationTimestamp: '2026-09-15T09:55:18Z'
    labels: {karpenter.sh/nodepool: spot}
  spec:
    nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
    requirements:
    - key: karpenter.sh/capacity-type
      operator: In
      values: [spot]
  status:
    conditions:
    - {type: Launched, status: 'True', lastTransitionTime: '2026-09-15T09:55:24Z', reason: Launched}
    - {type: Registered, status: 'True', lastTransitionTime: '2026-09-15T09:56:00Z', reason: Registered}
    - {type: Initialized, status: 'True', lastTransitionTime: '2026-09-15T09:56:30Z', reason: Initialized}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:56:30Z', reason: Ready}
    nodeName: ip-192-0-2-133.eu-west-1.compute.internal
    providerID: aws:///eu-west-1a/i-0e435b9914e8d3158
- apiVersion: v1
  kind: Pod
  metadata:
    name: render-8b7d6c5f4-d4f9s
    namespace: media
    creationTimestamp: '2026-09-15T09:55:12Z'
    uid: c13350b0-2e64-58e4-b206-94c6afda875f
    labels: {app: render}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: render-8b7d6c5f4, controller: true}
  spec:
    containers:
    - {name: app, image: 'registry.example.com/shop/app:2.4'}
    nodeName: ip-192-0-2-133.eu-west-1.compute.internal
  status:
    phase: Running
    startTime: '2026-09-15T09:55:12Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:55:12Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:57:06Z'}
    containerStatuses:
    - name: app
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T09:57:06Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: render-8b7d6c5f4-d4f9s.c33893371f4c58bc, namespace: media, creationTimestamp: '2026-09-15T09:56:06Z'}
  involvedObject: {kind: Pod, name: render-8b7d6c5f4-d4f9s, namespace: media}
  reason: FailedScheduling
  message: '0/2 nodes are available: 1 Insufficient cpu, 1 node(s) had untolerated taint {node.kubernetes.io/not-ready: }.'
  type: Warning
  count: 1
  firstTimestamp: '2026-09-15T09:56:06Z'
  lastTimestamp: '2026-09-15T09:56:06Z'
  source: {component: default-scheduler}
- apiVersion: v1
  kind: Event
  metadata: {name: render-8b7d6c5f4-d4f9s.cdd8e45a5c82f3cf, namespace: media, creationTimestamp: '2026-09-15T09:56:36Z'}
  involvedObject: {kind: Pod, name: render-8b7d6c5f4-d4f9s, namespace: media}
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "50e721e49c013f00c62cf59f2163542a9d8df02464efeb615d31051b0fddc326": plugin type="aws-cni" name="aws-cni" failed (add): add cmd: failed to assign an IP address to container'
  type: Warning
  count: 1
  firstTimestamp: '2026-09-15T09:56:36Z'
  lastTimestamp: '2026-09-15T09:56:36Z'
  source: {component: kubelet, host: ip-192-0-2-133.eu-west-1.compute.internal}
- apiVersion: v1
  kind: Event
  metadata: {name: ip-192-0-2-133.eu-west-1.compute.internal.d9fb23f3b0661571, namespace: default, creationTimestamp: '2026-09-15T09:56:00Z'}
  involvedObject: {kind: Node, name: ip-192-0-2-133.eu-west-1.compute.internal}
  reason: InvalidDiskCapacity
  message: invalid capacity 0 on image filesystem
  type: Warning
  count: 1
  firstTimestamp: '2026-09-15T09:56:00Z'
  lastTimestamp: '2026-09-15T09:56:00Z'
  source: {component: kubelet, host: ip-192-0-2-133.eu-west-1.compute.internal}
- apiVersion: v1
  kind: Event
  metadata: {name: spot-k6x2p.e151d80c49d466f5, namespace: default, creationTimestamp: '2026-09-15T09:55:30Z'}
  involvedObject: {kind: NodeClaim, name: spot-k6x2p}
  reason: DisruptionBlocked
  message: 'Cannot disrupt NodeClaim: state node doesn''t contain both a node and a nodeclaim'
  type: Normal
  count: 1
  firstTimestamp: '2026-09-15T09:55:30Z'
  lastTimestamp: '2026-09-15T09:55:30Z'
  source: {component: karpenter}
