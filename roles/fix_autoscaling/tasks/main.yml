---
- name: Run the role fix_autoscaling
  tags: [nodecare, fix_autoscaling]
  block:
    - name: Fix autoscaling
      ansible.builtin.import_role:
        name: nodecare.core.remediate
      vars:
        nodecare_only_areas: [autoscaling]
