---
- name: Verify
  ansible.builtin.import_playbook: ../shared/verify.yml
  vars:
    nodecare_expected:
      - "{{ not nodecare_lab.repaired }}"
      - "{{ nodecare_left == ['drain-uncordoned'] }}"
