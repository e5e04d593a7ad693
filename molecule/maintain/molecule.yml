---
ansible:
  env:
    NODECARE_INCIDENT: none
