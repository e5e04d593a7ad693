---
- name: Unmount what deleted pods have left
  nodecare.core.node_stale_mounts:
    orphan_pod_uids: "{{ item.uids }}"
    root: "{{ nodecare_own.root }}"
  loop: "{{ nodecare_steps.unmount | default([]) }}"
  loop_control:
    label: "{{ nodecare_node }}"

- name: Raise the kubelet's API limits
  ansible.builtin.include_tasks: kubelet.yml
  loop: "{{ nodecare_steps.kubelet_config | default([]) }}"
  loop_control:
    loop_var: nodecare_entry
    label: "{{ nodecare_entry.settings }}"
