---
# Debian and Ubuntu write this file. On the Red Hat family, ask dnf as update-packages.yml does.
- name: See whether an update has asked for a reboot
  ansible.builtin.stat:
    path: /run/reboot-required
  register: reboot_request

- name: Otherwise leave the node alone
  ansible.builtin.set_fact:
    nodecare_skip: "{{ not reboot_request.stat.exists }}"
