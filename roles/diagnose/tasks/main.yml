---
- name: Diagnose
  ansible.builtin.import_tasks: observe.yml

- name: Report
  ansible.builtin.import_tasks: report.yml
