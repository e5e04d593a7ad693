---
# For every playbook. Whoever may write a MachineConfig can become root on every node.
apiVersion: v1
kind: List
items:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: nodecare-remediate
    rules:
      - apiGroups: [""]
        resources: [nodes, pods]
        verbs: [get, list, watch]
      - apiGroups: [""]
        resources: [events]
        verbs: [list]
      - apiGroups: [""]
        resources: [persistentvolumeclaims, persistentvolumes]
        verbs: [get]
      - apiGroups: [""]
        resources: [namespaces]
        resourceNames: [kube-system] # Its UID is the cluster's id.
        verbs: [get]
      - apiGroups: [""]
        resources: [configmaps]
        resourceNames: [cluster-autoscaler-status, cluster-autoscaler-priority-expander]
        verbs: [get]
      - apiGroups: [apps]
        resources: [daemonsets, deployments]
        verbs: [get, list, watch]
      - apiGroups: [policy]
        resources: [poddisruptionbudgets]
        verbs: [list, watch]
      - apiGroups: [coordination.k8s.io]
        resources: [leases]
        verbs: [get, list]
      - apiGroups: [config.openshift.io]
        resources: [clusterversions, infrastructures]
        verbs: [get, list]
      - apiGroups: [machineconfiguration.openshift.io]
        resources: [containerruntimeconfigs, kubeletconfigs, machineconfignodes, machineconfigpools, machineconfigs]
        verbs: [get, list, watch]
      - apiGroups: [machine.openshift.io, cluster.x-k8s.io]
        resources: [machinedeployments, machines, machinesets]
        verbs: [get, list, watch]
      - apiGroups: [infrastructure.cluster.x-k8s.io]
        resources: ["*"] # Each provider has its own kind of machine template.
        verbs: [list]
      - apiGroups: [autoscaling.openshift.io]
        resources: [clusterautoscalers, machineautoscalers]
        verbs: [get, list, watch]
      - apiGroups: [hco.kubevirt.io]
        resources: [hyperconvergeds]
        verbs: [get, list, watch]
      - apiGroups: [kubevirt.io]
        resources: [kubevirts, virtualmachineinstances]
        verbs: [get, list, watch]
      - apiGroups: [cdi.kubevirt.io]
        resources: [cdis]
        verbs: [list, watch]
      - apiGroups: [networkaddonsoperator.network.kubevirt.io]
        resources: [networkaddonsconfigs]
        verbs: [list, watch]
      - apiGroups: [ssp.kubevirt.io]
        resources: [ssps]
        verbs: [list, watch]
      - apiGroups: [aaq.kubevirt.io]
        resources: [aaqs]
        verbs: [list, watch]
      - apiGroups: [migrations.kubevirt.io]
        resources: [migcontrollers]
        verbs: [list, watch]
      - apiGroups: [operators.coreos.com]
        resources: [clusterserviceversions, installplans, subscriptions]
        verbs: [get, list, watch]
      # The rules above are those of nodecare-diagnose.
      - apiGroups: [""]
        resources: [nodes, nodes/status]
        verbs: [patch]
      - apiGroups: [""]
        resources: [pods/eviction]
        verbs: [create]
      - apiGroups: [coordination.k8s.io]
        resources: [leases]
        verbs: [create, patch, delete]
      - apiGroups: [machineconfiguration.openshift.io]
        resources: [kubeletconfigs, machineconfigs]
        verbs: [create, patch, delete]
      - apiGroups: [machineconfiguration.openshift.io]
        resources: [machineconfigpools]
        verbs: [patch]
      - apiGroups: [machine.openshift.io]
        resources: [machinesets]
        verbs: [patch]
      - apiGroups: [autoscaling.openshift.io]
        resources: [clusterautoscalers, machineautoscalers]
        verbs: [create, patch, delete]
      - apiGroups: [hco.kubevirt.io]
        resources: [hyperconvergeds]
        verbs: [patch]
      - apiGroups: [operators.coreos.com]
        resources: [subscriptions]
        verbs: [patch]
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: nodecare-remediate
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: nodecare-remediate
    subjects:
      - kind: ServiceAccount
        name: remediate
        namespace: nodecare
