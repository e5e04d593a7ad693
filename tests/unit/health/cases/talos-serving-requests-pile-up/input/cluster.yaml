apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: talos-cp-1
    creationTimestamp: '2026-09-15T09:10:00Z'
    labels: {kubernetes.io/hostname: talos-cp-1, kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: ''}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.100}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:10:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:10:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T09:10:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:10:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.27.1, containerRuntimeVersion: 'containerd://1.6.20', osImage: Talos (v1.4.0), kernelVersion: 6.1.25-talos, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: talos-cp-1, namespace: kube-node-lease, creationTimestamp: '2026-09-15T09:10:00Z'}
  spec: {holderIdentity: talos-cp-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: talos-wk-1
    creationTimestamp: '2026-09-15T09:10:00Z'
    labels: {kubernetes.io/hostname: talos-wk-1, kubernetes.io/os: linux}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.101}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:10:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:10:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T09:10:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:10:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.27.1, containerRuntimeVersion: 'containerd://1.6.20', osImage: Talos (v1.4.0), kernelVersion: 6.1.25-talos, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: talos-wk-1, namespace: kube-node-lease, creationTimestamp: '2026-09-15T09:10:00Z'}
  spec: {holderIdentity: talos-wk-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata: {name: csr-38cd0, creationTimestamp: '2026-09-15T09:11:00Z'}
  spec:
    signerName: kubernetes.io/kubelet-serving
    username: system:node:talos-cp-1
    groups: ['system:nodes', 'system:authenticated']
    usages: [digital signature, server auth]
  status: {}
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata: {name: csr-d2f8d, creationTimestamp: '2026-09-15T09:26:00Z'}
  spec:
    signerName: kubernetes.io/kubelet-serving
    username: system:node:talos-cp-1
    groups: ['system:nodes', 'system:authenticated']
    usages: [digital signature, server auth]
  status: {}
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata: {name: csr-236ee, creationTimestamp: '2026-09-15T09:41:00Z'}
  spec:
    signerName: kubernetes.io/kubelet-serving
    username: system:node:talos-cp-1
    groups: ['system:nodes', 'system:authenticated']
    usages: [digital signature, server auth]
  status: {}
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata: {name: csr-c9f59, creationTimestamp: '2026-09-15T09:56:00Z'}
  spec:
    signerName: kubernetes.io/kubelet-serving
    username: system:node:talos-cp-1
    groups: ['system:nodes', 'system:authenticated']
    usages: [digital signature, server auth]
  status: {}
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata: {name: csr-1b7ce, creationTimestamp: '2026-09-15T09:11:00Z'}
  spec:
    signerName: kubernetes.io/kubelet-serving
    username: system:node:talos-wk-1
    groups: ['system:nodes', 'system:authenticated']
    usages: [digital signature, server auth]
  status: {}
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata: {name: csr-11e4e, creationTimestamp: '2026-09-15T09:26:00Z'}
  spec:
    signerName: kubernetes.io/kubelet-serving
    username: system:node:talos-wk-1
    groups: ['system:nodes', 'system:authenticated']
    usages: [digital signature, server auth]
  status: {}
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata: {name: csr-af555, creationTimestamp: '2026-09-15T09:41:00Z'}
  spec:
    signerName: kubernetes.io/kubelet-serving
    username: system:node:talos-wk-1
    groups: ['system:nodes', 'system:authenticated']
    usages: [digital signature, server auth]
  status: {}
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata: {name: csr-a20a1, creationTimestamp: '2026-09-15T09:56:00Z'}
  spec:
    signerName: kubernetes.io/kubelet-serving
    username: system:node:talos-wk-1
    groups: ['system:nodes', 'system:authenticated']
    usages: [digital signature, server auth]
  status: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: kubelet-serving-cert-approver-59b7d8c6f4-d2n7x
    namespace: kubelet-serving-cert-approver
    creationTimestamp: '2026-09-15T09:12:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: kubelet-serving-cert-approver-59b7d8c6f4, controller: true}
  spec:
    nodeName: talos-wk-1
    containers:
    - {name: cert-approver, image: 'registry.example.com/kubelet-serving-cert-approver:0.6.9'}
  status:
    phase: Running
    startTime: '2026-09-15T09:12:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:12:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:12:00Z'}
    containerStatuses:
    - name: cert-approver
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T09:13:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: metrics-server-68cfbd6c7d-h4s6m
    namespace: kube-system
    creationTimestamp: '2026-09-15T09:12:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: metrics-server-68cfbd6c7d, controller: true}
  spec:
    nodeName: talos-wk-1
    containers:
    - {name: metrics-server, image: 'registry.example.com/kube-system/metrics-server:1.4'}
  status:
    phase: Running
    startTime: '2026-09-15T09:12:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:12:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:12:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: metrics-server
      ready: false
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T09:13:00Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: metrics-server-68cfbd6c7d-h4s6m.fcf67398b10e, namespace: kube-system, creationTimestamp: '2026-09-15T09:14:00Z'}
  involvedObject: {kind: Pod, name: metrics-server-68cfbd6c7d-h4s6m, namespace: kube-system}
  type: Warning
  reason: Unhealthy
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 500'
  count: 300
  firstTimestamp: '2026-09-15T09:14:00Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: talos-wk-1}
