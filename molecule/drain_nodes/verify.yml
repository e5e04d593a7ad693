---
- name: Verify
  ansible.builtin.import_playbook: ../shared/verify.yml
  vars:
    nodecare_expected:
      - "{{ nodecare_lab.cordoned == ['worker-1', 'worker-4'] }}"
      - "{{ 'worker-1' not in nodecare_lab.occupied }}"
