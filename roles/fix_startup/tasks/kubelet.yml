---
- name: Check that the kubelet would survive its restart
  nodecare.core.node_restart:
    target: kubelet
    service: "{{ nodecare_own.kubelet_service }}"
    root: "{{ nodecare_own.root }}"
    override: "{{ nodecare_own.override }}"
  check_mode: true
  diff: false
  changed_when: false

- name: Write the settings, and arm their rollback
  nodecare.core.node_kubelet_config:
    settings: "{{ nodecare_entry.settings }}"
    service: "{{ nodecare_own.kubelet_service }}"
    root: "{{ nodecare_own.root }}"
    override: "{{ nodecare_own.override }}"
  register: nodecare_written

- name: Stop if the node was lost before that
  ansible.builtin.fail:
    msg: "{{ nodecare_written.msg }}"
  when: nodecare_written is unreachable

# The restart may cut the connection before the reply is out, so only the confirmation says whether it worked.
- name: Restart the kubelet
  nodecare.core.node_restart:
    target: kubelet
    service: "{{ nodecare_own.kubelet_service }}"
    root: "{{ nodecare_own.root }}"
    override: "{{ nodecare_own.override }}"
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

- name: Wait until the Node is Ready, and lift our cordon if there is one
  ansible.builtin.import_role:
    name: nodecare.core.release_nodes
    tasks_from: bring_back
  vars:
    nodecare_outage:
      awaited:
        name: "{{ nodecare_node }}"
        timeout: "{{ nodecare_own.restart_timeout }}"
      lift:
        nodes: ["{{ nodecare_node }}"]
      owner: fix_startup
