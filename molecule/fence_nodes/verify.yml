---
- name: Verify
  ansible.builtin.import_playbook: ../shared/verify.yml
  vars:
    nodecare_expected:
      - "{{ nodecare_lab.taints == {'worker-1': ['node.kubernetes.io/out-of-service'], 'worker-2': []} }}"
