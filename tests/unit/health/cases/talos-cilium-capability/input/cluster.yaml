apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: talos-cp1
    creationTimestamp: '2026-09-15T09:19:00Z'
    labels: {kubernetes.io/hostname: talos-cp1, node-role.kubernetes.io/control-plane: ''}
  spec:
    taints:
    - {key: node.kubernetes.io/not-ready, effect: NoSchedule}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.100}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:19:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:19:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:19:00Z', reason: KubeletNotReady, message: 'container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized', lastHeartbeatTime: '2026-09-15T09:59:48Z'}
    nodeInfo: {kubeletVersion: v1.24.3, containerRuntimeVersion: 'containerd://1.6.8', osImage: Talos (v1.2.0), kernelVersion: 5.15.62-talos, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: talos-cp1, namespace: kube-node-lease, creationTimestamp: '2026-09-15T09:19:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: talos-w1
    creationTimestamp: '2026-09-15T09:20:00Z'
    labels: {kubernetes.io/hostname: talos-w1}
  spec:
    taints:
    - {key: node.kubernetes.io/not-ready, effect: NoSchedule}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.101}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:20:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:20:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:20:00Z', reason: KubeletNotReady, message: 'container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized', lastHeartbeatTime: '2026-09-15T09:59:48Z'}
    nodeInfo: {kubeletVersion: v1.24.3, containerRuntimeVersion: 'containerd://1.6.8', osImage: Talos (v1.2.0), kernelVersion: 5.15.62-talos, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: talos-w1, namespace: kube-node-lease, creationTimestamp: '2026-09-15T09:20:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: cilium-p5xqn
    namespace: kube-system
    creationTimestamp: '2026-09-15T09:27:00Z'
    labels: {k8s-app: cilium}
    ownerReferences:
    - {kind: DaemonSet, name: cilium, controller: true}
  spec:
    nodeName: talos-cp1
    containers:
    - name: cilium-agent
      image: quay.io/cilium/cilium:v1.12.1
      securityContext:
        capabilities:
          add: [NET_ADMIN, SYS_MODULE, SYS_ADMIN, SYS_RESOURCE]
          drop: [ALL]
    hostNetwork: true
    initContainers:
    - name: clean-cilium-state
      image: quay.io/cilium/cilium:v1.12.1
      securityContext:
        capabilities:
          add: [NET_ADMIN, SYS_MODULE, SYS_ADMIN, SYS_RESOURCE]
          drop: [ALL]
  status:
    phase: Pending
    startTime: '2026-09-15T09:27:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:27:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:27:00Z'}
    initContainerStatuses:
    - name: clean-cilium-state
      ready: false
      restartCount: 11
      state:
        waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=clean-cilium-state pod=cilium-p5xqn_kube-system(f73e9198-3d85-567b-9410-49e14c3f2352)}
      lastState:
        terminated: {exitCode: 128, reason: StartError, message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process: unable to apply caps: operation not permitted: unknown', startedAt: '1970-01-01T00:00:00Z', finishedAt: '2026-09-15T09:58:00Z'}
    containerStatuses:
    - name: cilium-agent
      ready: false
      restartCount: 0
      state:
        waiting: {reason: PodInitializing}
- apiVersion: v1
  kind: Pod
  metadata:
    name: cilium-k8d2f
    namespace: kube-system
    creationTimestamp: '2026-09-15T09:27:00Z'
    labels: {k8s-app: cilium}
    ownerReferences:
    - {kind: DaemonSet, name: cilium, controller: true}
  spec:
    nodeName: talos-w1
    containers:
    - name: cilium-agent
      image: quay.io/cilium/cilium:v1.12.1
      securityContext:
        capabilities:
          add: [NET_ADMIN, SYS_MODULE, SYS_ADMIN, SYS_RESOURCE]
          drop: [ALL]
    hostNetwork: true
    initContainers:
    - name: clean-cilium-state
      image: quay.io/cilium/cilium:v1.12.1
      securityContext:
        capabilities:
          add: [NET_ADMIN, SYS_MODULE, SYS_ADMIN, SYS_RESOURCE]
          drop: [ALL]
  status:
    phase: Pending
    startTime: '2026-09-15T09:27:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:27:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:27:00Z'}
    initContainerStatuses:
    - name: clean-cilium-state
      ready: false
      restartCount: 11
      state:
        waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=clean-cilium-state pod=cilium-k8d2f_kube-system(9a12330a-62f3-56a9-8461-a97f0256661c)}
      lastState:
        terminated: {exitCode: 128, reason: StartError, message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process: unable to apply caps: operation not permitted: unknown', startedAt: '1970-01-01T00:00:00Z', finishedAt: '2026-09-15T09:58:00Z'}
    containerStatuses:
    - name: cilium-agent
      ready: false
      restartCount: 0
      state:
        waiting: {reason: PodInitializing}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: cilium, namespace: kube-system, creationTimestamp: '2026-09-15T09:27:00Z'}
  status: {desiredNumberScheduled: 2, currentNumberScheduled: 2, numberReady: 0, numberUnavailable: 2}
- apiVersion: v1
  kind: Event
  metadata: {name: cilium-k8d2f.18f35a69709d05df, namespace: kube-system}
  involvedObject: {kind: Pod, name: cilium-k8d2f, namespace: kube-system}
  type: Warning
  reason: Failed
  message: 'Error: failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process: unable to apply caps: operation not permitted: unknown'
  count: 4
  firstTimestamp: '2026-09-15T09:27:30Z'
  lastTimestamp: '2026-09-15T09:29:00Z'
  source: {component: kubelet, host: talos-w1}
- apiVersion: v1
  kind: Event
  metadata: {name: cilium-k8d2f.1849ca6c6bcceef1, namespace: kube-system}
  involvedObject: {kind: Pod, name: cilium-k8d2f, namespace: kube-system}
  type: Warning
  reason: BackOff
  message: Back-off restarting failed container
  count: 146
  firstTimestamp: '2026-09-15T09:27:36Z'
  lastTimestamp: '2026-09-15T09:59:36Z'
  source: {component: kubelet, host: talos-w1}
