---
- name: Run the role fix_hugepages
  tags: [nodecare, fix_hugepages]
  block:
    - name: Fix hugepages
      ansible.builtin.import_role:
        name: nodecare.core.remediate
      vars:
        nodecare_only_areas: [hugepages]
