---
ansible:
  env:
    NODECARE_INCIDENT: health
