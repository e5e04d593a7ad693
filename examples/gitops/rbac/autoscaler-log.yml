---
# Opt-in: the autoscaler's log as evidence. It is a Role, so that no other namespace's logs can be read.
apiVersion: v1
kind: List
items:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: nodecare-autoscaler-log
      namespace: openshift-machine-api
    rules:
      - apiGroups: [""]
        resources: [pods/log]
        verbs: [get]
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: nodecare-autoscaler-log
      namespace: openshift-machine-api
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: Role
      name: nodecare-autoscaler-log
    subjects:
      - kind: ServiceAccount
        name: diagnose
        namespace: nodecare
      - kind: ServiceAccount
        name: remediate
        namespace: nodecare
