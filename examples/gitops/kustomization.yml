---
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# rbac/node-access.yml and rbac/autoscaler-log.yml are left for you to choose.
resources:
  - rbac/accounts.yml
  - rbac/diagnose.yml
  - rbac/remediate.yml
  - workloads/apply-hook.yml
  - workloads/drift-cronjob.yml
  - workloads/cordon-guard.yml
configMapGenerator:
  - name: nodecare
    namespace: nodecare
    files: [desired-state.yml]
images:
  - name: nodecare
    newName: registry.example.com/nodecare
