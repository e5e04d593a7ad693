apiVersion: v1
kind: List
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata: {name: version, creationTimestamp: '2026-08-06T10:00:00Z'}
  status:
    desired: {version: 4.5.0-0.okd-2020-10-15-235428}
    history:
    - {state: Completed, version: 4.5.0-0.okd-2020-10-15-235428, startedTime: '2026-08-06T10:00:00Z', completionTime: '2026-08-06T11:00:00Z'}
    conditions:
    - {type: Available, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z'}
    - {type: Progressing, status: 'False', lastTransitionTime: '2026-08-06T11:00:00Z', message: Cluster version is 4.5.0-0.okd-2020-10-15-235428}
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
    nodeInfo: {kubeletVersion: v1.18.3, containerRuntimeVersion: 'cri-o://1.18.2', osImage: Fedora CoreOS 32.20200629.3.0, kernelVersion: 5.6.19-300.fc32.x86_64, operatingSystem: linux, architecture: amd64}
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
    nodeInfo: {kubeletVersion: v1.18.3, containerRuntimeVersion: 'cri-o://1.18.2', osImage: Fedora CoreOS 32.20200629.3.0, kernelVersion: 5.6.19-300.fc32.x86_64, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-0, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: worker-0, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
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
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:18:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:18:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T09:18:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:18:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.18.3, containerRuntimeVersion: 'cri-o://1.18.2', osImage: Fedora CoreOS 32.20200629.3.0, kernelVersion: 5.6.19-300.fc32.x86_64, operatingSystem: linux, architecture: amd64}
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
    machineCount: 2
    readyMachineCount: 2
    updatedMachineCount: 2
    unavailableMachineCount: 0
    degradedMachineCount: 0
    conditions:
    - {type: Updated, status: 'True', lastTransitionTime: '2026-09-15T09:18:00Z'}
    - {type: Updating, status: 'False', lastTransitionTime: '2026-09-15T09:18:00Z'}
    - {type: NodeDegraded, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z'}
    - {type: Degraded, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: worker-1.d92139900e6c, namespace: default, creationTimestamp: '2026-09-15T09:18:00Z'}
  involvedObject: {kind: Node, name: worker-1}
  type: Warning
  reason: Rebooted
  message: 'Node worker-1 has been rebooted, boot id: 3f10dbe8-4cbd-5e31-9b1f-af0cb9dda9cf'
  count: 1
  firstTimestamp: '2026-09-15T09:18:00Z'
  lastTimestamp: '2026-09-15T09:18:00Z'
  source: {component: kubelet, host: worker-1}
- apiVersion: v1
  kind: Pod
  metadata:
    name: virt-operator-6c9d7b5f44-q8t2n
    namespace: openshift-cnv
    creationTimestamp: '2026-09-15T09:20:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: virt-operator-6c9d7b5f44, controller: true}
  spec:
    nodeName: worker-1
    containers:
    - {name: virt-operator, image: 'registry.example.com/openshift-cnv/virt-operator:1.4'}
  status:
    phase: Pending
    startTime: '2026-09-15T09:20:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:20:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:20:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: virt-operator
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Pod
  metadata:
    name: dns-default-7hx4c
    namespace: openshift-dns
    creationTimestamp: '2026-08-06T10:00:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: dns-default, controller: true}
  spec:
    nodeName: worker-1
    containers:
    - {name: dns, image: 'registry.example.com/openshift-dns/dns:1.4'}
  status:
    phase: Pending
    startTime: '2026-08-06T10:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:18:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: dns
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Event
  metadata: {name: virt-operator-6c9d7b5f44-q8t2n.62836aefa35e, namespace: openshift-cnv, creationTimestamp: '2026-09-15T09:20:00Z'}
  involvedObject: {kind: Pod, name: virt-operator-6c9d7b5f44-q8t2n, namespace: openshift-cnv}
  type: Warning
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = error creating pod sandbox with name "k8s_virt-operator-6c9d7b5f44-q8t2n_openshift-cnv_5a6c4977-1a4f-5f45-8021-77944bbbb779_0": layer not known'
  count: 181
  firstTimestamp: '2026-09-15T09:20:00Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: worker-1}
- apiVersion: v1
  kind: Event
  metadata: {name: dns-default-7hx4c.37fc8eb5b2f5, namespace: openshift-dns, creationTimestamp: '2026-09-15T09:20:00Z'}
  involvedObject: {kind: Pod, name: dns-default-7hx4c, namespace: openshift-dns}
  type: Warning
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = error creating pod sandbox with name "k8s_dns-default-7hx4c_openshift-dns_546e84d3-c958-57e9-a512-6f2944a6163d_0": layer not known'
  count: 181
  firstTimestamp: '2026-09-15T09:20:00Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: worker-1}
