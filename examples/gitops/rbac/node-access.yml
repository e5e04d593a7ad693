---
# Opt-in, on top of another role: debug pods and the kubelet's own API. Each amounts to root on every node.
apiVersion: v1
kind: List
items:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: nodecare-node-access
    rules:
      - apiGroups: [""]
        resources: [pods]
        verbs: [get, list, create, delete]
      - apiGroups: [""]
        resources: [pods/exec]
        verbs: [get, create]
      - apiGroups: [""]
        resources: [nodes/proxy]
        verbs: [get]
      - apiGroups: [image.openshift.io]
        resources: [imagestreams]
        resourceNames: [tools]
        verbs: [get]
      - apiGroups: [security.openshift.io]
        resources: [securitycontextconstraints]
        resourceNames: [privileged]
        verbs: [use]
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: nodecare-node-access
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: nodecare-node-access
    subjects:
      - kind: ServiceAccount
        name: remediate
        namespace: nodecare
