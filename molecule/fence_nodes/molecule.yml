---
ansible:
  env:
    NODECARE_INCIDENT: dead-node
