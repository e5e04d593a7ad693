---
- name: Work on the batch
  ansible.builtin.include_tasks: round.yml
  when: inventory_hostname in nodecare_directions.hosts | default([])
