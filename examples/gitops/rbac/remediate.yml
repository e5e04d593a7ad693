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
      # From here, `make generated` writes what the checks read.
      - apiGroups: [""]
        resources:
          - events
          - namespaces
          - nodes
          - persistentvolumeclaims
          - persistentvolumes
          - pods
          - resourcequotas
          - serviceaccounts
          - services
        verbs: [get, list, watch]
      - apiGroups: ["aaq.kubevirt.io"]
        resources:
          - aaqs
        verbs: [get, list, watch]
      - apiGroups: ["admissionregistration.k8s.io"]
        resources:
          - mutatingwebhookconfigurations
          - validatingwebhookconfigurations
        verbs: [get, list, watch]
      - apiGroups: ["apps"]
        resources:
          - daemonsets
          - deployments
          - replicasets
          - statefulsets
        verbs: [get, list, watch]
      - apiGroups: ["argoproj.io"]
        resources:
          - applications
        verbs: [get, list, watch]
      - apiGroups: ["autoscaling"]
        resources:
          - horizontalpodautoscalers
        verbs: [get, list, watch]
      - apiGroups: ["autoscaling.openshift.io"]
        resources:
          - clusterautoscalers
          - machineautoscalers
        verbs: [get, list, watch]
      - apiGroups: ["batch"]
        resources:
          - jobs
        verbs: [get, list, watch]
      - apiGroups: ["cdi.kubevirt.io"]
        resources:
          - cdis
        verbs: [get, list, watch]
      - apiGroups: ["certificates.k8s.io"]
        resources:
          - certificatesigningrequests
        verbs: [get, list, watch]
      - apiGroups: ["cilium.io"]
        resources:
          - ciliumnodes
        verbs: [get, list, watch]
      - apiGroups: ["cluster.x-k8s.io"]
        resources:
          - machinedeployments
          - machinehealthchecks
          - machines
          - machinesets
        verbs: [get, list, watch]
      - apiGroups: ["config.openshift.io"]
        resources:
          - clusteroperators
          - clusterversions
          - infrastructures
        verbs: [get, list, watch]
      - apiGroups: ["coordination.k8s.io"]
        resources:
          - leases
        verbs: [get, list, watch]
      - apiGroups: ["discovery.k8s.io"]
        resources:
          - endpointslices
        verbs: [get, list, watch]
      - apiGroups: ["hco.kubevirt.io"]
        resources:
          - hyperconvergeds
        verbs: [get, list, watch]
      - apiGroups: ["karpenter.sh"]
        resources:
          - nodeclaims
        verbs: [get, list, watch]
      - apiGroups: ["keda.sh"]
        resources:
          - scaledobjects
        verbs: [get, list, watch]
      - apiGroups: ["kubevirt.io"]
        resources:
          - kubevirts
          - virtualmachineinstancemigrations
          - virtualmachineinstances
        verbs: [get, list, watch]
      - apiGroups: ["longhorn.io"]
        resources:
          - replicas
          - settings
        verbs: [get, list, watch]
      - apiGroups: ["machine.openshift.io"]
        resources:
          - machinehealthchecks
          - machines
          - machinesets
        verbs: [get, list, watch]
      - apiGroups: ["machineconfiguration.openshift.io"]
        resources:
          - containerruntimeconfigs
          - kubeletconfigs
          - machineconfignodes
          - machineconfigpools
          - machineconfigs
          - machineosbuilds
        verbs: [get, list, watch]
      - apiGroups: ["metal3.io"]
        resources:
          - baremetalhosts
        verbs: [get, list, watch]
      - apiGroups: ["migrations.kubevirt.io"]
        resources:
          - migcontrollers
        verbs: [get, list, watch]
      - apiGroups: ["networkaddonsoperator.network.kubevirt.io"]
        resources:
          - networkaddonsconfigs
        verbs: [get, list, watch]
      - apiGroups: ["nmstate.io"]
        resources:
          - nodenetworkconfigurationenactments
          - nodenetworkconfigurationpolicies
        verbs: [get, list, watch]
      - apiGroups: ["operators.coreos.com"]
        resources:
          - installplans
          - subscriptions
        verbs: [get, list, watch]
      - apiGroups: ["performance.openshift.io"]
        resources:
          - performanceprofiles
        verbs: [get, list, watch]
      - apiGroups: ["policy"]
        resources:
          - poddisruptionbudgets
        verbs: [get, list, watch]
      - apiGroups: ["sriovnetwork.openshift.io"]
        resources:
          - sriovnetworknodestates
        verbs: [get, list, watch]
      - apiGroups: ["ssp.kubevirt.io"]
        resources:
          - ssps
        verbs: [get, list, watch]
      - apiGroups: ["storage.k8s.io"]
        resources:
          - csidrivers
          - csinodes
          - volumeattachments
        verbs: [get, list, watch]
      - apiGroups: ["tuned.openshift.io"]
        resources:
          - profiles
        verbs: [get, list, watch]
      - apiGroups: [""]
        resources:
          - configmaps
        resourceNames: [cluster-autoscaler-status, cluster-autoscaler-priority-expander]
        verbs: [get, list, watch]
      # Up to here.
      - apiGroups: [infrastructure.cluster.x-k8s.io]
        resources: ["*"] # Each provider has its own kind of machine template.
        verbs: [list]
      - apiGroups: [topology.node.k8s.io]
        resources: [noderesourcetopologies] # This and the next are for planning with --check.
        verbs: [list]
      - apiGroups: [operators.coreos.com]
        resources: [clusterserviceversions]
        verbs: [get, list, watch]
      - apiGroups: [remediation.medik8s.io]
        resources: [nodehealthchecks] # To see what could delete a node that is drained.
        verbs: [list]
      # The rules above are those of nodecare-diagnose.
      - apiGroups: [""]
        resources: [nodes, nodes/status]
        verbs: [patch]
      - apiGroups: [""]
        resources: [pods/eviction]
        verbs: [create]
      # Whoever may approve these can obtain any node's identity. Leave both rules out if you never give approve_csr.
      - apiGroups: [certificates.k8s.io]
        resources: [certificatesigningrequests/approval]
        verbs: [patch]
      - apiGroups: [certificates.k8s.io]
        resources: [signers]
        resourceNames: [kubernetes.io/kube-apiserver-client-kubelet, kubernetes.io/kubelet-serving]
        verbs: [approve]
      - apiGroups: [coordination.k8s.io]
        resources: [leases]
        verbs: [create, patch, delete]
      - apiGroups: [machineconfiguration.openshift.io]
        resources: [kubeletconfigs, machineconfigs]
        verbs: [create, patch, delete]
      - apiGroups: [machineconfiguration.openshift.io]
        resources: [machineconfigpools]
        verbs: [patch]
      - apiGroups: [performance.openshift.io]
        resources: [performanceprofiles]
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
      - apiGroups: [machine.openshift.io, cluster.x-k8s.io]
        resources: [machinehealthchecks] # To pause them while a node is out.
        verbs: [patch]
      - apiGroups: [cluster.x-k8s.io]
        resources: [machines] # To keep one from being remediated while its node is out.
        verbs: [patch]
      # Whoever may patch a Deployment can run any pod. Leave these three rules out if you never give surge.
      - apiGroups: [apps]
        resources: [deployments]
        verbs: [patch]
      - apiGroups: [autoscaling]
        resources: [horizontalpodautoscalers]
        verbs: [patch]
      - apiGroups: [keda.sh]
        resources: [scaledobjects]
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
