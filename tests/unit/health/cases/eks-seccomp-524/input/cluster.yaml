apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-41.ec2.internal
    creationTimestamp: '2026-09-10T10:00:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-41.ec2.internal, kubernetes.io/os: linux, eks.amazonaws.com/nodegroup: general}
  spec: {providerID: 'aws:///us-east-1a/i-03d914f9348c9cc0f'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.41}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-10T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-10T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-10T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-10T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.10-eks-48e63af, containerRuntimeVersion: 'containerd://1.6.6', osImage: Amazon Linux 2, kernelVersion: 5.10.165-143.735.amzn2.x86_64, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-41.ec2.internal, namespace: kube-node-lease, creationTimestamp: '2026-09-10T10:00:00Z'}
  spec: {holderIdentity: ip-192-0-2-41.ec2.internal, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-42.ec2.internal
    creationTimestamp: '2026-09-14T10:00:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-42.ec2.internal, kubernetes.io/os: linux, eks.amazonaws.com/nodegroup: general}
  spec: {providerID: 'aws:///us-east-1a/i-073475cb40a568e8d'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.42}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-14T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-14T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-14T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-14T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.10-eks-48e63af, containerRuntimeVersion: 'containerd://1.6.6', osImage: Amazon Linux 2, kernelVersion: 5.10.165-143.735.amzn2.x86_64, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-42.ec2.internal, namespace: kube-node-lease, creationTimestamp: '2026-09-14T10:00:00Z'}
  spec: {holderIdentity: ip-192-0-2-42.ec2.internal, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-43.ec2.internal
    creationTimestamp: '2026-09-14T10:00:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-43.ec2.internal, kubernetes.io/os: linux, eks.amazonaws.com/nodegroup: general}
  spec: {providerID: 'aws:///us-east-1a/i-044cb730c420480a0'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.43}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-14T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-14T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-14T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-14T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.10-eks-48e63af, containerRuntimeVersion: 'containerd://1.6.6', osImage: Amazon Linux 2, kernelVersion: 5.10.165-143.735.amzn2.x86_64, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-43.ec2.internal, namespace: kube-node-lease, creationTimestamp: '2026-09-14T10:00:00Z'}
  spec: {holderIdentity: ip-192-0-2-43.ec2.internal, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: invoice-7d8f6b9c55-m2x7k
    namespace: billing
    creationTimestamp: '2026-09-15T09:05:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: invoice-7d8f6b9c55, controller: true}
  spec:
    nodeName: ip-192-0-2-41.ec2.internal
    containers:
    - {name: invoice, image: 'registry.example.com/billing/invoice:1.4'}
  status:
    phase: Pending
    startTime: '2026-09-15T09:05:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:05:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:05:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: invoice
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Pod
  metadata:
    name: cache-0
    namespace: billing
    creationTimestamp: '2026-09-11T10:00:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: StatefulSet, name: cache, controller: true}
  spec:
    nodeName: ip-192-0-2-41.ec2.internal
    containers:
    - {name: cache, image: 'registry.example.com/billing/cache:1.4'}
  status:
    phase: Running
    startTime: '2026-09-11T10:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-11T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-11T10:00:00Z'}
    containerStatuses:
    - name: cache
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-11T10:00:00Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: invoice-7d8f6b9c55-m2x7k.214f1ba99bb2, namespace: billing, creationTimestamp: '2026-09-15T09:05:00Z'}
  involvedObject: {kind: Pod, name: invoice-7d8f6b9c55-m2x7k, namespace: billing}
  type: Warning
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process: unable to init seccomp: error loading seccomp filter into kernel: error loading seccomp filter: errno 524: unknown'
  count: 240
  firstTimestamp: '2026-09-15T09:05:00Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: ip-192-0-2-41.ec2.internal}
- apiVersion: v1
  kind: Event
  metadata: {name: cache-0.32ebc7b3861b, namespace: billing, creationTimestamp: '2026-09-15T07:50:00Z'}
  involvedObject: {kind: Pod, name: cache-0, namespace: billing}
  type: Warning
  reason: Unhealthy
  message: '(combined from similar events): Readiness probe errored: rpc error: code = Unknown desc = failed to exec in container: failed to start exec "2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a4881": OCI runtime exec failed: exec failed: unable to start container process: unable to init seccomp: error loading seccomp filter into kernel: error loading seccomp filter: errno 524: unknown'
  count: 702
  firstTimestamp: '2026-09-15T07:50:00Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: ip-192-0-2-41.ec2.internal}
