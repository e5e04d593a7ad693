apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: edge-7
    creationTimestamp: '2026-09-15T09:13:00Z'
    labels: {kubernetes.io/hostname: edge-7, kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: '', node-role.kubernetes.io/worker: ''}
  spec: {}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.7}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-15T09:14:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-15T09:14:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-15T09:14:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:14:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.24.0, containerRuntimeVersion: 'cri-o://1.24.1', osImage: CentOS Stream 8, kernelVersion: 4.18.0-408.el8.x86_64, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: edge-7, namespace: kube-node-lease, creationTimestamp: '2026-09-15T09:13:00Z'}
  spec: {holderIdentity: edge-7, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: microshift-version, namespace: kube-public, creationTimestamp: '2026-09-15T09:13:00Z'}
  data: {major: '4', minor: '10', version: 4.10.0-0.microshift}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: lvmd, namespace: openshift-storage, creationTimestamp: '2026-09-15T09:14:00Z'}
  data: {lvmd.yaml: "socket-name: /run/lvmd/lvmd.sock\ndevice-classes:\n- name: default\n  default: true\n  volume-group: rhel\n"}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: topolvm-node, namespace: openshift-storage, creationTimestamp: '2026-09-15T09:14:00Z'}
  status: {desiredNumberScheduled: 1, currentNumberScheduled: 1, updatedNumberScheduled: 1, numberReady: 0, numberAvailable: 0, numberUnavailable: 1}
- apiVersion: v1
  kind: Pod
  metadata:
    name: topolvm-node-8wz5r
    namespace: openshift-storage
    creationTimestamp: '2026-09-15T09:15:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: topolvm-node, controller: true}
  spec:
    nodeName: edge-7
    containers:
    - {name: lvmd, image: 'registry.example.com/openshift-storage/lvmd:1.4'}
    - {name: topolvm-node, image: 'registry.example.com/openshift-storage/lvmd:1.4'}
    - {name: csi-registrar, image: 'registry.example.com/openshift-storage/lvmd:1.4'}
    initContainers:
    - {name: file-checker, image: 'registry.example.com/openshift-storage/lvmd:1.4'}
  status:
    phase: Running
    startTime: '2026-09-15T09:15:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:15:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:15:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: lvmd
      ready: false
      restartCount: 12
      state:
        waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=lvmd}
      lastState:
        terminated: {exitCode: 1, reason: Error, startedAt: '2026-09-15T09:58:00Z', finishedAt: '2026-09-15T09:58:00Z'}
    - name: topolvm-node
      ready: false
      restartCount: 12
      state:
        waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=topolvm-node}
      lastState:
        terminated: {exitCode: 1, reason: Error, startedAt: '2026-09-15T09:58:00Z', finishedAt: '2026-09-15T09:58:00Z'}
    - name: csi-registrar
      ready: false
      restartCount: 11
      state:
        waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=csi-registrar}
      lastState:
        terminated: {exitCode: 1, reason: Error, startedAt: '2026-09-15T09:57:30Z', finishedAt: '2026-09-15T09:58:00Z'}
    initContainerStatuses:
    - name: file-checker
      ready: true
      restartCount: 0
      state:
        terminated: {exitCode: 0, reason: Completed, finishedAt: '2026-09-15T09:16:00Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: topolvm-node-8wz5r.49ca6c6bccee, namespace: openshift-storage, creationTimestamp: '2026-09-15T09:17:00Z'}
  involvedObject: {kind: Pod, name: topolvm-node-8wz5r, namespace: openshift-storage}
  type: Warning
  reason: BackOff
  message: Back-off restarting failed container
  count: 190
  firstTimestamp: '2026-09-15T09:17:00Z'
  lastTimestamp: '2026-09-15T09:59:30Z'
  source: {component: kubelet, host: edge-7}
