apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: compute-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: compute-1, node-role.kubernetes.io/worker: ''}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-ca978112ca1bbdcafac231b39a23dc4d, machineconfiguration.openshift.io/desiredConfig: rendered-worker-3e23e8160039594a33894f6564e1b134, machineconfiguration.openshift.io/state: Degraded, machineconfiguration.openshift.io/reason: 'failed to drain node (5 tries): timed out waiting for the condition: error when evicting pods/"traces-es-default-1" -n "tracing": global timeout reached: 1m30s'}
  spec:
    unschedulable: true
    taints:
    - {key: node.kubernetes.io/unschedulable, effect: NoSchedule}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.41}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.20.0+7d0a2b2, containerRuntimeVersion: 'cri-o://1.20.2', osImage: Fedora CoreOS 33, kernelVersion: 5.11.11-200.fc33.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: compute-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: compute-2
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: compute-2, node-role.kubernetes.io/worker: ''}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-ca978112ca1bbdcafac231b39a23dc4d, machineconfiguration.openshift.io/desiredConfig: rendered-worker-ca978112ca1bbdcafac231b39a23dc4d, machineconfiguration.openshift.io/state: Done, machineconfiguration.openshift.io/reason: ''}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.42}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.20.0+7d0a2b2, containerRuntimeVersion: 'cri-o://1.20.2', osImage: Fedora CoreOS 33, kernelVersion: 5.11.11-200.fc33.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: compute-2, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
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
    - {type: Updated, status: 'False', lastTransitionTime: '2026-09-15T09:05:00Z'}
    - {type: Updating, status: 'True', lastTransitionTime: '2026-09-15T09:05:00Z', reason: '', message: All nodes are updating to rendered-worker-3e23e8160039594a33894f6564e1b134}
    - {type: NodeDegraded, status: 'True', lastTransitionTime: '2026-09-15T09:18:00Z', reason: 1 nodes are reporting degraded status on sync, message: 'Node compute-1 is reporting: "failed to drain node (5 tries): timed out waiting for the condition: error when evicting pods/\"traces-es-default-1\" -n \"tracing\": global timeout reached: 1m30s"'}
    - {type: Degraded, status: 'True', lastTransitionTime: '2026-09-15T09:18:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: traces-es-default-1
    namespace: tracing
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {elasticsearch.k8s.elastic.co/cluster-name: traces}
    ownerReferences:
    - {kind: StatefulSet, name: traces-es-default, controller: true}
  spec:
    nodeName: compute-1
    containers:
    - {name: elasticsearch, image: 'registry.example.com/elasticsearch:1.4.2'}
  status:
    phase: Running
    startTime: '2026-08-16T10:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z'}
    containerStatuses:
    - name: elasticsearch
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-08-16T10:00:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: traces-es-default-0
    namespace: tracing
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {elasticsearch.k8s.elastic.co/cluster-name: traces}
    ownerReferences:
    - {kind: StatefulSet, name: traces-es-default, controller: true}
  spec:
    nodeName: compute-2
    containers:
    - {name: elasticsearch, image: 'registry.example.com/elasticsearch:1.4.2'}
  status:
    phase: Running
    startTime: '2026-08-16T10:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z'}
    containerStatuses:
    - name: elasticsearch
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-08-16T10:00:00Z'}
- apiVersion: policy/v1beta1
  kind: PodDisruptionBudget
  metadata: {name: traces-es-default, namespace: tracing, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec:
    minAvailable: 2
    selector:
      matchLabels: {elasticsearch.k8s.elastic.co/cluster-name: traces}
  status: {currentHealthy: 2, desiredHealthy: 2, disruptionsAllowed: 0, expectedPods: 2}
- apiVersion: v1
  kind: Pod
  metadata:
    name: machine-config-daemon-b5wzn
    namespace: openshift-machine-config-operator
    creationTimestamp: '2026-09-15T08:58:00Z'
    labels: {k8s-app: machine-config-daemon}
    ownerReferences:
    - {kind: DaemonSet, name: machine-config-daemon, controller: true}
  spec:
    nodeName: compute-1
    containers:
    - {name: machine-config-daemon, image: 'registry.example.com/machine-config-daemon:1.4.2'}
  status:
    phase: Running
    startTime: '2026-09-15T08:58:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T08:58:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T08:58:00Z'}
    containerStatuses:
    - name: machine-config-daemon
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T08:58:00Z'}
