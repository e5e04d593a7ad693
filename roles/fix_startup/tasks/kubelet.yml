---
- name: Write the settings, and arm their rollback
  nodecare.core.node_kubelet_config:
    settings: "{{ nodecare_entry.settings }}"
    service: "{{ nodecare_kubelet_service | default('', true) | trim or 'kubelet' }}"
    root: "{{ nodecare_root | default('', true) | trim or '/' }}"
    override: "{{ nodecare_run.override }}"
  register: nodecare_written

- name: Stop if the node was lost before that
  ansible.builtin.fail:
    msg: "{{ nodecare_written.msg }}"
  when: nodecare_written is unreachable

# The restart may cut the connection before the reply is out, so only the confirmation says whether it worked.
- name: Restart the kubelet
  nodecare.core.node_restart:
    target: kubelet
    service: "{{ nodecare_kubelet_service | default('', true) | trim or 'kubelet' }}"
    root: "{{ nodecare_root | default('', true) | trim or '/' }}"
  ignore_unreachable: true

# The connection may be cut again by the restart itself, and a third time by a rollback.
- name: Confirm that it runs with them
  ansible.builtin.include_tasks: confirm.yml
  loop: [1, 2, 3]
  loop_control:
    loop_var: nodecare_try

- name: Stop if the node stayed out of reach
  ansible.builtin.fail:
    msg: "The kubelet's new settings could not be confirmed. {{ nodecare_confirmation.msg }}"
  when: nodecare_confirmation is unreachable

- name: Wait until the Node is Ready
  nodecare.core.node_wait:
    name: "{{ nodecare_node }}"
    timeout: "{{ nodecare_restart_timeout | default('', true) | trim or 300 }}"
  delegate_to: localhost

- name: Lift our cordon, if there is one
  nodecare.core.node_cordon:
    name: "{{ nodecare_node }}"
    state: uncordoned
    owner: fix_startup
  delegate_to: localhost
