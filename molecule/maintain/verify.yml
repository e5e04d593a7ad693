---
- name: Verify
  ansible.builtin.import_playbook: ../shared/verify.yml
  vars:
    nodecare_expected:
      - "{{ nodecare_lab.cordoned == [] }}"
      - "{{ nodecare_lab.occupied == ['worker-2'] * 3 }}"
