---
- name: Verify
  ansible.builtin.import_playbook: ../shared/verify.yml
  vars:
    nodecare_expected:
      - "{{ nodecare_lab.cordoned == ['worker-4'] }}"
      - "{{ 'worker-1' in nodecare_lab.occupied }}"
