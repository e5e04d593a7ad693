apiVersion: v1
kind: List
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata: {name: version, creationTimestamp: '2026-08-16T10:00:00Z'}
  status:
    desired: {version: 4.9.0-0.okd-2021-12-12-025847}
    history:
    - {state: Completed, version: 4.9.0-0.okd-2021-12-12-025847, startedTime: '2026-08-16T10:00:00Z', completionTime: '2026-08-16T10:50:00Z'}
    conditions:
    - {type: Available, status: 'True', lastTransitionTime: '2026-08-16T10:50:00Z'}
    - {type: Progressing, status: 'False', lastTransitionTime: '2026-08-16T10:50:00Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: master-0
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: master-0, kubernetes.io/os: linux, node-role.kubernetes.io/master: '', node.openshift.io/os_id: fedora}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-master-fc613b4dfd6736a7bd268c8a0e74ed0d, machineconfiguration.openshift.io/desiredConfig: rendered-master-fc613b4dfd6736a7bd268c8a0e74ed0d, machineconfiguration.openshift.io/state: Done}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.215}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.22.1+1824, containerRuntimeVersion: 'cri-o://1.22.1', osImage: Fedora CoreOS 34, kernelVersion: 5.14.14-200.fc34.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: master-0, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: master-0, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-0
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: worker-0, kubernetes.io/os: linux, node-role.kubernetes.io/worker: '', node.openshift.io/os_id: fedora}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-87eba76e7f3164534045ba922e7770fb, machineconfiguration.openshift.io/desiredConfig: rendered-worker-87eba76e7f3164534045ba922e7770fb, machineconfiguration.openshift.io/state: Done}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.104}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.22.1+1824, containerRuntimeVersion: 'cri-o://1.22.1', osImage: Fedora CoreOS 34, kernelVersion: 5.14.14-200.fc34.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-0, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: worker-0, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-0
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: gpu-0, kubernetes.io/os: linux, node-role.kubernetes.io/worker: '', nvidia.com/gpu.present: 'true', nvidia.com/gpu.deploy.driver: 'true', feature.node.kubernetes.io/pci-10de.present: 'true', node.openshift.io/os_id: fedora}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-87eba76e7f3164534045ba922e7770fb, machineconfiguration.openshift.io/desiredConfig: rendered-worker-87eba76e7f3164534045ba922e7770fb, machineconfiguration.openshift.io/state: Done}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.176}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.22.1+1824, containerRuntimeVersion: 'cri-o://1.22.1', osImage: Fedora CoreOS 34, kernelVersion: 5.14.14-200.fc34.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: gpu-0, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: gpu-0, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: nvidia.com/v1
  kind: ClusterPolicy
  metadata: {name: gpu-cluster-policy, creationTimestamp: '2026-09-15T08:25:00Z'}
  spec:
    driver: {enabled: true, version: 470.82.01}
  status: {state: notReady, namespace: nvidia-gpu-operator}
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-driver-daemonset-r8m2c
    namespace: nvidia-gpu-operator
    creationTimestamp: '2026-09-15T08:26:00Z'
    uid: 7b42b6aa-559c-563c-98e8-8fb101440944
    labels: {app: nvidia-driver-daemonset}
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: nvidia-driver-daemonset, controller: true}
  spec:
    containers:
    - {name: nvidia-driver-ctr, image: 'registry.example.com/nvidia/driver:470.82.01-fedora34'}
    nodeName: gpu-0
  status:
    phase: Running
    startTime: '2026-09-15T08:26:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T08:26:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T08:26:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: nvidia-driver-ctr
      ready: false
      restartCount: 21
      state:
        waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=nvidia-driver-ctr pod=nvidia-driver-daemonset-r8m2c_nvidia-gpu-operator(7b42b6aa-559c-563c-98e8-8fb101440944)}
      lastState:
        terminated: {exitCode: 1, reason: Error, startedAt: '2026-09-15T09:56:30Z', finishedAt: '2026-09-15T09:57:00Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: nvidia-driver-daemonset-r8m2c.30e4c5c566ab4f96, namespace: nvidia-gpu-operator, creationTimestamp: '2026-09-15T08:28:00Z'}
  involvedObject: {kind: Pod, name: nvidia-driver-daemonset-r8m2c, namespace: nvidia-gpu-operator}
  reason: BackOff
  message: Back-off restarting failed container
  type: Warning
  count: 390
  firstTimestamp: '2026-09-15T08:28:00Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: gpu-0}
- apiVersion: v1
  kind: Pod
  metadata:
    name: train-6d8f7c9b5-x2x7q
    namespace: ml
    creationTimestamp: '2026-09-15T09:00:00Z'
    uid: bc9fa80b-6212-5e68-927f-b6e6dc8fcdfc
    labels: {app: train}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: train-6d8f7c9b5, controller: true}
  spec:
    containers:
    - name: app
      image: registry.example.com/shop/app:2.4
      resources:
        limits: {nvidia.com/gpu: '1'}
        requests: {nvidia.com/gpu: '1'}
  status:
    phase: Pending
    conditions:
    - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-09-15T09:00:00Z', reason: Unschedulable, message: '0/3 nodes are available: 3 Insufficient nvidia.com/gpu.'}
