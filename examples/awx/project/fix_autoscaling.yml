---
- name: Run fix_autoscaling
  ansible.builtin.import_playbook: nodecare.core.fix_autoscaling
