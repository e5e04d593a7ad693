apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: du-0
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: du-0, node-role.kubernetes.io/worker: '', feature.node.kubernetes.io/network-sriov.capable: 'true'}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.51}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110', openshift.io/fronthaul: '8'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.27.6+f67aeb3, containerRuntimeVersion: 'cri-o://1.27.1', osImage: Red Hat Enterprise Linux CoreOS 414.92.202310210434-0 (Plow), kernelVersion: 5.14.0-284.36.1.el9_2.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: du-0, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: du-1
    creationTimestamp: '2026-09-15T05:00:00Z'
    labels: {kubernetes.io/hostname: du-1, node-role.kubernetes.io/worker: '', feature.node.kubernetes.io/network-sriov.capable: 'true'}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.52}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T05:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T05:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T05:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.27.6+f67aeb3, containerRuntimeVersion: 'cri-o://1.27.1', osImage: Red Hat Enterprise Linux CoreOS 414.92.202310210434-0 (Plow), kernelVersion: 5.14.0-284.36.1.el9_2.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: du-1, namespace: kube-node-lease, creationTimestamp: '2026-09-15T05:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: sriovnetwork.openshift.io/v1
  kind: SriovNetworkNodeState
  metadata: {name: du-0, namespace: openshift-sriov-network-operator, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec:
    interfaces:
    - name: ens1f1
      numVfs: 8
      pciAddress: 0000:3b:00.1
      vfGroups:
      - {policyName: fronthaul, resourceName: fronthaul, deviceType: netdevice, vfRange: 0-7}
  status:
    interfaces:
    - {name: ens1f1, driver: i40e, vendor: '8086', deviceID: 158b, pciAddress: '0000:3b:00.1', totalvfs: 64, numVfs: 8}
    syncStatus: Succeeded
- apiVersion: sriovnetwork.openshift.io/v1
  kind: SriovNetworkNodeState
  metadata: {name: du-1, namespace: openshift-sriov-network-operator, creationTimestamp: '2026-09-15T05:05:00Z'}
  spec:
    interfaces:
    - name: ens1f1
      numVfs: 8
      pciAddress: 0000:3b:00.1
      vfGroups:
      - {policyName: fronthaul, resourceName: fronthaul, deviceType: netdevice, vfRange: 0-7}
  status:
    interfaces:
    - {name: ens1f1, driver: i40e, vendor: '8086', deviceID: 158b, pciAddress: '0000:3b:00.1', totalvfs: 64}
    syncStatus: Failed
    lastSyncError: 'write /sys/bus/pci/devices/0000:3b:00.1/sriov_numvfs: cannot allocate memory'
- apiVersion: sriovnetwork.openshift.io/v1
  kind: SriovNetworkNodePolicy
  metadata: {name: fronthaul, namespace: openshift-sriov-network-operator, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec:
    resourceName: fronthaul
    numVfs: 8
    deviceType: netdevice
    nicSelector:
      pfNames: [ens1f1]
    nodeSelector: {feature.node.kubernetes.io/network-sriov.capable: 'true'}
