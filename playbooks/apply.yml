---
- name: Apply the desired state
  ansible.builtin.import_playbook: remediate.yml
  tags: [nodecare, apply]
  vars:
    nodecare_applying: true
