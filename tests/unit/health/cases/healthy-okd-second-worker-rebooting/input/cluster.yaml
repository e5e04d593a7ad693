apiVersion: v1
kind: List
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata: {name: version, creationTimestamp: '2026-08-16T10:00:00Z'}
  status:
    desired: {version: 4.15.0-0.okd-2024-03-10-010116}
    history:
    - {state: Completed, version: 4.15.0-0.okd-2024-03-10-010116, startedTime: '2026-08-16T10:00:00Z', completionTime: '2026-08-16T10:50:00Z'}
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
    nodeInfo: {kubeletVersion: v1.28.7+6e2789b, containerRuntimeVersion: 'cri-o://1.28.2', osImage: Fedora CoreOS 39.20240210.3.0, kernelVersion: 6.7.4-200.fc39.x86_64, architecture: amd64}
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
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-11507a0e2f5e69d5dfa40a62a1bd7b6e, machineconfiguration.openshift.io/desiredConfig: rendered-worker-11507a0e2f5e69d5dfa40a62a1bd7b6e, machineconfiguration.openshift.io/state: Done}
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
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:54:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.28.7+6e2789b, containerRuntimeVersion: 'cri-o://1.28.2', osImage: Fedora CoreOS 39.20240210.3.0, kernelVersion: 6.7.4-200.fc39.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-0, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: worker-0, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, node-role.kubernetes.io/worker: '', node.openshift.io/os_id: fedora}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-87eba76e7f3164534045ba922e7770fb, machineconfiguration.openshift.io/desiredConfig: rendered-worker-11507a0e2f5e69d5dfa40a62a1bd7b6e, machineconfiguration.openshift.io/state: Working, machineconfiguration.openshift.io/desiredDrain: drain-rendered-worker-11507a0e2f5e69d5dfa40a62a1bd7b6e, machineconfiguration.openshift.io/lastAppliedDrain: drain-rendered-worker-11507a0e2f5e69d5dfa40a62a1bd7b6e}
  spec:
    taints:
    - {key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: '2026-09-15T09:58:48Z'}
    - {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: '2026-09-15T09:58:48Z'}
    - {key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: '2026-09-15T09:55:30Z'}
    unschedulable: true
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.76}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: Unknown, lastTransitionTime: '2026-09-15T09:58:48Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T09:57:48Z'}
    - {type: DiskPressure, status: Unknown, lastTransitionTime: '2026-09-15T09:58:48Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T09:57:48Z'}
    - {type: PIDPressure, status: Unknown, lastTransitionTime: '2026-09-15T09:58:48Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T09:57:48Z'}
    - {type: Ready, status: Unknown, lastTransitionTime: '2026-09-15T09:58:48Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T09:57:48Z'}
    nodeInfo: {kubeletVersion: v1.28.7+6e2789b, containerRuntimeVersion: 'cri-o://1.28.2', osImage: Fedora CoreOS 39.20240210.3.0, kernelVersion: 6.7.4-200.fc39.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: worker-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:58:06.000000Z'}
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: worker, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec:
    configuration: {name: rendered-worker-11507a0e2f5e69d5dfa40a62a1bd7b6e}
    nodeSelector:
      matchLabels: {node-role.kubernetes.io/worker: ''}
    paused: false
  status:
    configuration: {name: rendered-worker-87eba76e7f3164534045ba922e7770fb}
    machineCount: 2
    updatedMachineCount: 1
    readyMachineCount: 1
    unavailableMachineCount: 1
    degradedMachineCount: 0
    conditions:
    - {type: Updated, status: 'False', lastTransitionTime: '2026-09-15T09:48:00Z'}
    - {type: Updating, status: 'True', lastTransitionTime: '2026-09-15T09:48:00Z', message: All nodes are updating to rendered-worker-11507a0e2f5e69d5dfa40a62a1bd7b6e}
    - {type: Degraded, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: worker-1.3b5896b76095c7ac, namespace: default, creationTimestamp: '2026-09-15T09:57:54Z'}
  involvedObject: {kind: Node, name: worker-1}
  reason: Reboot
  message: Node will reboot into config rendered-worker-11507a0e2f5e69d5dfa40a62a1bd7b6e
  type: Normal
  count: 1
  firstTimestamp: '2026-09-15T09:57:54Z'
  lastTimestamp: '2026-09-15T09:57:54Z'
  source: {component: machineconfigdaemon}
- apiVersion: v1
  kind: Event
  metadata: {name: worker-1.31d358cbe1397444, namespace: default, creationTimestamp: '2026-09-15T09:58:48Z'}
  involvedObject: {kind: Node, name: worker-1}
  reason: NodeNotReady
  message: 'Node worker-1 status is now: NodeNotReady'
  type: Normal
  count: 1
  firstTimestamp: '2026-09-15T09:58:48Z'
  lastTimestamp: '2026-09-15T09:58:48Z'
  source: {component: node-controller}
- apiVersion: v1
  kind: Event
  metadata: {name: worker-0.191ea3b6c42ed167, namespace: default, creationTimestamp: '2026-09-15T09:53:30Z'}
  involvedObject: {kind: Node, name: worker-0}
  reason: Rebooted
  message: 'Node worker-0 has been rebooted, boot id: e8e06aa1-cba7-5af0-be15-703774ccfb3b'
  type: Warning
  count: 1
  firstTimestamp: '2026-09-15T09:53:30Z'
  lastTimestamp: '2026-09-15T09:53:30Z'
  source: {component: kubelet, host: worker-0}
