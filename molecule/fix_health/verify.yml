---
- name: Verify
  ansible.builtin.import_playbook: ../shared/verify.yml
  vars:
    nodecare_expected:
      - "{{ nodecare_lab.repaired }}"
      - "{{ nodecare_left == [] }}"
