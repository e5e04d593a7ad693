---
- name: Run the role fix_startup
  tags: [nodecare, fix_startup]
  block:
    - name: Fix pod start-up
      ansible.builtin.import_role:
        name: nodecare.core.remediate
      vars:
        nodecare_only_areas: [startup]
