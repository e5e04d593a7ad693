---
ansible:
  env:
    NODECARE_INCIDENT: placement
