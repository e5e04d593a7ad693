apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: cp-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: cp-1, kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: ''}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.19}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.26.15, containerRuntimeVersion: 'containerd://1.6.28', osImage: Red Hat Enterprise Linux 8.6 (Ootpa), kernelVersion: 4.18.0-372.9.1.el8.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: cp-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: cp-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: blade-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: blade-1, kubernetes.io/os: linux, node-role.kubernetes.io/worker: ''}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.124}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.26.15, containerRuntimeVersion: 'containerd://1.6.28', osImage: Red Hat Enterprise Linux 8.6 (Ootpa), kernelVersion: 4.18.0-372.9.1.el8.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: blade-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: blade-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: blade-2
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: blade-2, kubernetes.io/os: linux, node-role.kubernetes.io/worker: ''}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.58}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110', openshift.io/fastnic: '8'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110', openshift.io/fastnic: '8'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.26.15, containerRuntimeVersion: 'containerd://1.6.28', osImage: Red Hat Enterprise Linux 8.6 (Ootpa), kernelVersion: 4.18.0-372.9.1.el8.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: blade-2, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: blade-2, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: sriovnetwork.openshift.io/v1
  kind: SriovNetworkNodeState
  metadata:
    name: blade-1
    namespace: sriov-network-operator
    creationTimestamp: '2026-09-15T05:00:00Z'
    annotations: {sriovnetwork.openshift.io/current-state: Idle, sriovnetwork.openshift.io/desired-state: Idle}
  spec:
    interfaces:
    - name: ens1f0
      pciAddress: 0000:3b:00.0
      numVfs: 8
      vfGroups:
      - {policyName: fast, resourceName: fastnic, deviceType: netdevice, vfRange: 0-7}
  status:
    interfaces:
    - {name: ens1f0, pciAddress: '0000:3b:00.0', driver: i40e, vendor: '8086', deviceID: 158b, linkType: ETH, linkSpeed: 25000 Mb/s, mtu: 1500}
    syncStatus: Failed
    lastSyncError: cannot configure sriov interfaces
- apiVersion: sriovnetwork.openshift.io/v1
  kind: SriovNetworkNodeState
  metadata:
    name: blade-2
    namespace: sriov-network-operator
    creationTimestamp: '2026-09-15T05:00:00Z'
    annotations: {sriovnetwork.openshift.io/current-state: Idle, sriovnetwork.openshift.io/desired-state: Idle}
  spec:
    interfaces:
    - name: ens1f0
      pciAddress: 0000:3b:00.0
      numVfs: 8
      vfGroups:
      - {policyName: fast, resourceName: fastnic, deviceType: netdevice, vfRange: 0-7}
  status:
    interfaces:
    - {name: ens1f0, pciAddress: '0000:3b:00.0', driver: i40e, vendor: '8086', deviceID: 158b, linkType: ETH, linkSpeed: 25000 Mb/s, mtu: 1500, totalvfs: 64, numVfs: 8}
    syncStatus: Succeeded
- apiVersion: sriovnetwork.openshift.io/v1
  kind: SriovNetworkNodePolicy
  metadata: {name: fast, namespace: sriov-network-operator, creationTimestamp: '2026-09-15T06:40:00Z'}
  spec:
    nodeSelector: {node-role.kubernetes.io/worker: ''}
    numVfs: 8
    resourceName: fastnic
    deviceType: netdevice
    nicSelector:
      pfNames: [ens1f0]
