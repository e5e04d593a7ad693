apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-141.eu-west-1.compute.internal
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-141.eu-west-1.compute.internal}
    annotations: {cluster.x-k8s.io/machine: lab-md-0-f7x2q}
  spec:
    providerID: aws:///eu-west-1a/i-02c7d5490e6050836
    unschedulable: true
    taints:
    - {key: node.kubernetes.io/unschedulable, effect: NoSchedule}
    - {key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: '2026-09-15T08:10:00Z'}
    - {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: '2026-09-15T08:10:00Z'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.141}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: Unknown, lastTransitionTime: '2026-09-15T08:10:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T08:08:00Z'}
    - {type: DiskPressure, status: Unknown, lastTransitionTime: '2026-09-15T08:10:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T08:08:00Z'}
    - {type: Ready, status: Unknown, lastTransitionTime: '2026-09-15T08:10:00Z', reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastHeartbeatTime: '2026-09-15T08:08:00Z'}
    nodeInfo: {kubeletVersion: v1.27.13, containerRuntimeVersion: 'containerd://1.7.13', osImage: Ubuntu 22.04.4 LTS, kernelVersion: 6.5.0-1018-aws, architecture: amd64}
    volumesAttached:
    - {name: kubernetes.io/csi/ebs.csi.aws.com^vol-04c94485e0c21ae6c, devicePath: ''}
    volumesInUse: [kubernetes.io/csi/ebs.csi.aws.com^vol-04c94485e0c21ae6c]
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-141.eu-west-1.compute.internal, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T08:09:18.218330Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-192-0-2-142.eu-west-1.compute.internal
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: ip-192-0-2-142.eu-west-1.compute.internal}
  spec: {providerID: 'aws:///eu-west-1a/i-0d4ee9f58e5860574'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.142}
    allocatable: {cpu: '4', memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.27.13, containerRuntimeVersion: 'containerd://1.7.13', osImage: Ubuntu 22.04.4 LTS, kernelVersion: 6.5.0-1018-aws, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: ip-192-0-2-142.eu-west-1.compute.internal, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.218330Z'}
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Machine
  metadata:
    name: lab-md-0-f7x2q
    namespace: default
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {cluster.x-k8s.io/cluster-name: lab, cluster.x-k8s.io/deployment-name: lab-md-0}
    finalizers: [machine.cluster.x-k8s.io]
    deletionTimestamp: '2026-09-15T08:18:00Z'
  spec: {clusterName: lab, providerID: 'aws:///eu-west-1a/i-02c7d5490e6050836'}
  status:
    phase: Deleting
    nodeRef: {kind: Node, name: ip-192-0-2-141.eu-west-1.compute.internal}
    conditions:
    - {type: HealthCheckSucceeded, status: 'False', lastTransitionTime: '2026-09-15T08:18:00Z', reason: UnhealthyNode, message: Condition Ready on node is reporting status Unknown for more than 8m0s, severity: Warning}
    - {type: DrainingSucceeded, status: 'True', lastTransitionTime: '2026-09-15T08:23:00Z'}
    - {type: VolumeDetachSucceeded, status: 'False', lastTransitionTime: '2026-09-15T08:23:00Z', reason: WaitingForVolumeDetach, message: Waiting for node volumes to be detached, severity: Info}
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Machine
  metadata:
    name: lab-md-0-k9v4n
    namespace: default
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {cluster.x-k8s.io/cluster-name: lab, cluster.x-k8s.io/deployment-name: lab-md-0}
    finalizers: [machine.cluster.x-k8s.io]
  spec: {clusterName: lab, providerID: 'aws:///eu-west-1a/i-0d4ee9f58e5860574'}
  status:
    phase: Running
    nodeRef: {kind: Node, name: ip-192-0-2-142.eu-west-1.compute.internal}
    conditions:
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: ledger-0
    namespace: books
    creationTimestamp: '2026-08-16T10:00:00Z'
    ownerReferences:
    - {kind: StatefulSet, name: ledger, controller: true}
    deletionTimestamp: '2026-09-15T08:15:30Z'
    deletionGracePeriodSeconds: 30
  spec:
    nodeName: ip-192-0-2-141.eu-west-1.compute.internal
    containers:
    - {name: ledger, image: 'registry.example.com/ledger:1.4.2'}
    volumes:
    - name: data
      persistentVolumeClaim: {claimName: data-ledger-0}
  status:
    phase: Running
    startTime: '2026-08-16T10:00:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T08:10:00Z'}
    containerStatuses:
    - name: ledger
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-08-16T10:00:00Z'}
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data-ledger-0, namespace: books, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec:
    accessModes: [ReadWriteOnce]
    volumeName: pvc-1cafbec5-d92e-54dc-90fe-fba2400c0170
  status: {phase: Bound}
- apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata: {name: csi-198dea392afc21d070f8abfc7c06d11060f1b278e5d62501bd57f1159a72ebac, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec:
    attacher: ebs.csi.aws.com
    nodeName: ip-192-0-2-141.eu-west-1.compute.internal
    source: {persistentVolumeName: pvc-1cafbec5-d92e-54dc-90fe-fba2400c0170}
  status: {attached: true}
