apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: shop-cp-x5m8t
    creationTimestamp: '2026-09-15T06:20:00Z'
    labels: {kubernetes.io/hostname: shop-cp-x5m8t, kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: ''}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.80}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T06:20:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T06:20:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T06:20:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T06:20:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.27.8, containerRuntimeVersion: 'containerd://1.7.2', osImage: Ubuntu 22.04.3 LTS, kernelVersion: 5.15.0-78-generic, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: shop-cp-x5m8t, namespace: kube-node-lease, creationTimestamp: '2026-09-15T06:20:00Z'}
  spec: {holderIdentity: shop-cp-x5m8t, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: shop-md-0-6f8b7-k2d9v
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: shop-md-0-6f8b7-k2d9v, kubernetes.io/os: linux}
  spec:
    unschedulable: true
    providerID: openstack:///06f74752-4987-5822-9429-d35b59eb4e01
    taints:
    - {key: node.kubernetes.io/unschedulable, effect: NoSchedule}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.81}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.27.4, containerRuntimeVersion: 'containerd://1.7.2', osImage: Ubuntu 22.04.3 LTS, kernelVersion: 5.15.0-78-generic, operatingSystem: linux, architecture: amd64}
    volumesAttached:
    - {name: kubernetes.io/csi/cinder.csi.openstack.org^b72f1bcd-e229-57e2-bb24-d01077785f16, devicePath: ''}
    volumesInUse: [kubernetes.io/csi/cinder.csi.openstack.org^b72f1bcd-e229-57e2-bb24-d01077785f16]
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: shop-md-0-6f8b7-k2d9v, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: shop-md-0-6f8b7-k2d9v, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: shop-md-0-9c4d5-p7w3z
    creationTimestamp: '2026-09-15T06:57:00Z'
    labels: {kubernetes.io/hostname: shop-md-0-9c4d5-p7w3z, kubernetes.io/os: linux}
  spec: {providerID: 'openstack:///46364656-4190-5502-afe8-e9bc4a65b4a1'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.82}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T06:57:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T06:57:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T06:57:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T06:57:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.27.8, containerRuntimeVersion: 'containerd://1.7.2', osImage: Ubuntu 22.04.3 LTS, kernelVersion: 5.15.0-78-generic, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: shop-md-0-9c4d5-p7w3z, namespace: kube-node-lease, creationTimestamp: '2026-09-15T06:57:00Z'}
  spec: {holderIdentity: shop-md-0-9c4d5-p7w3z, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Machine
  metadata:
    name: shop-md-0-6f8b7-k2d9v
    namespace: magnum-system
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {cluster.x-k8s.io/cluster-name: shop}
    finalizers: [machine.cluster.x-k8s.io]
    deletionTimestamp: '2026-09-15T07:00:00Z'
  spec: {clusterName: shop, providerID: 'openstack:///06f74752-4987-5822-9429-d35b59eb4e01'}
  status:
    phase: Deleting
    nodeRef: {kind: Node, name: shop-md-0-6f8b7-k2d9v}
    conditions:
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z'}
    - {type: InfrastructureReady, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z'}
    - {type: DrainingSucceeded, status: 'True', lastTransitionTime: '2026-09-15T07:01:00Z'}
    - {type: VolumeDetachSucceeded, status: 'False', lastTransitionTime: '2026-09-15T07:01:00Z', reason: WaitingForVolumeDetach, message: Waiting for node volumes to be detached, severity: Info}
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Machine
  metadata:
    name: shop-md-0-9c4d5-p7w3z
    namespace: magnum-system
    creationTimestamp: '2026-09-15T06:52:00Z'
    labels: {cluster.x-k8s.io/cluster-name: shop}
    finalizers: [machine.cluster.x-k8s.io]
  spec: {clusterName: shop, providerID: 'openstack:///46364656-4190-5502-afe8-e9bc4a65b4a1'}
  status:
    phase: Running
    nodeRef: {kind: Node, name: shop-md-0-9c4d5-p7w3z}
    conditions:
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T06:55:00Z'}
    - {type: InfrastructureReady, status: 'True', lastTransitionTime: '2026-09-15T06:55:00Z'}
    - {type: NodeHealthy, status: 'True', lastTransitionTime: '2026-09-15T06:58:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: shipper-r6t2b
    namespace: logging
    creationTimestamp: '2026-09-06T10:00:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: shipper, controller: true}
  spec:
    nodeName: shop-md-0-6f8b7-k2d9v
    containers:
    - {name: shipper, image: 'registry.example.com/logging/shipper:1.4'}
    volumes:
    - name: buffer
      persistentVolumeClaim: {claimName: buffer}
  status:
    phase: Running
    startTime: '2026-09-06T10:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-06T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-06T10:00:00Z'}
    containerStatuses:
    - name: shipper
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-06T10:00:00Z'}
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: buffer, namespace: logging, creationTimestamp: '2026-09-06T10:00:00Z'}
  spec: {volumeName: pvc-95d46420-03c2-5289-8d90-cd5fb2f7378c}
  status: {phase: Bound}
- apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata: {name: csi-ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb, creationTimestamp: '2026-09-06T10:00:00Z'}
  spec:
    attacher: cinder.csi.openstack.org
    nodeName: shop-md-0-6f8b7-k2d9v
    source: {persistentVolumeName: pvc-95d46420-03c2-5289-8d90-cd5fb2f7378c}
  status: {attached: true}
