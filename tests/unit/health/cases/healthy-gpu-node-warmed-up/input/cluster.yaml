apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: gpu-1, nvidia.com/gpu.present: 'true'}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.171}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110', nvidia.com/gpu: '1'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.32.5, containerRuntimeVersion: 'containerd://1.7.28', osImage: Ubuntu 24.04.3 LTS, kernelVersion: 6.8.0-90-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: gpu-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-2
    creationTimestamp: '2026-09-15T09:47:00Z'
    labels: {kubernetes.io/hostname: gpu-2, nvidia.com/gpu.present: 'true'}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.172}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110', nvidia.com/gpu: '1'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:47:36Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:47:36Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:47:36Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.32.5, containerRuntimeVersion: 'containerd://1.7.28', osImage: Ubuntu 24.04.3 LTS, kernelVersion: 6.8.0-90-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: gpu-2, namespace: kube-node-lease, creationTimestamp: '2026-09-15T09:47:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-driver-daemonset-w6c4j
    namespace: gpu-operator
    creationTimestamp: '2026-09-15T09:48:00Z'
    ownerReferences:
    - {kind: DaemonSet, name: nvidia-driver-daemonset, controller: true}
  spec:
    nodeName: gpu-2
    containers:
    - {name: nvidia-driver-ctr, image: 'registry.example.com/nvidia-driver-ctr:1.4.2'}
  status:
    phase: Running
    startTime: '2026-09-15T09:48:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:48:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:53:00Z'}
    containerStatuses:
    - name: nvidia-driver-ctr
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T09:49:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-device-plugin-daemonset-l3v7s
    namespace: gpu-operator
    creationTimestamp: '2026-09-15T09:49:00Z'
    ownerReferences:
    - {kind: DaemonSet, name: nvidia-device-plugin-daemonset, controller: true}
  spec:
    nodeName: gpu-2
    containers:
    - {name: nvidia-device-plugin, image: 'registry.example.com/nvidia-device-plugin:1.4.2'}
    runtimeClassName: nvidia
  status:
    phase: Running
    startTime: '2026-09-15T09:49:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:49:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:54:30Z'}
    containerStatuses:
    - name: nvidia-device-plugin
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T09:54:30Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: train-q8z5f
    namespace: ml
    creationTimestamp: '2026-09-15T09:45:00Z'
    ownerReferences:
    - {kind: Job, name: train, controller: true}
  spec:
    nodeName: gpu-2
    containers:
    - name: train
      image: registry.example.com/train:1.4.2
      resources:
        limits: {nvidia.com/gpu: '1'}
  status:
    phase: Running
    startTime: '2026-09-15T09:45:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:45:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:57:00Z'}
    containerStatuses:
    - name: train
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T09:57:00Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: nvidia-driver-daemonset-w6c4j.18d84e6029d7938d, namespace: gpu-operator}
  involvedObject: {kind: Pod, name: nvidia-driver-daemonset-w6c4j, namespace: gpu-operator}
  type: Warning
  reason: Unhealthy
  message: 'Startup probe failed: NVIDIA-SMI has failed because it couldn''t communicate with the NVIDIA driver. Make sure that the latest NVIDIA driver is installed and running.'
  count: 17
  firstTimestamp: '2026-09-15T09:50:00Z'
  lastTimestamp: '2026-09-15T09:52:48Z'
  source: {component: kubelet, host: gpu-2}
- apiVersion: v1
  kind: Event
  metadata: {name: nvidia-device-plugin-daemonset-l3v7s.1819a326efaf5ff2, namespace: gpu-operator}
  involvedObject: {kind: Pod, name: nvidia-device-plugin-daemonset-l3v7s, namespace: gpu-operator}
  type: Warning
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to get sandbox runtime: no runtime for "nvidia" is configured'
  count: 22
  firstTimestamp: '2026-09-15T09:49:00Z'
  lastTimestamp: '2026-09-15T09:53:36Z'
  source: {component: kubelet, host: gpu-2}
- apiVersion: v1
  kind: Event
  metadata: {name: nvidia-device-plugin-daemonset-l3v7s.18bb07667037c38f, namespace: gpu-operator}
  involvedObject: {kind: Pod, name: nvidia-device-plugin-daemonset-l3v7s, namespace: gpu-operator}
  type: Normal
  reason: Started
  message: Started container nvidia-device-plugin
  count: 1
  firstTimestamp: '2026-09-15T09:54:30Z'
  lastTimestamp: '2026-09-15T09:54:30Z'
  source: {component: kubelet, host: gpu-2}
- apiVersion: v1
  kind: Event
  metadata: {name: train-q8z5f.181525be4e33f50e, namespace: ml}
  involvedObject: {kind: Pod, name: train-q8z5f, namespace: ml}
  type: Warning
  reason: FailedScheduling
  message: '0/2 nodes are available: 2 Insufficient nvidia.com/gpu.'
  count: 4
  firstTimestamp: '2026-09-15T09:47:42Z'
  lastTimestamp: '2026-09-15T09:54:00Z'
  source: {component: default-scheduler}
