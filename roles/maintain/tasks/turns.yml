---
# Every host includes every turn, since Ansible keeps only that order.
- name: Take a turn for each batch
  ansible.builtin.include_tasks: turn.yml
  loop: "{{ range(nodecare_directions.new_turns | default(0)) | list }}"
  loop_control:
    loop_var: nodecare_turn_number

- name: Take more turns, if batches were split
  ansible.builtin.include_tasks: turns.yml
  when: nodecare_directions.new_turns | default(0) > 0
