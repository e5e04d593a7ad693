apiVersion: v1
kind: List
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata: {name: version, creationTimestamp: '2026-08-06T10:00:00Z'}
  status:
    desired: {version: 4.18.14}
    history:
    - {state: Completed, version: 4.18.14, startedTime: '2026-08-06T10:00:00Z', completionTime: '2026-08-06T11:00:00Z'}
    conditions:
    - {type: Available, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z'}
    - {type: Progressing, status: 'False', lastTransitionTime: '2026-08-06T11:00:00Z', message: Cluster version is 4.18.14}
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
    nodeInfo: {kubeletVersion: v1.31.8, containerRuntimeVersion: 'cri-o://1.31.8', osImage: Red Hat Enterprise Linux CoreOS 418.94.202505062142-0, kernelVersion: 5.14.0-427.68.1.el9_4.x86_64, operatingSystem: linux, architecture: amd64}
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
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-521ab58712c52b88ba4ca3ca8442ab47, machineconfiguration.openshift.io/desiredConfig: rendered-worker-521ab58712c52b88ba4ca3ca8442ab47, machineconfiguration.openshift.io/state: Done}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.20}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:54:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:54:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T09:54:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:54:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.31.8, containerRuntimeVersion: 'cri-o://1.31.8', osImage: Red Hat Enterprise Linux CoreOS 418.94.202505062142-0, kernelVersion: 5.14.0-427.68.1.el9_4.x86_64, operatingSystem: linux, architecture: amd64}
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
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-521ab58712c52b88ba4ca3ca8442ab47, machineconfiguration.openshift.io/desiredConfig: rendered-worker-521ab58712c52b88ba4ca3ca8442ab47, machineconfiguration.openshift.io/state: Done}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.21}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:45:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:45:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T09:45:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:45:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.31.8, containerRuntimeVersion: 'cri-o://1.31.8', osImage: Red Hat Enterprise Linux CoreOS 418.94.202505062142-0, kernelVersion: 5.14.0-427.68.1.el9_4.x86_64, operatingSystem: linux, architecture: amd64}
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
    configuration: {name: rendered-worker-521ab58712c52b88ba4ca3ca8442ab47}
    machineCount: 2
    readyMachineCount: 2
    updatedMachineCount: 2
    unavailableMachineCount: 0
    degradedMachineCount: 0
    conditions:
    - {type: Updated, status: 'True', lastTransitionTime: '2026-09-15T09:55:00Z'}
    - {type: Updating, status: 'False', lastTransitionTime: '2026-09-15T09:55:00Z'}
    - {type: NodeDegraded, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z'}
    - {type: Degraded, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: dns-default-m4q9t
    namespace: openshift-dns
    creationTimestamp: '2026-08-06T10:00:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: dns-default, controller: true}
  spec:
    nodeName: worker-0
    containers:
    - {name: dns, image: 'registry.example.com/openshift-dns/dns:1.4'}
  status:
    phase: Running
    startTime: '2026-08-06T10:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:54:36Z'}
    containerStatuses:
    - name: dns
      ready: true
      restartCount: 1
      state:
        running: {startedAt: '2026-09-15T09:54:24Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: worker-0.06a0050d35bb, namespace: default, creationTimestamp: '2026-09-15T09:51:30Z'}
  involvedObject: {kind: Node, name: worker-0}
  type: Normal
  reason: NodeNotReady
  message: 'Node worker-0 status is now: NodeNotReady'
  count: 1
  firstTimestamp: '2026-09-15T09:51:30Z'
  lastTimestamp: '2026-09-15T09:51:30Z'
  source: {component: node-controller}
- apiVersion: v1
  kind: Event
  metadata: {name: worker-0.cae4318ac7e2, namespace: default, creationTimestamp: '2026-09-15T09:53:24Z'}
  involvedObject: {kind: Node, name: worker-0}
  type: Warning
  reason: Rebooted
  message: 'Node worker-0 has been rebooted, boot id: 26f2cbc5-90e4-5d5e-9d5c-930d14805910'
  count: 1
  firstTimestamp: '2026-09-15T09:53:24Z'
  lastTimestamp: '2026-09-15T09:53:24Z'
  source: {component: kubelet, host: worker-0}
- apiVersion: v1
  kind: Event
  metadata: {name: dns-default-m4q9t.570bdeedc6d1, namespace: openshift-dns, creationTimestamp: '2026-09-15T09:53:24Z'}
  involvedObject: {kind: Pod, name: dns-default-m4q9t, namespace: openshift-dns}
  type: Warning
  reason: NetworkNotReady
  message: 'network is not ready: container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: no CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?'
  count: 18
  firstTimestamp: '2026-09-15T09:53:24Z'
  lastTimestamp: '2026-09-15T09:54:00Z'
  source: {component: kubelet, host: worker-0}
- apiVersion: v1
  kind: Event
  metadata: {name: dns-default-m4q9t.c4095bc80d9a, namespace: openshift-dns, creationTimestamp: '2026-09-15T09:53:24Z'}
  involvedObject: {kind: Pod, name: dns-default-m4q9t, namespace: openshift-dns}
  type: Warning
  reason: FailedMount
  message: 'MountVolume.SetUp failed for volume "metrics-tls" : object "openshift-dns"/"dns-default-metrics-tls" not registered'
  count: 6
  firstTimestamp: '2026-09-15T09:53:24Z'
  lastTimestamp: '2026-09-15T09:53:54Z'
  source: {component: kubelet, host: worker-0}
