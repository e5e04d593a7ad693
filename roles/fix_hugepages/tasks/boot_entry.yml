---
- name: Write the boot entry
  nodecare.core.node_kernel_arguments:
    arguments: "{{ nodecare_next_boot.arguments }}"
    reset_memory_manager: "{{ nodecare_next_boot.reset_memory_manager }}"
    override: "{{ nodecare_next_boot.override }}"
    root: "{{ nodecare_own.root }}"
  register: nodecare_written_entry

- name: Stop if the node was lost before that
  ansible.builtin.fail:
    msg: "{{ nodecare_written_entry.msg }}"
  when: nodecare_written_entry is unreachable
