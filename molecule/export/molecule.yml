---
ansible:
  env:
    NODECARE_INCIDENT: autoscaling
