---
# The restart may cut the connection before the reply is out, so only the Node says whether it worked.
- name: Restart the kubelet
  nodecare.core.node_restart:
    target: kubelet
    service: "{{ nodecare_own.kubelet_service }}"
    root: "{{ nodecare_own.root }}"
    override: "{{ nodecare_own.override }}"
  ignore_unreachable: true

- name: Confirm the Node's capacity
  ansible.builtin.import_role:
    name: nodecare.core.release_nodes
    tasks_from: bring_back
  vars:
    nodecare_outage:
      awaited:
        name: "{{ nodecare_node }}"
        capacity: "{{ nodecare_restart.capacity }}"
        min_capacity: "{{ nodecare_restart.min_capacity }}"
        timeout: "{{ nodecare_own.restart_timeout }}"

- name: Wait until the node can be reached again
  ansible.builtin.wait_for_connection:
    delay: 3 # An old kubelet shows the new capacity even before its restart, which is 2 s away.
    timeout: "{{ nodecare_own.restart_timeout }}"
