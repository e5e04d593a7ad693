apiVersion: v1
kind: List
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata: {name: version, creationTimestamp: '2026-08-06T10:00:00Z'}
  status:
    desired: {version: 4.10.9}
    history:
    - {state: Completed, version: 4.10.9, startedTime: '2026-08-06T10:00:00Z', completionTime: '2026-08-06T11:00:00Z'}
    conditions:
    - {type: Available, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z'}
    - {type: Progressing, status: 'False', lastTransitionTime: '2026-08-06T11:00:00Z', message: Cluster version is 4.10.9}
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
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.23.5+9ce5071, containerRuntimeVersion: 'cri-o://1.23.2', osImage: Red Hat Enterprise Linux CoreOS 410.84.202204050541-0 (Ootpa), kernelVersion: 4.18.0-305.40.2.el8_4.x86_64, operatingSystem: linux, architecture: amd64}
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
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7, machineconfiguration.openshift.io/desiredConfig: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7, machineconfiguration.openshift.io/state: Done}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.20}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.23.5+9ce5071, containerRuntimeVersion: 'cri-o://1.23.2', osImage: Red Hat Enterprise Linux CoreOS 410.84.202204050541-0 (Ootpa), kernelVersion: 4.18.0-305.40.2.el8_4.x86_64, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-0, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: worker-0, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-1
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, node-role.kubernetes.io/worker: '', node-role.kubernetes.io/profiling: ''}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7, machineconfiguration.openshift.io/desiredConfig: rendered-profiling-9a4dc760c7df021c2337356f8198802a, machineconfiguration.openshift.io/state: Unreconcilable, machineconfiguration.openshift.io/reason: 'can''t reconcile config rendered-worker-bde1607a4addefaaa0924df4ce4c94b7 with rendered-profiling-9a4dc760c7df021c2337356f8198802a: ignition passwd user section contains unsupported changes: user core may not be deleted: unreconcilable'}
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
    nodeInfo: {kubeletVersion: v1.23.5+9ce5071, containerRuntimeVersion: 'cri-o://1.23.2', osImage: Red Hat Enterprise Linux CoreOS 410.84.202204050541-0 (Ootpa), kernelVersion: 4.18.0-305.40.2.el8_4.x86_64, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-1, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: worker-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: worker, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec:
    configuration: {name: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7}
    machineConfigSelector:
      matchLabels: {machineconfiguration.openshift.io/role: worker}
    nodeSelector:
      matchLabels: {node-role.kubernetes.io/worker: ''}
    paused: false
  status:
    configuration: {name: rendered-worker-bde1607a4addefaaa0924df4ce4c94b7}
    machineCount: 1
    readyMachineCount: 1
    updatedMachineCount: 1
    unavailableMachineCount: 0
    degradedMachineCount: 0
    conditions:
    - {type: Updated, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z'}
    - {type: Updating, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z'}
    - {type: NodeDegraded, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z'}
    - {type: Degraded, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z'}
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: profiling, creationTimestamp: '2026-09-15T09:11:00Z'}
  spec:
    configuration:
      name: rendered-profiling-9a4dc760c7df021c2337356f8198802a
      source:
      - {kind: MachineConfig, name: 10-crio-profiling}
    machineConfigSelector:
      matchLabels: {machineconfiguration.openshift.io/role: profiling}
    nodeSelector:
      matchLabels: {node-role.kubernetes.io/profiling: ''}
    paused: false
  status:
    configuration: {}
    machineCount: 1
    readyMachineCount: 0
    updatedMachineCount: 0
    unavailableMachineCount: 1
    degradedMachineCount: 1
    conditions:
    - {type: Updated, status: 'False', lastTransitionTime: '2026-09-15T09:12:00Z'}
    - {type: Updating, status: 'True', lastTransitionTime: '2026-09-15T09:12:00Z', message: All nodes are updating to rendered-profiling-9a4dc760c7df021c2337356f8198802a}
    - {type: NodeDegraded, status: 'True', lastTransitionTime: '2026-09-15T09:12:00Z', reason: 1 nodes are reporting degraded status on sync, message: 'Node worker-1 is reporting: "can''t reconcile config rendered-worker-bde1607a4addefaaa0924df4ce4c94b7 with rendered-profiling-9a4dc760c7df021c2337356f8198802a: ignition passwd user section contains unsupported changes: user core may not be deleted: unreconcilable"'}
    - {type: Degraded, status: 'True', lastTransitionTime: '2026-09-15T09:12:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: machine-config-daemon-v5k9d
    namespace: openshift-machine-config-operator
    creationTimestamp: '2026-08-06T10:00:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: machine-config-daemon, controller: true}
  spec:
    nodeName: worker-1
    containers:
    - {name: machine-config-daemon, image: 'registry.example.com/openshift-machine-config-operator/machine-config-daemon:1.4'}
  status:
    phase: Running
    startTime: '2026-08-06T10:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z'}
    containerStatuses:
    - name: machine-config-daemon
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-08-06T10:00:00Z'}
