---
- name: Unmount what deleted pods have left
  nodecare.core.node_stale_mounts:
    orphan_pod_uids: "{{ nodecare_steps.unmount | map(attribute='uids') | flatten | unique }}"
    root: "{{ nodecare_root | default('', true) | trim or '/' }}"
  when: nodecare_steps.unmount is defined

- name: Raise the kubelet's API limits
  ansible.builtin.include_tasks: kubelet.yml
  loop: "{{ nodecare_steps.kubelet_config | default([]) }}"
  loop_control:
    loop_var: nodecare_entry
