---
# For diagnose and for every --check run. It writes nothing and reads no Secret, but MachineConfigs may hold secrets.
apiVersion: v1
kind: List
items:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: nodecare-diagnose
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
        verbs: [get, list]
      - apiGroups: [apps]
        resources: [daemonsets, deployments]
        verbs: [get, list, watch]
      - apiGroups: [policy]
        resources: [poddisruptionbudgets]
        verbs: [list, watch]
      - apiGroups: [coordination.k8s.io]
        resources: [leases]
        verbs: [get, list]
      - apiGroups: [certificates.k8s.io]
        resources: [certificatesigningrequests]
        verbs: [get, list, watch]
      - apiGroups: [storage.k8s.io]
        resources: [volumeattachments]
        verbs: [list]
      - apiGroups: [config.openshift.io]
        resources: [clusteroperators, clusterversions, infrastructures]
        verbs: [get, list]
      - apiGroups: [machineconfiguration.openshift.io]
        resources: [containerruntimeconfigs, kubeletconfigs, machineconfignodes, machineconfigpools, machineconfigs]
        verbs: [get, list, watch]
      - apiGroups: [machine.openshift.io, cluster.x-k8s.io]
        resources: [machinedeployments, machinehealthchecks, machines, machinesets]
        verbs: [get, list, watch]
      - apiGroups: [machineconfiguration.openshift.io]
        resources: [machineosbuilds]
        verbs: [list]
      - apiGroups: [tuned.openshift.io]
        resources: [profiles]
        verbs: [list]
      - apiGroups: [performance.openshift.io]
        resources: [performanceprofiles]
        verbs: [get, list, watch]
      - apiGroups: [topology.node.k8s.io]
        resources: [noderesourcetopologies]
        verbs: [list]
      - apiGroups: [nmstate.io]
        resources: [nodenetworkconfigurationpolicies]
        verbs: [list]
      - apiGroups: [karpenter.sh]
        resources: [nodeclaims]
        verbs: [list]
      - apiGroups: [infrastructure.cluster.x-k8s.io]
        resources: ["*"] # Each provider has its own kind of machine template.
        verbs: [list]
      - apiGroups: [autoscaling.openshift.io]
        resources: [clusterautoscalers, machineautoscalers]
        verbs: [get, list, watch]
      - apiGroups: [argoproj.io]
        resources: [applications] # To see whether Argo CD ignores a MachineSet's replicas.
        verbs: [list]
      - apiGroups: [hco.kubevirt.io]
        resources: [hyperconvergeds]
        verbs: [get, list, watch]
      - apiGroups: [kubevirt.io]
        resources: [kubevirts, virtualmachineinstancemigrations, virtualmachineinstances]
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
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: nodecare-diagnose
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: nodecare-diagnose
    subjects:
      - kind: ServiceAccount
        name: diagnose
        namespace: nodecare
