---
ansible:
  env:
    NODECARE_INCIDENT: drain
