apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: mgmt-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: mgmt-1, kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: ''}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.104}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.7, containerRuntimeVersion: 'containerd://1.6.9', osImage: Ubuntu 22.04.5 LTS, kernelVersion: 5.15.0-119-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: mgmt-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: mgmt-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: mgmt-2
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: mgmt-2, kubernetes.io/os: linux}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.179}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.7, containerRuntimeVersion: 'containerd://1.6.9', osImage: Ubuntu 22.04.5 LTS, kernelVersion: 5.15.0-119-generic, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: mgmt-2, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: mgmt-2, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Machine
  metadata:
    name: edge-control-plane-gh7b2
    namespace: fleet
    creationTimestamp: '2026-09-15T09:15:00Z'
    labels: {cluster.x-k8s.io/cluster-name: edge, cluster.x-k8s.io/control-plane: ''}
  spec:
    clusterName: edge
    version: v1.25.0
    bootstrap: {dataSecretName: edge-control-plane-gh7b2}
    infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, name: edge-control-plane-gh7b2, namespace: fleet}
  status:
    phase: Provisioning
    bootstrapReady: true
    conditions:
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:16:00Z', reason: InstanceProvisionFailed, message: 1 of 2 completed, severity: Error}
    - {type: BootstrapReady, status: 'True', lastTransitionTime: '2026-09-15T09:15:00Z'}
    - {type: InfrastructureReady, status: 'False', lastTransitionTime: '2026-09-15T09:16:00Z', reason: InstanceProvisionFailed, message: 0 of 3 completed, severity: Error}
    - {type: NodeHealthy, status: 'False', lastTransitionTime: '2026-09-15T09:15:00Z', reason: WaitingForNodeRef, severity: Info}
- apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
  kind: AWSMachine
  metadata:
    name: edge-control-plane-gh7b2
    namespace: fleet
    creationTimestamp: '2026-09-15T09:15:00Z'
    labels: {cluster.x-k8s.io/cluster-name: edge, cluster.x-k8s.io/control-plane: ''}
    ownerReferences:
    - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: edge-control-plane-gh7b2, controller: true}
  spec:
    ami: {}
    instanceType: t3.large
  status:
    ready: false
    conditions:
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:16:00Z', reason: InstanceProvisionFailed, message: 0 of 3 completed, severity: Error}
    - {type: InstanceReady, status: 'False', lastTransitionTime: '2026-09-15T09:16:00Z', reason: InstanceProvisionFailed, message: 'failed to create AWSMachine instance: failed to find ami: found no AMIs with the name: "capa-ami-ubuntu-18.04-?1.25.0-*"', severity: Error}
