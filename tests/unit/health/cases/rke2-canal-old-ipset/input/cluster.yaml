apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: server-1
    creationTimestamp: '2026-09-15T06:40:00Z'
    labels: {kubernetes.io/hostname: server-1, node-role.kubernetes.io/control-plane: ''}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.90}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T06:40:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T06:40:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T06:40:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.26.4+rke2r1, containerRuntimeVersion: 'containerd://1.6.19-k3s1', osImage: Ubuntu 22.04.2 LTS, kernelVersion: 5.15.0-70-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: server-1, namespace: kube-node-lease, creationTimestamp: '2026-09-15T06:40:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: agent-2
    creationTimestamp: '2026-09-15T06:50:00Z'
    labels: {kubernetes.io/hostname: agent-2}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.92}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T06:50:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T06:50:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T06:50:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.26.4+rke2r1, containerRuntimeVersion: 'containerd://1.6.19-k3s1', osImage: Ubuntu 22.04.2 LTS, kernelVersion: 5.15.0-70-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: agent-2, namespace: kube-node-lease, creationTimestamp: '2026-09-15T06:50:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: agent-3
    creationTimestamp: '2026-09-15T06:50:00Z'
    labels: {kubernetes.io/hostname: agent-3}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.93}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T06:50:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T06:50:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T06:50:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.26.4+rke2r1, containerRuntimeVersion: 'containerd://1.6.19-k3s1', osImage: Ubuntu 22.04.2 LTS, kernelVersion: 5.15.0-70-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: agent-3, namespace: kube-node-lease, creationTimestamp: '2026-09-15T06:50:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: rke2-canal-c2lmv
    namespace: kube-system
    creationTimestamp: '2026-09-15T06:50:00Z'
    labels: {k8s-app: canal}
    ownerReferences:
    - {kind: DaemonSet, name: rke2-canal, controller: true}
  spec:
    nodeName: server-1
    containers:
    - {name: calico-node, image: 'registry.example.com/calico-node:1.4.2'}
    - {name: kube-flannel, image: 'registry.example.com/kube-flannel:1.4.2'}
  status:
    phase: Running
    startTime: '2026-09-15T06:50:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T06:50:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T06:50:00Z'}
    containerStatuses:
    - name: calico-node
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T06:51:00Z'}
    - name: kube-flannel
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T06:51:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: rke2-canal-h7s5b
    namespace: kube-system
    creationTimestamp: '2026-09-15T06:50:00Z'
    labels: {k8s-app: canal}
    ownerReferences:
    - {kind: DaemonSet, name: rke2-canal, controller: true}
  spec:
    nodeName: agent-2
    containers:
    - {name: calico-node, image: 'registry.example.com/calico-node:1.4.2'}
    - {name: kube-flannel, image: 'registry.example.com/kube-flannel:1.4.2'}
  status:
    phase: Running
    startTime: '2026-09-15T06:50:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T06:50:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T06:50:00Z'}
    containerStatuses:
    - name: calico-node
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T06:51:00Z'}
    - name: kube-flannel
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T06:51:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: rke2-canal-t9w4x
    namespace: kube-system
    creationTimestamp: '2026-09-15T06:50:00Z'
    labels: {k8s-app: canal}
    ownerReferences:
    - {kind: DaemonSet, name: rke2-canal, controller: true}
  spec:
    nodeName: agent-3
    containers:
    - {name: calico-node, image: 'registry.example.com/calico-node:1.4.2'}
    - {name: kube-flannel, image: 'registry.example.com/kube-flannel:1.4.2'}
  status:
    phase: Running
    startTime: '2026-09-15T06:50:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T06:50:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T06:50:00Z'}
    containerStatuses:
    - name: calico-node
      ready: false
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T06:51:00Z'}
    - name: kube-flannel
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T06:51:00Z'}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: rke2-canal, namespace: kube-system, creationTimestamp: '2026-09-15T06:40:00Z'}
  status: {desiredNumberScheduled: 3, currentNumberScheduled: 3, numberReady: 2, numberUnavailable: 1}
- apiVersion: v1
  kind: Event
  metadata: {name: rke2-canal-t9w4x.189107f06c899e1e, namespace: kube-system}
  involvedObject: {kind: Pod, name: rke2-canal-t9w4x, namespace: kube-system}
  type: Warning
  reason: Unhealthy
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  count: 1130
  firstTimestamp: '2026-09-15T06:52:00Z'
  lastTimestamp: '2026-09-15T09:59:48Z'
  source: {component: kubelet, host: agent-3}
