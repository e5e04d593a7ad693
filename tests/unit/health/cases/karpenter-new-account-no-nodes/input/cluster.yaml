apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-41.eu-west-1.compute.internal
    creationTimestamp: '2026-09-15T05:00:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-41.eu-west-1.compute.internal, kubernetes.io/os: linux, eks.amazonaws.com/nodegroup: general}
  spec: {providerID: 'aws:///eu-west-1a/i-06ce6b2941763de35'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.41}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T05:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T05:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T05:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T05:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.31.7-eks-473151a, containerRuntimeVersion: 'containerd://1.7.27', osImage: Amazon Linux 2023.7.20250414, kernelVersion: 6.1.132-147.221.amzn2023.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-41.eu-west-1.compute.internal, namespace: kube-node-lease, creationTimestamp: '2026-09-15T05:00:00Z'}
  spec: {holderIdentity: ip-192-0-2-41.eu-west-1.compute.internal, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-87.eu-west-1.compute.internal
    creationTimestamp: '2026-09-15T05:00:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-87.eu-west-1.compute.internal, kubernetes.io/os: linux, eks.amazonaws.com/nodegroup: general}
  spec: {providerID: 'aws:///eu-west-1a/i-00b0e92eda7955de0'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.87}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T05:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T05:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T05:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T05:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.31.7-eks-473151a, containerRuntimeVersion: 'containerd://1.7.27', osImage: Amazon Linux 2023.7.20250414, kernelVersion: 6.1.132-147.221.amzn2023.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-87.eu-west-1.compute.internal, namespace: kube-node-lease, creationTimestamp: '2026-09-15T05:00:00Z'}
  spec: {holderIdentity: ip-192-0-2-87.eu-west-1.compute.internal, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: karpenter.sh/v1
  kind: NodePool
  metadata: {name: spot, creationTimestamp: '2026-09-15T08:00:00Z'}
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
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T08:00:00Z', reason: Ready}
- apiVersion: karpenter.k8s.aws/v1
  kind: EC2NodeClass
  metadata: {name: default, creationTimestamp: '2026-09-15T08:00:00Z'}
  spec: {role: lab-node}
  status:
    conditions:
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T08:00:00Z', reason: Ready}
- apiVersion: karpenter.sh/v1
  kind: NodeClaim
  metadata:
    name: spot-wd7td
    creationTimestamp: '2026-09-15T09:49:00Z'
    labels: {karpenter.sh/nodepool: spot}
  spec:
    nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
    requirements:
    - key: karpenter.sh/capacity-type
      operator: In
      values: [spot]
  status:
    conditions:
    - {type: Launched, status: Unknown, lastTransitionTime: '2026-09-15T09:49:00Z', reason: LaunchFailed, message: 'creating instance, with fleet error(s), AuthFailure.ServiceLinkedRoleCreationNotPermitted: The provided credentials do not have permission to create the service-linked role for EC2 Spot Instances.'}
    - {type: Registered, status: Unknown, lastTransitionTime: '2026-09-15T09:49:00Z', reason: NodeNotFound, message: Node not registered with cluster}
    - {type: Initialized, status: Unknown, lastTransitionTime: '2026-09-15T09:49:00Z', reason: AwaitingReconciliation, message: object is awaiting reconciliation}
    - {type: Ready, status: Unknown, lastTransitionTime: '2026-09-15T09:49:00Z', reason: ReconcilingDependents, message: 'Initialized=Unknown, Launched=Unknown, Registered=Unknown'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: render-8b7d6c5f4-z6p3v
    namespace: media
    creationTimestamp: '2026-09-15T09:03:00Z'
    uid: 349e66d5-aa28-5393-a867-427cc03768e7
    labels: {app: render}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: render-8b7d6c5f4, controller: true}
  spec:
    containers:
    - name: app
      image: registry.example.com/shop/app:2.4
      resources:
        requests: {cpu: '12'}
  status:
    phase: Pending
    conditions:
    - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-09-15T09:03:00Z', reason: Unschedulable, message: '0/2 nodes are available: 2 Insufficient cpu. preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.'}
- apiVersion: v1
  kind: Event
  metadata: {name: render-8b7d6c5f4-z6p3v.82acf54369b2a47e, namespace: media, creationTimestamp: '2026-09-15T09:03:00Z'}
  involvedObject: {kind: Pod, name: render-8b7d6c5f4-z6p3v, namespace: media}
  reason: FailedScheduling
  message: '0/2 nodes are available: 2 Insufficient cpu. preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.'
  type: Warning
  count: 12
  firstTimestamp: '2026-09-15T09:03:00Z'
  lastTimestamp: '2026-09-15T09:58:00Z'
  source: {component: default-scheduler}
- apiVersion: v1
  kind: Event
  metadata: {name: render-8b7d6c5f4-z6p3v.155ce42ecd6000c5, namespace: media, creationTimestamp: '2026-09-15T09:49:00Z'}
  involvedObject: {kind: Pod, name: render-8b7d6c5f4-z6p3v, namespace: media}
  reason: Nominated
  message: 'Pod should schedule on: nodeclaim/spot-wd7td'
  type: Normal
  count: 6
  firstTimestamp: '2026-09-15T09:49:00Z'
  lastTimestamp: '2026-09-15T09:59:00Z'
  source: {component: karpenter}
- apiVersion: v1
  kind: Pod
  metadata:
    name: karpenter-6c8f9d7b5-n2r4x
    namespace: kube-system
    creationTimestamp: '2026-09-15T07:55:00Z'
    uid: 2e824360-1543-5372-9201-df6974ee0d7e
    labels: {app.kubernetes.io/name: karpenter}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: karpenter-6c8f9d7b5, controller: true}
  spec:
    containers:
    - {name: controller, image: 'public.ecr.aws/karpenter/controller:1.1.1'}
    nodeName: ip-192-0-2-41.eu-west-1.compute.internal
  status:
    phase: Running
    startTime: '2026-09-15T07:55:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T07:55:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T07:55:00Z'}
    containerStatuses:
    - name: controller
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T07:55:00Z'}
