apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-default-85f045c9-zr4w
    creationTimestamp: '2026-09-15T06:00:00Z'
    labels: {kubernetes.io/hostname: gke-lab-default-85f045c9-zr4w, kubernetes.io/os: linux, cloud.google.com/gke-nodepool: default, cloud.google.com/gke-os-distribution: cos}
  spec: {providerID: 'gce://lab/us-east1-b/gke-lab-default-85f045c9-zr4w'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.12}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T06:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T06:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T06:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T06:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.22.6-gke.1000, containerRuntimeVersion: 'containerd://1.5.4', osImage: Container-Optimized OS from Google, kernelVersion: 5.10.90+, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: gke-lab-default-85f045c9-zr4w, namespace: kube-node-lease, creationTimestamp: '2026-09-15T06:00:00Z'}
  spec: {holderIdentity: gke-lab-default-85f045c9-zr4w, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: kubearmor-2w6pn
    namespace: kube-system
    creationTimestamp: '2026-09-15T09:20:00Z'
    uid: 46204539-e11e-5119-b709-ed711ca300b9
    labels: {app: kubearmor}
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: kubearmor, controller: true}
  spec:
    containers:
    - {name: kubearmor, image: 'kubearmor/kubearmor:stable'}
    nodeName: gke-lab-default-85f045c9-zr4w
    hostNetwork: true
    volumes:
    - name: usr-src-path
      hostPath: {path: /usr/src, type: Directory}
  status:
    phase: Pending
    startTime: '2026-09-15T09:20:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:20:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:20:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: kubearmor
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Event
  metadata: {name: kubearmor-2w6pn.3c7748e703f571ec, namespace: kube-system, creationTimestamp: '2026-09-15T09:20:06Z'}
  involvedObject: {kind: Pod, name: kubearmor-2w6pn, namespace: kube-system}
  reason: FailedMount
  message: 'MountVolume.SetUp failed for volume "usr-src-path" : hostPath type check failed: /usr/src is not a directory'
  type: Warning
  count: 27
  firstTimestamp: '2026-09-15T09:20:06Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: gke-lab-default-85f045c9-zr4w}
- apiVersion: v1
  kind: Event
  metadata: {name: kubearmor-2w6pn.f885bc79e4418f6f, namespace: kube-system, creationTimestamp: '2026-09-15T09:22:00Z'}
  involvedObject: {kind: Pod, name: kubearmor-2w6pn, namespace: kube-system}
  reason: FailedMount
  message: 'Unable to attach or mount volumes: unmounted volumes=[usr-src-path], unattached volumes=[lib-modules-path usr-src-path sys-fs-bpf-path]: timed out waiting for the condition'
  type: Warning
  count: 17
  firstTimestamp: '2026-09-15T09:22:00Z'
  lastTimestamp: '2026-09-15T09:59:00Z'
  source: {component: kubelet, host: gke-lab-default-85f045c9-zr4w}
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-default-85f045c9-k81c
    creationTimestamp: '2026-09-15T06:00:00Z'
    labels: {kubernetes.io/hostname: gke-lab-default-85f045c9-k81c, kubernetes.io/os: linux, cloud.google.com/gke-nodepool: default, cloud.google.com/gke-os-distribution: cos}
  spec: {providerID: 'gce://lab/us-east1-b/gke-lab-default-85f045c9-k81c'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.192}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T06:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T06:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T06:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T06:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.22.6-gke.1000, containerRuntimeVersion: 'containerd://1.5.4', osImage: Container-Optimized OS from Google, kernelVersion: 5.10.90+, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: gke-lab-default-85f045c9-k81c, namespace: kube-node-lease, creationTimestamp: '2026-09-15T06:00:00Z'}
  spec: {holderIdentity: gke-lab-default-85f045c9-k81c, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: kubearmor-t5x9f
    namespace: kube-system
    creationTimestamp: '2026-09-15T09:20:00Z'
    uid: cd431f90-4287-5abc-a63e-937bf4ac366d
    labels: {app: kubearmor}
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: kubearmor, controller: true}
  spec:
    containers:
    - {name: kubearmor, image: 'kubearmor/kubearmor:stable'}
    nodeName: gke-lab-default-85f045c9-k81c
    hostNetwork: true
    volumes:
    - name: usr-src-path
      hostPath: {path: /usr/src, type: Directory}
  status:
    phase: Pending
    startTime: '2026-09-15T09:20:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:20:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:20:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: kubearmor
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Event
  metadata: {name: kubearmor-t5x9f.7eaeb3381c846ed0, namespace: kube-system, creationTimestamp: '2026-09-15T09:20:06Z'}
  involvedObject: {kind: Pod, name: kubearmor-t5x9f, namespace: kube-system}
  reason: FailedMount
  message: 'MountVolume.SetUp failed for volume "usr-src-path" : hostPath type check failed: /usr/src is not a directory'
  type: Warning
  count: 27
  firstTimestamp: '2026-09-15T09:20:06Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: gke-lab-default-85f045c9-k81c}
- apiVersion: v1
  kind: Event
  metadata: {name: kubearmor-t5x9f.dcb75a0480f5f159, namespace: kube-system, creationTimestamp: '2026-09-15T09:22:00Z'}
  involvedObject: {kind: Pod, name: kubearmor-t5x9f, namespace: kube-system}
  reason: FailedMount
  message: 'Unable to attach or mount volumes: unmounted volumes=[usr-src-path], unattached volumes=[lib-modules-path usr-src-path sys-fs-bpf-path]: timed out waiting for the condition'
  type: Warning
  count: 17
  firstTimestamp: '2026-09-15T09:22:00Z'
  lastTimestamp: '2026-09-15T09:59:00Z'
  source: {component: kubelet, host: gke-lab-default-85f045c9-k81c}
