---
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Namespace
    metadata:
      name: nodecare
  - apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: diagnose
      namespace: nodecare
  - apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: remediate
      namespace: nodecare
