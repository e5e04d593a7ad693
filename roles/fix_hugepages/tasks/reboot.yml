---
- name: See what the boot entry needs, and check for refusals
  nodecare.core.node_kernel_arguments:
    arguments: "{{ nodecare_next_boot.arguments }}"
    reset_memory_manager: "{{ nodecare_next_boot.reset_memory_manager }}"
    override: "{{ nodecare_next_boot.override }}"
    root: "{{ nodecare_own.root }}"
  register: nodecare_boot_entry
  check_mode: true
  diff: false
  changed_when: false

- name: Stop if the node was not reached
  ansible.builtin.fail:
    msg: "{{ nodecare_boot_entry.msg }}"
  when: nodecare_boot_entry is unreachable

# A step without arguments is for a boot entry that is right, and needs only the reboot.
- name: Write the boot entry, and boot into it
  vars:
    nodecare_must_boot: "{{ nodecare_boot_entry.reboot_required or nodecare_next_boot.arguments | length == 0 }}"
  block:
    - name: Write it at once, if no reboot follows
      ansible.builtin.include_tasks: boot_entry.yml
      when: not (nodecare_must_boot | bool and nodecare_run.writes)

    - name: Take the node out, write it, reboot, and bring the node back
      ansible.builtin.include_role:
        name: nodecare.core.maintain
        tasks_from: campaign
      vars:
        nodecare_repair:
          role: fix_hugepages
          node: "{{ nodecare_work.node }}"
          host: "{{ inventory_hostname }}"
          reason: Its kernel arguments are being changed
          tasks: boot_entry.yml
          reboot_tasks: boot.yml
          min_capacity: "{{ nodecare_next_boot.min_capacity }}"
          resets_memory_manager: "{{ nodecare_next_boot.reset_memory_manager }}"
          override: "{{ nodecare_next_boot.override }}"
      when: nodecare_must_boot | bool

    - name: Stop if that failed
      ansible.builtin.fail:
        msg: "{{ nodecare_finished.failure | default(nodecare_finished.msg) }}"
      when: nodecare_must_boot | bool and (nodecare_finished is failed or nodecare_finished.failure | length > 0)

    - name: Confirm the Node's capacity, and lift the cordon of an earlier run
      ansible.builtin.include_role:
        name: nodecare.core.release_nodes
        tasks_from: bring_back
      vars:
        nodecare_outage:
          awaited:
            name: "{{ nodecare_node }}"
            min_capacity: "{{ nodecare_next_boot.min_capacity }}"
            timeout: "{{ nodecare_own.reboot_timeout }}"
          lift:
            nodes: ["{{ nodecare_node }}"]
          owner: fix_hugepages
      when: not nodecare_must_boot | bool
