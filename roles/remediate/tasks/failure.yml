---
- name: Note what failed
  ansible.builtin.set_fact:
    nodecare_failures: >-
      {{ hostvars.localhost.nodecare_failures + [{'where': nodecare_failed_in, 'result': ansible_failed_result}] }}
    nodecare_stopped: "{{ nodecare_stops_the_nodes }}"
  delegate_to: localhost
  delegate_facts: true
