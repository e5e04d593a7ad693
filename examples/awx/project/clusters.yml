---
# The inventory of diagnose_clusters. Each context is one in the kubeconfig of the credential "nodecare clusters".
all:
  hosts:
    prod-east:
      nodecare_context: prod-east
    prod-west:
      nodecare_context: prod-west
    staging:
      nodecare_context: staging
