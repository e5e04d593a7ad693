apiVersion: v1
kind: List
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata: {name: version, creationTimestamp: '2026-08-16T10:00:00Z'}
  status:
    desired: {version: 4.6.0-0.okd-2020-11-27-200126}
    history:
    - {state: Partial, version: 4.6.0-0.okd-2020-11-27-200126, startedTime: '2026-09-15T07:30:00Z'}
    - {state: Completed, version: 4.5.0-0.okd-2020-10-15-235428, startedTime: '2026-08-16T10:00:00Z', completionTime: '2026-08-16T10:50:00Z'}
    conditions:
    - {type: Available, status: 'True', lastTransitionTime: '2026-08-16T10:50:00Z'}
    - {type: Progressing, status: 'True', lastTransitionTime: '2026-09-15T07:30:00Z', message: 'Working towards 4.6.0-0.okd-2020-11-27-200126: 84% complete'}
- apiVersion: v1
  kind: Node
  metadata:
    name: master-0.lab.example.com
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: master-0.lab.example.com, kubernetes.io/os: linux, node-role.kubernetes.io/master: '', node.openshift.io/os_id: fedora}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-master-fc613b4dfd6736a7bd268c8a0e74ed0d, machineconfiguration.openshift.io/desiredConfig: rendered-master-fc613b4dfd6736a7bd268c8a0e74ed0d, machineconfiguration.openshift.io/state: Done}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.237}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.18.3, containerRuntimeVersion: 'cri-o://1.18.2', osImage: Fedora CoreOS 32.20200629.3.0, kernelVersion: 5.6.19-300.fc32.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: master-0.lab.example.com, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: master-0.lab.example.com, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-0.lab.example.com
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: worker-0.lab.example.com, kubernetes.io/os: linux, node-role.kubernetes.io/worker: '', node.openshift.io/os_id: fedora}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-87eba76e7f3164534045ba922e7770fb, machineconfiguration.openshift.io/desiredConfig: rendered-worker-87eba76e7f3164534045ba922e7770fb, machineconfiguration.openshift.io/state: Done}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.243}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.18.3, containerRuntimeVersion: 'cri-o://1.18.2', osImage: Fedora CoreOS 32.20200629.3.0, kernelVersion: 5.6.19-300.fc32.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-0.lab.example.com, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: worker-0.lab.example.com, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-1.lab.example.com
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: worker-1.lab.example.com, kubernetes.io/os: linux, node-role.kubernetes.io/worker: '', node.openshift.io/os_id: fedora}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-87eba76e7f3164534045ba922e7770fb, machineconfiguration.openshift.io/desiredConfig: rendered-worker-11507a0e2f5e69d5dfa40a62a1bd7b6e, machineconfiguration.openshift.io/state: Working}
  spec:
    taints:
    - {key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: '2026-09-15T08:50:00Z'}
    - {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: '2026-09-15T08:50:00Z'}
    - {key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: '2026-09-15T08:44:00Z'}
    unschedulable: true
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.24}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: Unknown, lastTransitionTime: '2026-09-15T08:50:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T08:49:00Z'}
    - {type: DiskPressure, status: Unknown, lastTransitionTime: '2026-09-15T08:50:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T08:49:00Z'}
    - {type: PIDPressure, status: Unknown, lastTransitionTime: '2026-09-15T08:50:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T08:49:00Z'}
    - {type: Ready, status: Unknown, lastTransitionTime: '2026-09-15T08:50:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T08:49:00Z'}
    nodeInfo: {kubeletVersion: v1.18.3, containerRuntimeVersion: 'cri-o://1.18.2', osImage: Fedora CoreOS 32.20200629.3.0, kernelVersion: 5.6.19-300.fc32.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-1.lab.example.com, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: worker-1.lab.example.com, leaseDurationSeconds: 40, renewTime: '2026-09-15T08:49:18.000000Z'}
