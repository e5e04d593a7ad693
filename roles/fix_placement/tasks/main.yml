---
- name: Run the role fix_placement
  tags: [nodecare, fix_placement]
  block:
    - name: Fix placement
      ansible.builtin.import_role:
        name: nodecare.core.remediate
      vars:
        nodecare_only_areas: [placement]
