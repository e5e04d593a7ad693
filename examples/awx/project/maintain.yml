---
# The survey cannot set nodecare_reboot itself: even a blank answer would outrank a value that your tasks set.
- name: Run maintain
  ansible.builtin.import_playbook: nodecare.core.maintain
  vars:
    nodecare_reboot: "{{ nodecare_always_reboot | default(false) }}"
