---
- name: Restore the cordons that the Machine Config Operator needs
  nodecare.core.cordon_guard:
    nodes: "{{ item.nodes }}"
  loop: "{{ nodecare_steps.recordon | default([]) }}"

- name: Point stranded nodes at their pool's config
  nodecare.core.machine_config_pool:
    name: "{{ nodecare_entry.pool }}"
    retarget: ["{{ nodecare_entry.node }}"]
    override: "{{ nodecare_entry.own.override }}"
  loop: "{{ nodecare_steps.retarget | default([]) }}"
  loop_control:
    loop_var: nodecare_entry
    label: "{{ nodecare_entry.node }}"
