---
- name: Give the running node its pages
  block:
    - name: Allocate the pages
      ansible.builtin.include_tasks: allocate.yml
      loop: "{{ nodecare_steps.allocate | default([]) }}"
      loop_control:
        loop_var: nodecare_pages
        label: "{{ nodecare_pages.size }}"

    - name: Show them to the kubelet
      ansible.builtin.include_tasks: restart_kubelet.yml
      loop: "{{ nodecare_steps.restart_kubelet | default([]) }}"
      loop_control:
        loop_var: nodecare_restart
  rescue:
    # Memory that is too fragmented now is whole again after the reboot.
    - name: Stop, unless a reboot follows
      ansible.builtin.fail:
        msg: "{{ ansible_failed_result.msg }}"
      when: nodecare_steps.reboot is not defined

- name: Make it last
  ansible.builtin.include_tasks: reboot.yml
  loop: "{{ nodecare_steps.reboot | default([]) }}"
  loop_control:
    loop_var: nodecare_next_boot
    label: "{{ nodecare_next_boot.arguments }}"
