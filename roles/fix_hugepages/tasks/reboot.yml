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
- name: Drain the node
  ansible.builtin.import_role:
    name: nodecare.core.drain_nodes
    tasks_from: take_out
  vars:
    nodecare_outage:
      drain: "{{ nodecare_work.drain }}"
      owner: fix_hugepages
      reason: Its kernel arguments are being changed
  when: nodecare_boot_entry.reboot_required or nodecare_next_boot.arguments | length == 0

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

- name: Boot into it
  when: nodecare_boot_entry.reboot_required or nodecare_next_boot.arguments | length == 0
  block:
    - name: Note which boot the Node reports
      nodecare.core.node_wait:
        name: "{{ nodecare_node }}"
      check_mode: true # Reads once, also from a node that is not Ready.
      register: nodecare_old_boot
      delegate_to: localhost

    # The reboot may cut the connection before the reply is out, so only the Node says whether it worked.
    - name: Reboot
      nodecare.core.node_restart:
        target: machine
        root: "{{ nodecare_own.root }}"
      ignore_unreachable: true

    - name: Wait until the node can be reached again
      ansible.builtin.wait_for_connection:
        delay: 5
        timeout: "{{ nodecare_own.reboot_timeout }}"

    - name: Remove the sizes that an old kernel no longer offers
      nodecare.core.node_resources:
        name: "{{ nodecare_node }}"
        absent_resources: "{{ nodecare_next_boot.stale_afterwards }}"
        override: "{{ nodecare_own.override }}"
      when: nodecare_next_boot.stale_afterwards | length > 0 and not ansible_check_mode
      delegate_to: localhost

- name: Confirm the new boot and the Node's capacity, and lift our cordon
  ansible.builtin.import_role:
    name: nodecare.core.release_nodes
    tasks_from: bring_back
  vars:
    nodecare_outage:
      awaited:
        name: "{{ nodecare_node }}"
        previous_boot_id: "{{ nodecare_old_boot.boot_id | default('') }}"
        min_capacity: "{{ nodecare_next_boot.min_capacity }}"
        timeout: "{{ nodecare_own.reboot_timeout }}"
      lift:
        nodes: ["{{ nodecare_node }}"]
      owner: fix_hugepages
