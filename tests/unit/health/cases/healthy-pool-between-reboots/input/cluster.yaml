apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: worker-1, node-role.kubernetes.io/worker: ''}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-3e23e8160039594a33894f6564e1b134, machineconfiguration.openshift.io/desiredConfig: rendered-worker-3e23e8160039594a33894f6564e1b134, machineconfiguration.openshift.io/state: Done, machineconfiguration.openshift.io/reason: '', machineconfiguration.openshift.io/desiredDrain: uncordon-rendered-worker-3e23e8160039594a33894f6564e1b134, machineconfiguration.openshift.io/lastAppliedDrain: uncordon-rendered-worker-3e23e8160039594a33894f6564e1b134}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.151}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:56:24Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:56:24Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:56:24Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.31.8, containerRuntimeVersion: 'cri-o://1.31.8', osImage: Red Hat Enterprise Linux CoreOS 418.94.202505062142-0, kernelVersion: 5.14.0-427.68.1.el9_4.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-2
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: worker-2, node-role.kubernetes.io/worker: ''}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-ca978112ca1bbdcafac231b39a23dc4d, machineconfiguration.openshift.io/desiredConfig: rendered-worker-3e23e8160039594a33894f6564e1b134, machineconfiguration.openshift.io/state: Working, machineconfiguration.openshift.io/reason: '', machineconfiguration.openshift.io/desiredDrain: drain-rendered-worker-3e23e8160039594a33894f6564e1b134, machineconfiguration.openshift.io/lastAppliedDrain: uncordon-rendered-worker-ca978112ca1bbdcafac231b39a23dc4d}
  spec:
    unschedulable: true
    taints:
    - {key: node.kubernetes.io/unschedulable, effect: NoSchedule}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.152}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.31.8, containerRuntimeVersion: 'cri-o://1.31.8', osImage: Red Hat Enterprise Linux CoreOS 418.94.202505062142-0, kernelVersion: 5.14.0-427.68.1.el9_4.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-2, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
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
    machineCount: 2
    readyMachineCount: 1
    updatedMachineCount: 1
    unavailableMachineCount: 1
    degradedMachineCount: 0
    conditions:
    - {type: Updated, status: 'False', lastTransitionTime: '2026-09-15T09:49:00Z'}
    - {type: Updating, status: 'True', lastTransitionTime: '2026-09-15T09:49:00Z', reason: '', message: All nodes are updating to rendered-worker-3e23e8160039594a33894f6564e1b134}
    - {type: NodeDegraded, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Degraded, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: dns-default-g5m8z
    namespace: openshift-dns
    creationTimestamp: '2026-08-16T10:00:00Z'
    ownerReferences:
    - {kind: DaemonSet, name: dns-default, controller: true}
  spec:
    nodeName: worker-1
    containers:
    - {name: dns, image: 'registry.example.com/dns:1.4.2'}
  status:
    phase: Running
    startTime: '2026-08-16T10:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:57:00Z'}
    containerStatuses:
    - name: dns
      ready: true
      restartCount: 1
      state:
        running: {startedAt: '2026-09-15T09:56:48Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-64d7b9c8f5-c8t2r
    namespace: shop
    creationTimestamp: '2026-08-16T10:00:00Z'
    ownerReferences:
    - {kind: ReplicaSet, name: web-64d7b9c8f5, controller: true}
    deletionTimestamp: '2026-09-15T10:00:18Z'
    deletionGracePeriodSeconds: 60
  spec:
    nodeName: worker-2
    containers:
    - {name: web, image: 'registry.example.com/web:1.4.2'}
  status:
    phase: Running
    startTime: '2026-08-16T10:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z'}
    containerStatuses:
    - name: web
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-08-16T10:00:00Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: worker-1.181ec9e9db7bc51c, namespace: default}
  involvedObject: {kind: Node, name: worker-1}
  type: Normal
  reason: NodeNotReady
  message: 'Node worker-1 status is now: NodeNotReady'
  count: 1
  firstTimestamp: '2026-09-15T09:53:00Z'
  lastTimestamp: '2026-09-15T09:53:00Z'
  source: {component: node-controller}
- apiVersion: v1
  kind: Event
  metadata: {name: worker-1.18d92139900e6c7a, namespace: default}
  involvedObject: {kind: Node, name: worker-1}
  type: Warning
  reason: Rebooted
  message: 'Node worker-1 has been rebooted, boot id: 3f10dbe8-4cbd-5e31-9b1f-af0cb9dda9cf'
  count: 1
  firstTimestamp: '2026-09-15T09:55:48Z'
  lastTimestamp: '2026-09-15T09:55:48Z'
  source: {component: kubelet, host: worker-1}
- apiVersion: v1
  kind: Event
  metadata: {name: worker-1.1812aee17e4540f9, namespace: default}
  involvedObject: {kind: Node, name: worker-1}
  type: Normal
  reason: NodeReady
  message: 'Node worker-1 status is now: NodeReady'
  count: 1
  firstTimestamp: '2026-09-15T09:56:24Z'
  lastTimestamp: '2026-09-15T09:56:24Z'
  source: {component: kubelet, host: worker-1}
- apiVersion: v1
  kind: Event
  metadata: {name: dns-default-g5m8z.18570bdeedc6d1ac, namespace: openshift-dns}
  involvedObject: {kind: Pod, name: dns-default-g5m8z, namespace: openshift-dns}
  type: Warning
  reason: NetworkNotReady
  message: 'network is not ready: container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: no CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?'
  count: 16
  firstTimestamp: '2026-09-15T09:55:48Z'
  lastTimestamp: '2026-09-15T09:56:18Z'
  source: {component: kubelet, host: worker-1}
- apiVersion: v1
  kind: Event
  metadata: {name: dns-default-g5m8z.18055b4dbd4e1588, namespace: openshift-dns}
  involvedObject: {kind: Pod, name: dns-default-g5m8z, namespace: openshift-dns}
  type: Warning
  reason: FailedMount
  message: 'MountVolume.SetUp failed for volume "config-volume" : object "openshift-dns"/"dns-default" not registered'
  count: 6
  firstTimestamp: '2026-09-15T09:55:48Z'
  lastTimestamp: '2026-09-15T09:56:06Z'
  source: {component: kubelet, host: worker-1}
