---
ansible:
  env:
    NODECARE_INCIDENT: hugepages
