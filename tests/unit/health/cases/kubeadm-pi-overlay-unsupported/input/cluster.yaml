apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: pi-0
    creationTimestamp: '2026-09-15T09:10:00Z'
    labels: {kubernetes.io/hostname: pi-0, kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: ''}
  spec: {podCIDR: 10.244.0.0/24}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.30}
    allocatable: {cpu: 3920m, memory: 7600000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:19:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:19:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T09:19:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:19:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.26.3, containerRuntimeVersion: 'containerd://1.6.18', osImage: Ubuntu 22.04.2 LTS, kernelVersion: 5.15.0-1025-raspi, operatingSystem: linux, architecture: arm64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: pi-0, namespace: kube-node-lease, creationTimestamp: '2026-09-15T09:10:00Z'}
  spec: {holderIdentity: pi-0, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: kube-flannel-ds-n7v4c
    namespace: kube-flannel
    creationTimestamp: '2026-09-15T09:18:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: kube-flannel-ds, controller: true}
  spec:
    nodeName: pi-0
    containers:
    - {name: kube-flannel, image: 'docker.io/flannel/flannel:v0.21.4'}
    hostNetwork: true
    initContainers:
    - {name: install-cni, image: 'docker.io/flannel/flannel:v0.21.4'}
  status:
    phase: Running
    startTime: '2026-09-15T09:18:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:18:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:18:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: kube-flannel
      ready: false
      restartCount: 12
      state:
        waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=kube-flannel}
      lastState:
        terminated: {exitCode: 1, reason: Error, startedAt: '2026-09-15T09:57:57Z', finishedAt: '2026-09-15T09:58:00Z'}
    initContainerStatuses:
    - name: install-cni
      ready: true
      restartCount: 0
      state:
        terminated: {exitCode: 0, reason: Completed, finishedAt: '2026-09-15T09:19:00Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: pi-1
    creationTimestamp: '2026-09-15T09:11:00Z'
    labels: {kubernetes.io/hostname: pi-1, kubernetes.io/os: linux}
  spec: {podCIDR: 10.244.1.0/24}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.31}
    allocatable: {cpu: 3920m, memory: 7600000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:19:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:19:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T09:19:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:19:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.26.3, containerRuntimeVersion: 'containerd://1.6.18', osImage: Ubuntu 22.04.2 LTS, kernelVersion: 5.15.0-1025-raspi, operatingSystem: linux, architecture: arm64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: pi-1, namespace: kube-node-lease, creationTimestamp: '2026-09-15T09:11:00Z'}
  spec: {holderIdentity: pi-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: kube-flannel-ds-g2s8x
    namespace: kube-flannel
    creationTimestamp: '2026-09-15T09:18:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: kube-flannel-ds, controller: true}
  spec:
    nodeName: pi-1
    containers:
    - {name: kube-flannel, image: 'docker.io/flannel/flannel:v0.21.4'}
    hostNetwork: true
    initContainers:
    - {name: install-cni, image: 'docker.io/flannel/flannel:v0.21.4'}
  status:
    phase: Running
    startTime: '2026-09-15T09:18:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:18:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:18:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: kube-flannel
      ready: false
      restartCount: 12
      state:
        waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=kube-flannel}
      lastState:
        terminated: {exitCode: 1, reason: Error, startedAt: '2026-09-15T09:57:57Z', finishedAt: '2026-09-15T09:58:00Z'}
    initContainerStatuses:
    - name: install-cni
      ready: true
      restartCount: 0
      state:
        terminated: {exitCode: 0, reason: Completed, finishedAt: '2026-09-15T09:19:00Z'}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: kube-flannel-ds, namespace: kube-flannel, creationTimestamp: '2026-09-15T09:18:00Z'}
  status: {desiredNumberScheduled: 2, currentNumberScheduled: 2, updatedNumberScheduled: 2, numberReady: 0, numberAvailable: 0, numberUnavailable: 2}
- apiVersion: v1
  kind: Pod
  metadata:
    name: coredns-787d4945fb-k5w9d
    namespace: kube-system
    creationTimestamp: '2026-09-15T09:19:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: coredns-787d4945fb, controller: true}
  spec:
    nodeName: pi-1
    containers:
    - {name: coredns, image: 'registry.example.com/kube-system/coredns:1.4'}
  status:
    phase: Pending
    startTime: '2026-09-15T09:19:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:19:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:19:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: coredns
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Event
  metadata: {name: coredns-787d4945fb-k5w9d.a26821a246dd, namespace: kube-system, creationTimestamp: '2026-09-15T09:21:00Z'}
  involvedObject: {kind: Pod, name: coredns-787d4945fb-k5w9d, namespace: kube-system}
  type: Warning
  reason: FailedCreatePodSandBox
  message: '(combined from similar events): Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "252f10c83610ebca1a059c0bae8255eba2f95be4d1d7bcfa89d7248a82d9f111": plugin type="flannel" failed (add): loadFlannelSubnetEnv failed: open /run/flannel/subnet.env: no such file or directory'
  count: 170
  firstTimestamp: '2026-09-15T09:21:00Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: pi-1}
