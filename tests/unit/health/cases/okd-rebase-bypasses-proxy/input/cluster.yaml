apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-a
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: worker-a, node-role.kubernetes.io/worker: ''}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-ca978112ca1bbdcafac231b39a23dc4d, machineconfiguration.openshift.io/desiredConfig: rendered-worker-3e23e8160039594a33894f6564e1b134, machineconfiguration.openshift.io/state: Degraded, machineconfiguration.openshift.io/reason: 'failed to update OS to quay.io/openshift/okd-content@sha256:840a8dcfeae95966a870b0b5257997ce94cbc19dd979409d1671d2e93a9e0de6 : error running rpm-ostree rebase --experimental ostree-unverified-registry:quay.io/openshift/okd-content@sha256:840a8dcfeae95966a870b0b5257997ce94cbc19dd979409d1671d2e93a9e0de6: error: Failed to invoke skopeo proxy method OpenImage: remote error: pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp 192.0.2.191:443: i/o timeout

        : exit status 1', machineconfiguration.openshift.io/desiredDrain: drain-rendered-worker-3e23e8160039594a33894f6564e1b134, machineconfiguration.openshift.io/lastAppliedDrain: drain-rendered-worker-3e23e8160039594a33894f6564e1b134}
  spec:
    unschedulable: true
    taints:
    - {key: node.kubernetes.io/unschedulable, effect: NoSchedule}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.31}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.6+5658434, containerRuntimeVersion: 'cri-o://1.24.3', osImage: Fedora CoreOS 36, kernelVersion: 6.0.18-200.fc36.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-a, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-b
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: worker-b, node-role.kubernetes.io/worker: ''}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-ca978112ca1bbdcafac231b39a23dc4d, machineconfiguration.openshift.io/desiredConfig: rendered-worker-ca978112ca1bbdcafac231b39a23dc4d, machineconfiguration.openshift.io/state: Done, machineconfiguration.openshift.io/reason: ''}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.32}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.6+5658434, containerRuntimeVersion: 'cri-o://1.24.3', osImage: Fedora CoreOS 36, kernelVersion: 6.0.18-200.fc36.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-b, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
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
    readyMachineCount: 0
    updatedMachineCount: 0
    unavailableMachineCount: 1
    degradedMachineCount: 1
    conditions:
    - {type: Updated, status: 'False', lastTransitionTime: '2026-09-15T08:50:00Z'}
    - {type: Updating, status: 'True', lastTransitionTime: '2026-09-15T08:50:00Z', reason: '', message: All nodes are updating to rendered-worker-3e23e8160039594a33894f6564e1b134}
    - {type: NodeDegraded, status: 'True', lastTransitionTime: '2026-09-15T08:59:00Z', reason: 1 nodes are reporting degraded status on sync, message: 'Node worker-a is reporting: "failed to update OS to quay.io/openshift/okd-content@sha256:840a8dcfeae95966a870b0b5257997ce94cbc19dd979409d1671d2e93a9e0de6 : error running rpm-ostree rebase --experimental ostree-unverified-registry:quay.io/openshift/okd-content@sha256:840a8dcfeae95966a870b0b5257997ce94cbc19dd979409d1671d2e93a9e0de6: error: Failed to invoke skopeo proxy method OpenImage: remote error: pinging container registry quay.io: Get \"https://quay.io/v2/\": dial tcp 192.0.2.191:443: i/o timeout\n: exit status 1"'}
    - {type: Degraded, status: 'True', lastTransitionTime: '2026-09-15T08:59:00Z'}
- apiVersion: config.openshift.io/v1
  kind: Proxy
  metadata: {name: cluster, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {httpProxy: 'http://proxy.example.com:8080', httpsProxy: 'http://proxy.example.com:8080', noProxy: '.cluster.local,.svc,.okd.example.com,localhost'}
  status: {httpProxy: 'http://proxy.example.com:8080', httpsProxy: 'http://proxy.example.com:8080', noProxy: '.cluster.local,.svc,.okd.example.com,localhost'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: machine-config-daemon-r7k2p
    namespace: openshift-machine-config-operator
    creationTimestamp: '2026-09-15T08:44:00Z'
    labels: {k8s-app: machine-config-daemon}
    ownerReferences:
    - {kind: DaemonSet, name: machine-config-daemon, controller: true}
  spec:
    nodeName: worker-a
    containers:
    - {name: machine-config-daemon, image: 'registry.example.com/machine-config-daemon:1.4.2'}
  status:
    phase: Running
    startTime: '2026-09-15T08:44:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T08:44:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T08:44:00Z'}
    containerStatuses:
    - name: machine-config-daemon
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T08:44:00Z'}
