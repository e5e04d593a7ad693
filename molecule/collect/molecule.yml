---
ansible:
  env:
    NODECARE_INCIDENT: drain
scenario:
  test_sequence: [create, converge, verify, destroy] # Each run writes a new file.
