---
- name: Diagnose again, and report
  ansible.builtin.import_role:
    name: nodecare.core.diagnose
    tasks_from: again
  vars:
    nodecare_purpose: "{{ 'apply' if nodecare_applying | default(false) else 'remediate' }}"
