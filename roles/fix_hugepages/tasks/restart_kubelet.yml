---
# The restart may cut the connection before the reply is out, so only the Node says whether it worked.
- name: Restart the kubelet
  nodecare.core.node_restart:
    target: kubelet
    service: "{{ nodecare_kubelet_service | default('', true) | trim or 'kubelet' }}"
    root: "{{ nodecare_root | default('', true) | trim or '/' }}"
  ignore_unreachable: true

- name: Confirm the Node's capacity
  nodecare.core.node_wait:
    name: "{{ nodecare_node }}"
    capacity: "{{ nodecare_steps.restart_kubelet | map(attribute='capacity') | list | combine }}"
    min_capacity: "{{ nodecare_steps.restart_kubelet | map(attribute='min_capacity') | list | combine }}"
    timeout: "{{ nodecare_restart_timeout | default('', true) | trim or 300 }}"
  delegate_to: localhost

- name: Wait until the node can be reached again
  ansible.builtin.wait_for_connection:
    delay: 3 # An old kubelet shows the new capacity even before its restart, which is 2 s away.
    timeout: "{{ nodecare_restart_timeout | default('', true) | trim or 300 }}"
