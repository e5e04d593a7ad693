apiVersion: v1
kind: List
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata: {name: version, creationTimestamp: '2026-08-06T10:00:00Z'}
  status:
    desired: {version: 4.20.0-okd-scos.6}
    history:
    - {state: Partial, version: 4.20.0-okd-scos.6, startedTime: '2026-09-15T06:50:00Z'}
    - {state: Completed, version: 4.19.0-okd-scos.19, startedTime: '2026-08-06T10:00:00Z', completionTime: '2026-08-06T11:00:00Z'}
    conditions:
    - {type: Available, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z'}
    - {type: Progressing, status: 'True', lastTransitionTime: '2026-09-15T06:50:00Z', message: Working towards 4.20.0-okd-scos.6}
- apiVersion: v1
  kind: Node
  metadata:
    name: master-0
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: master-0, kubernetes.io/os: linux, node-role.kubernetes.io/master: ''}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-master-ca6e37c0a915f9aa4584371da7222d0c, machineconfiguration.openshift.io/desiredConfig: rendered-master-ca6e37c0a915f9aa4584371da7222d0c, machineconfiguration.openshift.io/state: Done}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.10}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T08:25:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T08:25:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T08:25:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T08:25:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.33.4, containerRuntimeVersion: 'cri-o://1.33.4', osImage: CentOS Stream CoreOS 10.0.20251020-0, kernelVersion: 6.12.0-142.el10.x86_64, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: master-0, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: master-0, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-0
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: worker-0, kubernetes.io/os: linux, node-role.kubernetes.io/worker: ''}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7, machineconfiguration.openshift.io/desiredConfig: rendered-worker-521ab58712c52b88ba4ca3ca8442ab47, machineconfiguration.openshift.io/state: Working}
  spec:
    unschedulable: true
    taints:
    - {key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: '2026-09-15T08:34:00Z'}
    - {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: '2026-09-15T08:34:00Z'}
    - {key: node.kubernetes.io/unschedulable, effect: NoSchedule}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.20}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: Unknown, lastTransitionTime: '2026-09-15T08:34:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status.}
    - {type: DiskPressure, status: Unknown, lastTransitionTime: '2026-09-15T08:34:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status.}
    - {type: PIDPressure, status: Unknown, lastTransitionTime: '2026-09-15T08:34:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status.}
    - {type: Ready, status: Unknown, lastTransitionTime: '2026-09-15T08:34:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T08:32:00Z'}
    nodeInfo: {kubeletVersion: v1.32.7, containerRuntimeVersion: 'cri-o://1.32.4', osImage: CentOS Stream CoreOS 9.0.20250827-0, kernelVersion: 5.14.0-605.el9.x86_64, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-0, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: worker-0, leaseDurationSeconds: 40, renewTime: '2026-09-15T08:33:18.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-1
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, node-role.kubernetes.io/worker: ''}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7, machineconfiguration.openshift.io/desiredConfig: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7, machineconfiguration.openshift.io/state: Done}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.21}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.32.7, containerRuntimeVersion: 'cri-o://1.32.4', osImage: CentOS Stream CoreOS 9.0.20250827-0, kernelVersion: 5.14.0-605.el9.x86_64, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-1, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: worker-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: worker, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec:
    configuration: {name: rendered-worker-521ab58712c52b88ba4ca3ca8442ab47}
    machineConfigSelector:
      matchLabels: {machineconfiguration.openshift.io/role: worker}
    nodeSelector:
      matchLabels: {node-role.kubernetes.io/worker: ''}
    paused: false
  status:
    configuration: {name: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7}
    machineCount: 2
    readyMachineCount: 0
    updatedMachineCount: 0
    unavailableMachineCount: 1
    degradedMachineCount: 0
    conditions:
    - {type: Updated, status: 'False', lastTransitionTime: '2026-09-15T08:25:00Z'}
    - {type: Updating, status: 'True', lastTransitionTime: '2026-09-15T08:25:00Z', message: All nodes are updating to rendered-worker-521ab58712c52b88ba4ca3ca8442ab47}
    - {type: NodeDegraded, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z'}
    - {type: Degraded, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z'}
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    name: 00-override-worker-generated-crio-default-container-runtime
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {machineconfiguration.openshift.io/role: worker}
  spec:
    config:
      ignition: {version: 3.4.0}
      storage:
        files:
        - path: /etc/crio/crio.conf.d/01-ctrcfg-defaultRuntime
          contents: {source: 'data:,%5Bcrio.runtime%5D%0Adefault_runtime%20%3D%20%22runc%22%0A'}
