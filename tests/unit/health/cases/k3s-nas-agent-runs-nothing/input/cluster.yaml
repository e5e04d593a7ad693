apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: hub
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: hub, kubernetes.io/os: linux, node-role.kubernetes.io/master: ''}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.109}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.14.1-k3s.4, containerRuntimeVersion: 'containerd://1.2.5+unknown', osImage: Ubuntu 18.04.2 LTS, kernelVersion: 4.15.0-50-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: hub, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: hub, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: nas
    creationTimestamp: '2026-09-15T09:22:00Z'
    labels: {kubernetes.io/hostname: nas, kubernetes.io/os: linux}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.199}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:22:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:22:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T09:22:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:22:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.14.1-k3s.4, containerRuntimeVersion: 'containerd://1.2.5+unknown', osImage: Ubuntu 18.04.2 LTS, kernelVersion: 4.15.0-50-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: nas, namespace: kube-node-lease, creationTimestamp: '2026-09-15T09:22:00Z'}
  spec: {holderIdentity: nas, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: svclb-traefik-9dk4m
    namespace: kube-system
    creationTimestamp: '2026-09-15T09:23:00Z'
    uid: 1f7e624e-eb0a-5fda-b3d2-bfdaa504d202
    labels: {app: svclb-traefik}
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: svclb-traefik, controller: true}
  spec:
    containers:
    - {name: http, image: 'rancher/klipper-lb:v0.1.1'}
    nodeName: nas
  status:
    phase: Pending
    startTime: '2026-09-15T09:23:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:23:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:23:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: http
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Event
  metadata: {name: svclb-traefik-9dk4m.415e1db594d732e9, namespace: kube-system, creationTimestamp: '2026-09-15T09:23:06Z'}
  involvedObject: {kind: Pod, name: svclb-traefik-9dk4m, namespace: kube-system}
  reason: FailedCreatePodSandBox
  message: 'Failed create pod sandbox: rpc error: code = Unknown desc = failed to create containerd task: failed to mount rootfs component &{overlay overlay [workdir=/var/lib/rancher/k3s/agent/containerd/io.containerd.snapshotter.v1.overlayfs/snapshots/273/work upperdir=/var/lib/rancher/k3s/agent/containerd/io.containerd.snapshotter.v1.overlayfs/snapshots/273/fs lowerdir=/var/lib/rancher/k3s/agent/containerd/io.containerd.snapshotter.v1.overlayfs/snapshots/1/fs]}: invalid argument: unknown'
  type: Warning
  count: 150
  firstTimestamp: '2026-09-15T09:23:06Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: nas}
- apiVersion: v1
  kind: Pod
  metadata:
    name: photos-7c5d9f8b6-w5j7r
    namespace: home
    creationTimestamp: '2026-09-15T09:35:00Z'
    uid: 9750f5cf-e1e8-556b-82f9-25e263214a48
    labels: {app: photos}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: photos-7c5d9f8b6, controller: true}
  spec:
    containers:
    - {name: app, image: 'registry.example.com/shop/app:2.4'}
    nodeName: nas
  status:
    phase: Pending
    startTime: '2026-09-15T09:35:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:35:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:35:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: app
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Event
  metadata: {name: photos-7c5d9f8b6-w5j7r.6fef9a089d1d6c20, namespace: home, creationTimestamp: '2026-09-15T09:35:06Z'}
  involvedObject: {kind: Pod, name: photos-7c5d9f8b6-w5j7r, namespace: home}
  reason: FailedCreatePodSandBox
  message: 'Failed create pod sandbox: rpc error: code = Unknown desc = failed to create containerd task: failed to mount rootfs component &{overlay overlay [workdir=/var/lib/rancher/k3s/agent/containerd/io.containerd.snapshotter.v1.overlayfs/snapshots/273/work upperdir=/var/lib/rancher/k3s/agent/containerd/io.containerd.snapshotter.v1.overlayfs/snapshots/273/fs lowerdir=/var/lib/rancher/k3s/agent/containerd/io.containerd.snapshotter.v1.overlayfs/snapshots/1/fs]}: invalid argument: unknown'
  type: Warning
  count: 110
  firstTimestamp: '2026-09-15T09:35:06Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: nas}
