---
- name: Run the role fix_drains
  tags: [nodecare, fix_drains]
  block:
    - name: Fix drains
      ansible.builtin.import_role:
        name: nodecare.core.remediate
      vars:
        nodecare_only_areas: [drain]
