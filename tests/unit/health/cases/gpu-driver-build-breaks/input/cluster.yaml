apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: mk-1
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: mk-1, kubernetes.io/os: linux, microk8s.io/cluster: 'true'}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.11}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.29.4, containerRuntimeVersion: 'containerd://1.6.28', osImage: Ubuntu 22.04.4 LTS, kernelVersion: 5.15.0-112-generic, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: mk-1, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: mk-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-1
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: gpu-1, kubernetes.io/os: linux, microk8s.io/cluster: 'true', nvidia.com/gpu.present: 'true', nvidia.com/gpu.deploy.driver: 'true'}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.12}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.29.4, containerRuntimeVersion: 'containerd://1.6.28', osImage: Ubuntu 22.04.4 LTS, kernelVersion: 5.15.0-112-generic, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: gpu-1, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: gpu-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: nvidia.com/v1
  kind: ClusterPolicy
  metadata: {name: cluster-policy, creationTimestamp: '2026-09-15T08:09:00Z'}
  spec:
    driver: {enabled: true, version: 535.129.03}
  status: {state: notReady}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: nvidia-driver-daemonset, namespace: gpu-operator-resources, creationTimestamp: '2026-09-15T08:10:00Z'}
  status: {desiredNumberScheduled: 1, currentNumberScheduled: 1, updatedNumberScheduled: 1, numberReady: 0, numberAvailable: 0, numberUnavailable: 1}
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-driver-daemonset-c4k7s
    namespace: gpu-operator-resources
    creationTimestamp: '2026-09-15T08:10:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: nvidia-driver-daemonset, controller: true}
  spec:
    nodeName: gpu-1
    containers:
    - {name: nvidia-driver-ctr, image: 'nvcr.io/nvidia/driver:535.129.03-ubuntu22.04'}
    initContainers:
    - {name: k8s-driver-manager, image: 'nvcr.io/nvidia/driver:535.129.03-ubuntu22.04'}
  status:
    phase: Running
    startTime: '2026-09-15T08:10:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T08:10:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T08:10:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: nvidia-driver-ctr
      ready: false
      restartCount: 14
      state:
        waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=nvidia-driver-ctr}
      lastState:
        terminated: {exitCode: 2, reason: Error, startedAt: '2026-09-15T09:55:00Z', finishedAt: '2026-09-15T09:58:00Z'}
    initContainerStatuses:
    - name: k8s-driver-manager
      ready: true
      restartCount: 0
      state:
        terminated: {exitCode: 0, reason: Completed, finishedAt: '2026-09-15T08:11:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-device-plugin-daemonset-x9b2f
    namespace: gpu-operator-resources
    creationTimestamp: '2026-09-15T08:11:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: nvidia-device-plugin-daemonset, controller: true}
  spec:
    nodeName: gpu-1
    containers:
    - {name: nvidia-device-plugin, image: 'registry.example.com/gpu-operator-resources/nvidia-device-plugin:1.4'}
    initContainers:
    - {name: toolkit-validation, image: 'registry.example.com/gpu-operator-resources/nvidia-device-plugin:1.4'}
  status:
    phase: Pending
    startTime: '2026-09-15T08:11:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T08:11:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T08:11:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: nvidia-device-plugin
      ready: false
      restartCount: 0
      state:
        waiting: {reason: PodInitializing}
    initContainerStatuses:
    - name: toolkit-validation
      ready: false
      restartCount: 0
      state:
        waiting: {reason: PodInitializing}
- apiVersion: v1
  kind: Event
  metadata: {name: nvidia-driver-daemonset-c4k7s.351ffb96098f, namespace: gpu-operator-resources, creationTimestamp: '2026-09-15T08:17:00Z'}
  involvedObject: {kind: Pod, name: nvidia-driver-daemonset-c4k7s, namespace: gpu-operator-resources}
  type: Warning
  reason: BackOff
  message: Back-off restarting failed container nvidia-driver-ctr
  count: 280
  firstTimestamp: '2026-09-15T08:17:00Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: gpu-1}
- apiVersion: v1
  kind: Event
  metadata: {name: nvidia-device-plugin-daemonset-x9b2f.19a326efaf5f, namespace: gpu-operator-resources, creationTimestamp: '2026-09-15T08:11:00Z'}
  involvedObject: {kind: Pod, name: nvidia-device-plugin-daemonset-x9b2f, namespace: gpu-operator-resources}
  type: Warning
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to get sandbox runtime: no runtime for "nvidia" is configured'
  count: 490
  firstTimestamp: '2026-09-15T08:11:00Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: gpu-1}
