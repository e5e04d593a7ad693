---
ansible:
  env:
    NODECARE_INCIDENT: startup
