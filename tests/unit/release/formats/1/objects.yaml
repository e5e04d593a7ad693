# What release 0.1.0 stores in a cluster.
apiVersion: v1
kind: Node
metadata:
  name: worker-1
  annotations:
    nodecare.core/cordon: '{"version": 1, "owner": "maintenance", "reason": "A DIMM is to be replaced", "time": "2026-12-25T08:00:00Z"}'
    nodecare.core/suspend-guard: "true"
  managedFields:
    - manager: nodecare
      fieldsV1: {"f:spec": {"f:unschedulable": {}}}
spec:
  unschedulable: true
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata:
  name: worker
  annotations:
    nodecare.core/pause: '{"owner": "pool_kernel_arguments", "reason": "infra1 came back without its pages.", "time": "2026-12-25T08:00:00Z"}'
  managedFields:
    - manager: nodecare
      fieldsV1: {"f:spec": {"f:paused": {}}}
spec:
  paused: true
---
apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata:
  name: theirs
  annotations:
    nodecare.core/replaced-settings: '{"api-limits": {"kubeAPIBurst": null, "kubeAPIQPS": 5}}'
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: nodecare-worker-1
  namespace: default
  labels:
    nodecare.core/lease: "1"
  annotations:
    nodecare.core/node: worker-1
spec:
  holderIdentity: awx-job-7/21/0a1b2c3d
  acquireTime: "2026-12-25T08:00:00.000000Z"
  renewTime: "2026-12-25T08:00:04.000000Z"
  leaseDurationSeconds: 20
