apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: okd-m4t7c-worker-2xq9d
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: okd-m4t7c-worker-2xq9d, node-role.kubernetes.io/worker: ''}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-ca978112ca1bbdcafac231b39a23dc4d, machineconfiguration.openshift.io/desiredConfig: rendered-worker-3e23e8160039594a33894f6564e1b134, machineconfiguration.openshift.io/state: Working, machineconfiguration.openshift.io/reason: '', machineconfiguration.openshift.io/desiredDrain: drain-rendered-worker-3e23e8160039594a33894f6564e1b134, machineconfiguration.openshift.io/lastAppliedDrain: drain-rendered-worker-3e23e8160039594a33894f6564e1b134}
  spec:
    unschedulable: true
    taints:
    - {key: node.kubernetes.io/unschedulable, effect: NoSchedule}
    - {key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: '2026-09-15T08:36:00Z'}
    - {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: '2026-09-15T08:36:00Z'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.21}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: Unknown, lastTransitionTime: '2026-09-15T08:36:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T08:34:00Z'}
    - {type: DiskPressure, status: Unknown, lastTransitionTime: '2026-09-15T08:36:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T08:34:00Z'}
    - {type: Ready, status: Unknown, lastTransitionTime: '2026-09-15T08:36:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T08:34:00Z'}
    nodeInfo: {kubeletVersion: v1.24.6+5658434, containerRuntimeVersion: 'cri-o://1.24.3', osImage: Fedora CoreOS 36, kernelVersion: 6.0.18-200.fc36.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: okd-m4t7c-worker-2xq9d, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T08:35:18.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: okd-m4t7c-worker-8hv5n
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: okd-m4t7c-worker-8hv5n, node-role.kubernetes.io/worker: ''}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-ca978112ca1bbdcafac231b39a23dc4d, machineconfiguration.openshift.io/desiredConfig: rendered-worker-ca978112ca1bbdcafac231b39a23dc4d, machineconfiguration.openshift.io/state: Done, machineconfiguration.openshift.io/reason: ''}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.22}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.6+5658434, containerRuntimeVersion: 'cri-o://1.24.3', osImage: Fedora CoreOS 36, kernelVersion: 6.0.18-200.fc36.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: okd-m4t7c-worker-8hv5n, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: okd-m4t7c-worker-tc6wp
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: okd-m4t7c-worker-tc6wp, node-role.kubernetes.io/worker: ''}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-ca978112ca1bbdcafac231b39a23dc4d, machineconfiguration.openshift.io/desiredConfig: rendered-worker-ca978112ca1bbdcafac231b39a23dc4d, machineconfiguration.openshift.io/state: Done, machineconfiguration.openshift.io/reason: ''}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.23}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.6+5658434, containerRuntimeVersion: 'cri-o://1.24.3', osImage: Fedora CoreOS 36, kernelVersion: 6.0.18-200.fc36.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: okd-m4t7c-worker-tc6wp, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: worker, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec:
    configuration: {name: rendered-worker-3e23e8160039594a33894f6564e1b134}
    nodeSelector:
      matchLabels: {node-role.kubernetes.io/worker: ''}
    paused: false
  status:
    configuration: {name: rendered-worker-ca978112ca1bbdcafac231b39a23dc4d}
    machineCount: 3
    readyMachineCount: 0
    updatedMachineCount: 0
    unavailableMachineCount: 1
    degradedMachineCount: 0
    conditions:
    - {type: Updated, status: 'False', lastTransitionTime: '2026-09-15T08:27:00Z'}
    - {type: Updating, status: 'True', lastTransitionTime: '2026-09-15T08:27:00Z', reason: '', message: All nodes are updating to rendered-worker-3e23e8160039594a33894f6564e1b134}
    - {type: NodeDegraded, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Degraded, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
