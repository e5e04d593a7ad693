apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-spot-71c0d2ae-4mzq
    creationTimestamp: '2026-09-15T09:46:00Z'
    labels: {kubernetes.io/hostname: gke-lab-spot-71c0d2ae-4mzq, cloud.google.com/gke-nodepool: spot, cloud.google.com/gke-spot: 'true'}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.161}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:46:30Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:46:30Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:46:30Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.32.4-gke.1415000, containerRuntimeVersion: 'containerd://1.7.27', osImage: Container-Optimized OS from Google, kernelVersion: 6.6.72+, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: gke-lab-spot-71c0d2ae-4mzq, namespace: kube-node-lease, creationTimestamp: '2026-09-15T09:46:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-spot-71c0d2ae-r8vw
    creationTimestamp: '2026-09-14T17:20:00Z'
    labels: {kubernetes.io/hostname: gke-lab-spot-71c0d2ae-r8vw, cloud.google.com/gke-nodepool: spot, cloud.google.com/gke-spot: 'true'}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.162}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-14T17:20:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-14T17:20:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-14T17:20:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.32.4-gke.1415000, containerRuntimeVersion: 'containerd://1.7.27', osImage: Container-Optimized OS from Google, kernelVersion: 6.6.72+, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: gke-lab-spot-71c0d2ae-r8vw, namespace: kube-node-lease, creationTimestamp: '2026-09-14T17:20:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: api-5c7f9d6b48-t2wbk
    namespace: shop
    creationTimestamp: '2026-09-14T19:00:00Z'
    ownerReferences:
    - {kind: ReplicaSet, name: api-5c7f9d6b48, controller: true}
  spec:
    nodeName: gke-lab-spot-71c0d2ae-4mzq
    containers:
    - {name: api, image: 'registry.example.com/api:1.4.2'}
  status:
    phase: Failed
    startTime: '2026-09-14T19:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-14T19:00:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:43:00Z'}
    containerStatuses:
    - name: api
      ready: false
      restartCount: 0
      state:
        terminated: {exitCode: 137, reason: Error, finishedAt: '2026-09-15T09:43:00Z'}
    reason: Terminated
    message: Pod was terminated in response to imminent node shutdown.
- apiVersion: v1
  kind: Pod
  metadata:
    name: api-5c7f9d6b48-h6n3v
    namespace: shop
    creationTimestamp: '2026-09-15T09:43:00Z'
    ownerReferences:
    - {kind: ReplicaSet, name: api-5c7f9d6b48, controller: true}
  spec:
    nodeName: gke-lab-spot-71c0d2ae-4mzq
    containers:
    - {name: api, image: 'registry.example.com/api:1.4.2'}
  status:
    phase: Running
    startTime: '2026-09-15T09:43:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:43:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:47:30Z'}
    containerStatuses:
    - name: api
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T09:47:12Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: api-5c7f9d6b48-z9q5d
    namespace: shop
    creationTimestamp: '2026-09-14T19:00:00Z'
    ownerReferences:
    - {kind: ReplicaSet, name: api-5c7f9d6b48, controller: true}
  spec:
    nodeName: gke-lab-spot-71c0d2ae-r8vw
    containers:
    - {name: api, image: 'registry.example.com/api:1.4.2'}
  status:
    phase: Running
    startTime: '2026-09-14T19:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-14T19:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-14T19:00:00Z'}
    containerStatuses:
    - name: api
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-14T19:00:00Z'}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: shop, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {replicas: 2}
  status: {replicas: 2, readyReplicas: 2, availableReplicas: 2}
- apiVersion: v1
  kind: Event
  metadata: {name: gke-lab-spot-71c0d2ae-4mzq.188395511d1ff413, namespace: default}
  involvedObject: {kind: Node, name: gke-lab-spot-71c0d2ae-4mzq}
  type: Normal
  reason: Shutdown
  message: Shutdown manager detected shutdown event
  count: 1
  firstTimestamp: '2026-09-15T09:42:42Z'
  lastTimestamp: '2026-09-15T09:42:42Z'
  source: {component: kubelet, host: gke-lab-spot-71c0d2ae-4mzq}
- apiVersion: v1
  kind: Event
  metadata: {name: gke-lab-spot-71c0d2ae-4mzq.1865d7f1627ecff7, namespace: default}
  involvedObject: {kind: Node, name: gke-lab-spot-71c0d2ae-4mzq}
  type: Normal
  reason: NodeNotReady
  message: 'Node gke-lab-spot-71c0d2ae-4mzq status is now: NodeNotReady'
  count: 1
  firstTimestamp: '2026-09-15T09:42:42Z'
  lastTimestamp: '2026-09-15T09:42:42Z'
  source: {component: kubelet, host: gke-lab-spot-71c0d2ae-4mzq}
- apiVersion: v1
  kind: Event
  metadata: {name: gke-lab-spot-71c0d2ae-4mzq.1865d30f7e868035, namespace: default}
  involvedObject: {kind: Node, name: gke-lab-spot-71c0d2ae-4mzq}
  type: Warning
  reason: InvalidDiskCapacity
  message: invalid capacity 0 on image filesystem
  count: 1
  firstTimestamp: '2026-09-15T09:46:00Z'
  lastTimestamp: '2026-09-15T09:46:00Z'
  source: {component: kubelet, host: gke-lab-spot-71c0d2ae-4mzq}
- apiVersion: v1
  kind: Event
  metadata: {name: gke-lab-spot-71c0d2ae-4mzq.1822e693fd68573c, namespace: default}
  involvedObject: {kind: Node, name: gke-lab-spot-71c0d2ae-4mzq}
  type: Normal
  reason: NodeReady
  message: 'Node gke-lab-spot-71c0d2ae-4mzq status is now: NodeReady'
  count: 1
  firstTimestamp: '2026-09-15T09:46:30Z'
  lastTimestamp: '2026-09-15T09:46:30Z'
  source: {component: kubelet, host: gke-lab-spot-71c0d2ae-4mzq}
- apiVersion: v1
  kind: Event
  metadata: {name: api-5c7f9d6b48-h6n3v.18e6d7aee2767ac9, namespace: shop}
  involvedObject: {kind: Pod, name: api-5c7f9d6b48-h6n3v, namespace: shop}
  type: Warning
  reason: FailedScheduling
  message: '0/2 nodes are available: 1 Insufficient cpu, 1 node(s) had untolerated taint {node.kubernetes.io/not-ready: }.'
  count: 3
  firstTimestamp: '2026-09-15T09:43:00Z'
  lastTimestamp: '2026-09-15T09:46:00Z'
  source: {component: default-scheduler}
- apiVersion: v1
  kind: Event
  metadata: {name: api-5c7f9d6b48-h6n3v.18658f7d78fefa8e, namespace: shop}
  involvedObject: {kind: Pod, name: api-5c7f9d6b48-h6n3v, namespace: shop}
  type: Warning
  reason: FailedMount
  message: 'MountVolume.SetUp failed for volume "kube-api-access-7xk2p" : failed to sync configmap cache: timed out waiting for the condition'
  count: 1
  firstTimestamp: '2026-09-15T09:46:42Z'
  lastTimestamp: '2026-09-15T09:46:42Z'
  source: {component: kubelet, host: gke-lab-spot-71c0d2ae-4mzq}
