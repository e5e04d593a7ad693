apiVersion: v1
kind: List
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata: {name: version, creationTimestamp: '2026-08-16T10:00:00Z'}
  status:
    desired: {version: 4.5.0-0.okd-2020-07-29-070316}
    history:
    - {state: Completed, version: 4.5.0-0.okd-2020-07-29-070316, startedTime: '2026-08-16T10:00:00Z', completionTime: '2026-08-16T10:50:00Z'}
    conditions:
    - {type: Available, status: 'True', lastTransitionTime: '2026-08-16T10:50:00Z'}
    - {type: Progressing, status: 'False', lastTransitionTime: '2026-08-16T10:50:00Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: master-0
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: master-0, kubernetes.io/os: linux, node-role.kubernetes.io/master: '', node.openshift.io/os_id: fedora}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-master-fc613b4dfd6736a7bd268c8a0e74ed0d, machineconfiguration.openshift.io/desiredConfig: rendered-master-fc613b4dfd6736a7bd268c8a0e74ed0d, machineconfiguration.openshift.io/state: Done}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.215}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.18.3, containerRuntimeVersion: 'cri-o://1.18.2', osImage: Fedora CoreOS 32.20200629.3.0, kernelVersion: 5.6.19-300.fc32.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: master-0, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: master-0, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-0
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: worker-0, kubernetes.io/os: linux, node-role.kubernetes.io/worker: '', node.openshift.io/os_id: fedora}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-87eba76e7f3164534045ba922e7770fb, machineconfiguration.openshift.io/desiredConfig: rendered-worker-87eba76e7f3164534045ba922e7770fb, machineconfiguration.openshift.io/state: Done}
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
    nodeInfo: {kubeletVersion: v1.18.3, containerRuntimeVersion: 'cri-o://1.18.2', osImage: Fedora CoreOS 32.20200629.3.0, kernelVersion: 5.6.19-300.fc32.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-0, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: worker-0, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-1
    creationTimestamp: '2026-08-16T10:00:00Z'
    labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, node-role.kubernetes.io/worker: '', node.openshift.io/os_id: fedora}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-87eba76e7f3164534045ba922e7770fb, machineconfiguration.openshift.io/desiredConfig: rendered-worker-87eba76e7f3164534045ba922e7770fb, machineconfiguration.openshift.io/state: Done}
  spec:
    taints:
    - {key: node.kubernetes.io/not-ready, effect: NoSchedule}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.76}
    capacity: {cpu: '8', memory: 32864000Ki, pods: '110'}
    allocatable: {cpu: 7500m, memory: 31713000Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-16T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:08:00Z', reason: KubeletNotReady, message: 'runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?', lastHeartbeatTime: '2026-09-15T09:59:54Z'}
    nodeInfo: {kubeletVersion: v1.18.3, containerRuntimeVersion: 'cri-o://1.18.2', osImage: Fedora CoreOS 32.20200629.3.0, kernelVersion: 5.6.19-300.fc32.x86_64, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker-1, namespace: kube-node-lease, creationTimestamp: '2026-08-16T10:00:00Z'}
  spec: {holderIdentity: worker-1, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: worker-1.48f1ea341d833f40, namespace: default, creationTimestamp: '2026-09-15T09:08:00Z'}
  involvedObject: {kind: Node, name: worker-1}
  reason: Rebooted
  message: 'Node worker-1 has been rebooted, boot id: 3f10dbe8-4cbd-5e31-9b1f-af0cb9dda9cf'
  type: Warning
  count: 1
  firstTimestamp: '2026-09-15T09:08:00Z'
  lastTimestamp: '2026-09-15T09:08:00Z'
  source: {component: kubelet, host: worker-1}
- apiVersion: v1
  kind: Pod
  metadata:
    name: sdn-7xq4d
    namespace: openshift-sdn
    creationTimestamp: '2026-09-15T09:11:00Z'
    uid: 4a044ae1-07d3-575b-b83f-cfdf14096580
    labels: {app: sdn}
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: sdn, controller: true}
  spec:
    containers:
    - {name: sdn, image: 'quay.io/openshift/okd-content:sdn'}
    nodeName: worker-1
    hostNetwork: true
  status:
    phase: Pending
    startTime: '2026-09-15T09:11:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:11:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:11:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: sdn
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Event
  metadata: {name: sdn-7xq4d.d67b85b75327e270, namespace: openshift-sdn, creationTimestamp: '2026-09-15T09:11:06Z'}
  involvedObject: {kind: Pod, name: sdn-7xq4d, namespace: openshift-sdn}
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = error creating pod sandbox with name "k8s_sdn-7xq4d_openshift-sdn_4a044ae1-07d3-575b-b83f-cfdf14096580_0": layer not known'
  type: Warning
  count: 220
  firstTimestamp: '2026-09-15T09:11:06Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: worker-1}
- apiVersion: v1
  kind: Pod
  metadata:
    name: multus-b2k9w
    namespace: openshift-multus
    creationTimestamp: '2026-09-15T09:11:00Z'
    uid: 12e73513-e0f3-53f6-bc14-30f94823330e
    labels: {app: multus}
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: multus, controller: true}
  spec:
    containers:
    - {name: kube-multus, image: 'quay.io/openshift/okd-content:kube-multus'}
    nodeName: worker-1
    hostNetwork: true
  status:
    phase: Pending
    startTime: '2026-09-15T09:11:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:11:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:11:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: kube-multus
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Event
  metadata: {name: multus-b2k9w.02abbf9f12759d2c, namespace: openshift-multus, creationTimestamp: '2026-09-15T09:11:06Z'}
  involvedObject: {kind: Pod, name: multus-b2k9w, namespace: openshift-multus}
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = error creating pod sandbox with name "k8s_multus-b2k9w_openshift-multus_12e73513-e0f3-53f6-bc14-30f94823330e_0": layer not known'
  type: Warning
  count: 220
  firstTimestamp: '2026-09-15T09:11:06Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: worker-1}
