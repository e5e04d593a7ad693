apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: aks-system-31870452-vmss000000
    creationTimestamp: '2026-08-06T10:00:00Z'
    labels: {kubernetes.io/hostname: aks-system-31870452-vmss000000, kubernetes.io/os: linux, kubernetes.azure.com/agentpool: system}
  spec: {providerID: 'azure:///subscriptions/d37882d6-56df-58a8-a3ab-26bd84250631/resourceGroups/mc_lab/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-31870452-vmss/virtualMachines/0'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.60}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-08-06T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.22.6, containerRuntimeVersion: 'containerd://1.5.9+azure', osImage: Ubuntu 18.04.6 LTS, kernelVersion: 5.4.0-1072-azure, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: aks-system-31870452-vmss000000, namespace: kube-node-lease, creationTimestamp: '2026-08-06T10:00:00Z'}
  spec: {holderIdentity: aks-system-31870452-vmss000000, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Node
  metadata:
    name: aks-secure-31870452-vmss000001
    creationTimestamp: '2026-09-14T10:00:00Z'
    labels: {kubernetes.io/hostname: aks-secure-31870452-vmss000001, kubernetes.io/os: linux, kubernetes.azure.com/agentpool: secure, kubernetes.azure.com/fips_enabled: 'true'}
  spec: {providerID: 'azure:///subscriptions/d37882d6-56df-58a8-a3ab-26bd84250631/resourceGroups/mc_lab/providers/Microsoft.Compute/virtualMachineScaleSets/aks-secure-31870452-vmss/virtualMachines/1'}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.61}
    allocatable: {cpu: 3920m, memory: 15237120Ki, pods: '110'}
    conditions:
    - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-09-14T10:00:00Z', reason: KubeletHasSufficientMemory}
    - {type: DiskPressure, status: 'False', lastTransitionTime: '2026-09-14T10:00:00Z', reason: KubeletHasNoDiskPressure}
    - {type: PIDPressure, status: 'False', lastTransitionTime: '2026-09-14T10:00:00Z', reason: KubeletHasSufficientPID}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-14T10:00:00Z', reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: '2026-09-15T09:59:00Z'}
    nodeInfo: {kubeletVersion: v1.22.6, containerRuntimeVersion: 'containerd://1.5.9+azure', osImage: Ubuntu 18.04.6 LTS, kernelVersion: 5.4.0-1022-azure-fips, operatingSystem: linux, architecture: amd64}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: aks-secure-31870452-vmss000001, namespace: kube-node-lease, creationTimestamp: '2026-09-14T10:00:00Z'}
  spec: {holderIdentity: aks-secure-31870452-vmss000001, leaseDurationSeconds: 40, renewTime: '2026-09-15T09:59:54.000000Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: archive-0
    namespace: docs
    creationTimestamp: '2026-09-15T09:22:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: StatefulSet, name: archive, controller: true}
  spec:
    nodeName: aks-secure-31870452-vmss000001
    containers:
    - {name: archive, image: 'registry.example.com/docs/archive:1.4'}
    volumes:
    - name: files
      persistentVolumeClaim: {claimName: files}
  status:
    phase: Pending
    startTime: '2026-09-15T09:22:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:22:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2026-09-15T09:22:00Z', reason: ContainersNotReady}
    containerStatuses:
    - name: archive
      ready: false
      restartCount: 0
      state:
        waiting: {reason: ContainerCreating}
- apiVersion: v1
  kind: Pod
  metadata:
    name: indexer-0
    namespace: docs
    creationTimestamp: '2026-09-15T09:22:00Z'
    ownerReferences:
    - {apiVersion: apps/v1, kind: StatefulSet, name: indexer, controller: true}
  spec:
    nodeName: aks-system-31870452-vmss000000
    containers:
    - {name: indexer, image: 'registry.example.com/docs/indexer:1.4'}
    volumes:
    - name: files
      persistentVolumeClaim: {claimName: files}
  status:
    phase: Running
    startTime: '2026-09-15T09:22:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-09-15T09:22:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-09-15T09:22:00Z'}
    containerStatuses:
    - name: indexer
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2026-09-15T09:23:00Z'}
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: files, namespace: docs, creationTimestamp: '2026-09-15T09:21:00Z'}
  spec:
    accessModes: [ReadWriteMany]
    storageClassName: azurefile-csi
    volumeName: pvc-ecb6ef11-6851-584f-8ae7-01a5a2789a1e
  status: {phase: Bound}
- apiVersion: v1
  kind: Event
  metadata: {name: archive-0.0c0abb04d846, namespace: docs, creationTimestamp: '2026-09-15T09:22:00Z'}
  involvedObject: {kind: Pod, name: archive-0, namespace: docs}
  type: Warning
  reason: FailedMount
  message: 'MountVolume.MountDevice failed for volume "pvc-ecb6ef11-6851-584f-8ae7-01a5a2789a1e" : rpc error: code = Internal desc = mount failed: exit status 32

    Mounting command: mount

    Mounting arguments: -t cifs -o mfsymlinks,actimeo=30,dir_mode=0777,file_mode=0777,<masked> //labfiles.file.example.net/pvc-ecb6ef11-6851-584f-8ae7-01a5a2789a1e /var/lib/kubelet/plugins/kubernetes.io/csi/pv/pvc-ecb6ef11-6851-584f-8ae7-01a5a2789a1e/globalmount

    Output: mount error(2): No such file or directory'
  count: 26
  firstTimestamp: '2026-09-15T09:22:00Z'
  lastTimestamp: '2026-09-15T09:59:00Z'
  source: {component: kubelet, host: aks-secure-31870452-vmss000001}
- apiVersion: v1
  kind: Event
  metadata: {name: archive-0.806f9730525b, namespace: docs, creationTimestamp: '2026-09-15T09:24:00Z'}
  involvedObject: {kind: Pod, name: archive-0, namespace: docs}
  type: Warning
  reason: FailedMount
  message: 'Unable to attach or mount volumes: unmounted volumes=[files], unattached volumes=[files kube-api-access-7d2kq]: timed out waiting for the condition'
  count: 16
  firstTimestamp: '2026-09-15T09:24:00Z'
  lastTimestamp: '2026-09-15T09:58:00Z'
  source: {component: kubelet, host: aks-secure-31870452-vmss000001}
