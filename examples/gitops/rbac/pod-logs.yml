---
# Opt-in: lets a diagnosis follow a fault into the logs of the pods that serve nodes. Logs may hold secrets, so it is
# bound for single namespaces. Copy the binding for those of your network, storage and device plugins and operators.
apiVersion: v1
kind: List
items:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: nodecare-pod-logs
    rules:
      - apiGroups: [""]
        resources: [pods/log]
        verbs: [get]
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: nodecare-pod-logs
      namespace: kube-system
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: nodecare-pod-logs
    subjects:
      - kind: ServiceAccount
        name: diagnose
        namespace: nodecare
      - kind: ServiceAccount
        name: remediate
        namespace: nodecare
