---
- name: Run the role fix_health
  tags: [nodecare, fix_health]
  block:
    - name: Fix unhealthy nodes
      ansible.builtin.import_role:
        name: nodecare.core.remediate
      vars:
        nodecare_only_areas: [health]
