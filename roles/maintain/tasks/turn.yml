---
# Only the gate of the batch before lets a batch begin, so whatever went wrong there stops the run.
- name: Take the batch's turn
  ansible.builtin.include_tasks: batch.yml
  when: inventory_hostname in nodecare_batch.hosts.values() and nodecare_gate.passed | default(-1) == nodecare_batch.number - 1
