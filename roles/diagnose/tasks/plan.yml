---
- name: Plan the changes
  nodecare.core.run_plan:
  register: nodecare_plan
  run_once: true
  delegate_to: localhost
