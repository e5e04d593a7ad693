---
- name: Read the settings
  ansible.builtin.import_tasks: settings.yml

- name: Gather node facts
  ansible.builtin.import_tasks: gather.yml

- name: Run the checks
  ansible.builtin.import_tasks: checks.yml

- name: Report
  ansible.builtin.import_tasks: report.yml
