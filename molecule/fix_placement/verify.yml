---
# The defect is the operator's, and a patch would be reverted, so the finding must stay.
- name: Verify
  ansible.builtin.import_playbook: ../shared/verify.yml
  vars:
    nodecare_expected:
      - "{{ not nodecare_lab.repaired }}"
      - "{{ nodecare_left == ['placement-not-propagated'] }}"
