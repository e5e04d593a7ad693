---
- name: Start the kubelet
  ansible.builtin.include_tasks: kubelet.yml
  loop: "{{ nodecare_steps.start_kubelet | default([]) }}"
  loop_control:
    loop_var: nodecare_entry
    label: "{{ nodecare_entry.service }}"

- name: Restore the managed file
  ansible.builtin.include_tasks: file.yml
  loop: "{{ nodecare_steps.restore_file | default([]) }}"
  loop_control:
    loop_var: nodecare_entry
    label: "{{ nodecare_entry.path }}"
