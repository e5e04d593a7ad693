---
- name: Reboot
  ansible.builtin.include_role:
    name: nodecare.core.maintain
    tasks_from: reboot

# Until they are gone, an old kubelet cannot report its status.
- name: Remove the sizes that an old kernel no longer offers
  when: nodecare_next_boot.stale_afterwards | length > 0
  block:
    - name: Wait until the node can be reached again
      ansible.builtin.wait_for_connection:
        delay: 5
        timeout: "{{ nodecare_own.reboot_timeout }}"

    - name: Remove them from the Node
      nodecare.core.node_resources:
        name: "{{ nodecare_node }}"
        absent_resources: "{{ nodecare_next_boot.stale_afterwards }}"
        override: "{{ nodecare_own.override }}"
      delegate_to: localhost
