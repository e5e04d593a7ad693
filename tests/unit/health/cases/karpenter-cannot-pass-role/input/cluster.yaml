apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-121.eu-west-1.compute.internal
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-121.eu-west-1.compute.internal, eks.amazonaws.com/nodegroup: general}
  spec: {providerID: 'aws:///eu-west-1a/i-089aa1e580023722d'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.121}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.29.0-eks-5e0fdde, containerRuntimeVersion: 'containerd://1.7.11', osImage: Amazon Linux 2, kernelVersion: 5.10.205-195.807.amzn2.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-121.eu-west-1.compute.internal, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-122.eu-west-1.compute.internal
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-122.eu-west-1.compute.internal, eks.amazonaws.com/nodegroup: general}
  spec: {providerID: 'aws:///eu-west-1a/i-01be00341082e25c4'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.122}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.29.0-eks-5e0fdde, containerRuntimeVersion: 'containerd://1.7.11', osImage: Amazon Linux 2, kernelVersion: 5.10.205-195.807.amzn2.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-122.eu-west-1.compute.internal, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: karpenter.sh/v1beta1
  kind: NodePool
  metadata: {name: default, creationTimestamp: '2026-09-15T08:25:00Z'}
  spec:
    template:
      spec:
        nodeClassRef: {name: default}
    limits: {cpu: '200'}
- apiVersion: karpenter.k8s.aws/v1beta1
  kind: EC2NodeClass
  metadata: {name: default, creationTimestamp: '2026-09-15T08:25:00Z'}
  spec: {amiFamily: AL2, role: lab-KarpenterNodeRole}
  status:
    subnets:
    - {id: subnet-0043a718774c572bd, zone: eu-west-1a}
    securityGroups:
    - {id: sg-0cd0aa9856147b6c5}
- apiVersion: karpenter.sh/v1beta1
  kind: NodeClaim
  metadata:
    name: default-7wq5k
    creationTimestamp: '2026-09-15T09:48:00Z'
    labels: {karpenter.sh/nodepool: default}
  spec:
    nodeClassRef: {name: default}
    resources:
      requests: {cpu: 6150m, pods: '3'}
  status:
    conditions:
    - {type: Launched, status: 'False', lastTransitionTime: '2026-09-15T09:48:00Z', reason: LaunchFailed, message: 'creating instance, getting launch template configs, getting launch templates, cannot resolve instance profile for node class'}
    - {type: Registered, status: 'False', lastTransitionTime: '2026-09-15T09:48:00Z', reason: NotLaunched, message: Node not launched}
    - {type: Initialized, status: 'False', lastTransitionTime: '2026-09-15T09:48:00Z', reason: NotLaunched, message: Node not launched}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:48:00Z', reason: LaunchFailed, message: 'creating instance, getting launch template configs, getting launch templates, cannot resolve instance profile for node class'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: render-5d8b9c7f66-x3hpl
    namespace: media
    creationTimestamp: '2026-09-15T09:48:00Z'
    ownerReferences:
    - {kind: ReplicaSet, name: render-5d8b9c7f66, controller: true}
  spec:
    containers:
    - name: render
      image: registry.example.com/render:1.4.2
      resources:
        requests: {cpu: '6'}
  status:
    phase: Pending
    conditions:
    - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-09-15T09:48:00Z', reason: Unschedulable, message: '0/2 nodes are available: 2 Insufficient cpu. preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: karpenter-6f7c9d8b55-2lrkv
    namespace: karpenter
    creationTimestamp: '2026-09-15T08:20:00Z'
    labels: {app.kubernetes.io/name: karpenter}
    ownerReferences:
    - {kind: ReplicaSet, name: karpenter-6f7c9d8b55, controller: true}
  spec:
    nodeName: ip-192-0-2-121.eu-west-1.compute.internal
    containers:
    - {name: controller, image: 'registry.example.com/controller:1.4.2'}
  status:
    phase: Running
    startTime: '2026-09-15T08:20:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T08:20:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T08:20:00Z'}
    containerStatuses:
    - name: controller
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T08:20:00Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: render-5d8b9c7f66-x3hpl.18175ffd06957921, namespace: media}
  involvedObject: {kind: Pod, name: render-5d8b9c7f66-x3hpl, namespace: media}
  type: Warning
  reason: FailedScheduling
  message: '0/2 nodes are available: 2 Insufficient cpu. preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.'
  count: 3
  firstTimestamp: '2026-09-15T09:48:00Z'
  lastTimestamp: '2026-09-15T09:58:00Z'
  source: {component: default-scheduler}
- apiVersion: v1
  kind: Event
  metadata: {name: render-5d8b9c7f66-x3hpl.186c45f4f191173e, namespace: media}
  involvedObject: {kind: Pod, name: render-5d8b9c7f66-x3hpl, namespace: media}
  type: Normal
  reason: Nominated
  message: 'Pod should schedule on: nodeclaim/default-7wq5k'
  count: 6
  firstTimestamp: '2026-09-15T09:48:00Z'
  lastTimestamp: '2026-09-15T09:59:00Z'
  source: {component: karpenter}
