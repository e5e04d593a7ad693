---
# The stand-in kubelet's settings are in its folder, which a diagnosis through the API alone does not see.
- name: Verify
  ansible.builtin.import_playbook: ../shared/verify.yml
  vars:
    nodecare_expected:
      - "{{ nodecare_lab.repaired }}"
