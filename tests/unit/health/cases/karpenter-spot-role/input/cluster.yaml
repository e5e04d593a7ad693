apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-51.ec2.internal
    creationTimestamp: '2026-09-14T09:30:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-51.ec2.internal, kubernetes.io/os: linux, eks.amazonaws.com/nodegroup: general}
  spec: {providerID: 'aws:///us-east-1a/i-0031b4af5197ec30a'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.51}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-14T09:30:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-14T09:30:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-14T09:30:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-14T09:30:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.31.7-eks-473151a, containerRuntimeVersion: 'containerd://1.7.27', osImage: Amazon Linux 2023.7.20250414, kernelVersion: 6.1.132-147.221.amzn2023.x86_64, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-51.ec2.internal, namespace: kube-node-lease, creationTimestamp: '2026-09-14T09:30:00Z'}
  spec: {holderIdentity: ip-192-0-2-51.ec2.internal, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-52.ec2.internal
    creationTimestamp: '2026-09-14T09:30:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-52.ec2.internal, kubernetes.io/os: linux, eks.amazonaws.com/nodegroup: general}
  spec: {providerID: 'aws:///us-east-1a/i-041cfc0d1f2d127b0'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.52}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-14T09:30:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-14T09:30:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-14T09:30:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-14T09:30:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.31.7-eks-473151a, containerRuntimeVersion: 'containerd://1.7.27', osImage: Amazon Linux 2023.7.20250414, kernelVersion: 6.1.132-147.221.amzn2023.x86_64, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-52.ec2.internal, namespace: kube-node-lease, creationTimestamp: '2026-09-14T09:30:00Z'}
  spec: {holderIdentity: ip-192-0-2-52.ec2.internal, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: karpenter.sh/v1
  kind: NodePool
  metadata: {name: default, creationTimestamp: '2026-09-14T10:00:00Z'}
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
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-14T10:00:00Z', reason: Ready}
- apiVersion: karpenter.sh/v1
  kind: NodeClaim
  metadata:
    name: default-h7r2q
    creationTimestamp: '2026-09-15T09:56:00Z'
    labels: {karpenter.sh/nodepool: default}
  spec:
    nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
    requirements:
    - key: karpenter.sh/capacity-type
      operator: In
      values: [spot]
  status:
    conditions:
    - {type: Launched, status: Unknown, lastTransitionTime: '2026-09-15T09:56:00Z', reason: LaunchFailed, message: 'creating instance, with fleet error(s), AuthFailure.ServiceLinkedRoleCreationNotPermitted: The provided credentials do not have permission to create the service-linked role for EC2 Spot Instances.'}
    - {type: Registered, status: Unknown, lastTransitionTime: '2026-09-15T09:56:00Z', reason: AwaitingReconciliation, message: object is awaiting reconciliation}
    - {type: Ready, status: Unknown, lastTransitionTime: '2026-09-15T09:56:00Z', reason: ReconcilingDependents, message: 'Launched=Unknown, Registered=Unknown, Initialized=Unknown'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: encoder-5f7c8d6b49-t4n8w
    namespace: render
    creationTimestamp: '2026-09-15T09:26:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: encoder-5f7c8d6b49, controller: true}
  spec:
    containers:
    - name: encoder
      image: registry.example.com/render/encoder:1.4
      resources:
        requests: {cpu: '3'}
  status:
    phase: Pending
    conditions:
    - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-09-15T09:26:00Z', reason: Unschedulable, message: '0/2 nodes are available: 2 Insufficient cpu. preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: karpenter-6b8d9c7f54-z6p2h
    namespace: karpenter
    creationTimestamp: '2026-09-14T10:00:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: karpenter-6b8d9c7f54, controller: true}
  spec:
    nodeName: ip-192-0-2-51.ec2.internal
    containers:
    - {name: controller, image: 'registry.example.com/karpenter/controller:1.4'}
  status:
    phase: Running
    startTime: '2026-09-14T10:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-14T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-14T10:00:00Z'}
    containerStatuses:
    - name: controller
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-14T10:00:00Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: encoder-5f7c8d6b49-t4n8w.175ffd069579, namespace: render, creationTimestamp: '2026-09-15T09:26:00Z'}
  involvedObject: {kind: Pod, name: encoder-5f7c8d6b49-t4n8w, namespace: render}
  type: Warning
  reason: FailedScheduling
  message: '0/2 nodes are available: 2 Insufficient cpu. preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.'
  count: 7
  firstTimestamp: '2026-09-15T09:26:00Z'
  lastTimestamp: '2026-09-15T09:56:00Z'
  source: {component: default-scheduler}
- apiVersion: v1
  kind: Event
  metadata: {name: encoder-5f7c8d6b49-t4n8w.9aa2d876b4b9, namespace: render, creationTimestamp: '2026-09-15T09:56:00Z'}
  involvedObject: {kind: Pod, name: encoder-5f7c8d6b49-t4n8w, namespace: render}
  type: Normal
  reason: Nominated
  message: 'Pod should schedule on: nodeclaim/default-h7r2q'
  count: 2
  firstTimestamp: '2026-09-15T09:56:00Z'
  lastTimestamp: '2026-09-15T09:58:00Z'
  source: {component: karpenter}
