---
- name: Apply the desired state
  ansible.builtin.import_playbook: remediate.yml
  vars:
    nodecare_applying: true
