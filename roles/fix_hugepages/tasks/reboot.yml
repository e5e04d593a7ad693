---
- name: Repair the boot entry
  nodecare.core.node_kernel_arguments:
    arguments: "{{ nodecare_boot.arguments }}"
    override: "{{ nodecare_run.override }}"
    root: "{{ nodecare_root | default('', true) | trim or '/' }}"
  register: nodecare_boot_entry

- name: Stop if the node was not reached
  ansible.builtin.fail:
    msg: "{{ nodecare_boot_entry.msg }}"
  when: nodecare_boot_entry is unreachable

- name: Boot into it
  when: nodecare_boot_entry.reboot_required
  block:
    - name: Drain the node
      nodecare.core.node_drain:
        name: "{{ nodecare_node }}"
        owner: fix_hugepages
        reason: Its kernel arguments are being repaired
        stop_vms: "{{ 'stop_vms' in nodecare_run.allow }}"
        timeout: "{{ nodecare_drain_timeout | default('', true) | trim or 600 }}"
        override: "{{ nodecare_run.override }}"
      delegate_to: localhost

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
        root: "{{ nodecare_root | default('', true) | trim or '/' }}"
      ignore_unreachable: true

    - name: Wait until the node can be reached again
      ansible.builtin.wait_for_connection:
        delay: 5
        timeout: "{{ nodecare_reboot_timeout | default('', true) | trim or 1800 }}"

    - name: Remove the sizes that an old kernel no longer offers
      nodecare.core.node_resources:
        name: "{{ nodecare_node }}"
        absent_resources: "{{ nodecare_boot.stale_afterwards }}"
        override: "{{ nodecare_run.override }}"
      when: nodecare_boot.stale_afterwards | length > 0 and not ansible_check_mode
      delegate_to: localhost

- name: Confirm the new boot and the Node's capacity
  nodecare.core.node_wait:
    name: "{{ nodecare_node }}"
    previous_boot_id: "{{ nodecare_old_boot.boot_id | default(omit) }}"
    min_capacity: "{{ nodecare_boot.min_capacity }}"
    timeout: "{{ nodecare_reboot_timeout | default('', true) | trim or 1800 }}"
  delegate_to: localhost

- name: Lift our cordon
  nodecare.core.node_cordon:
    name: "{{ nodecare_node }}"
    state: uncordoned
    owner: fix_hugepages
  delegate_to: localhost
