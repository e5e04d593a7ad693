---
- name: Restore the cordons that the Machine Config Operator needs
  nodecare.core.cordon_guard:
    nodes: "{{ nodecare_steps.recordon | map(attribute='node') | list }}"
  when: nodecare_steps.recordon is defined

- name: Aim stranded nodes at their pool's config
  nodecare.core.machine_config_pool:
    name: "{{ nodecare_entry.pool }}"
    retarget: ["{{ nodecare_entry.node }}"]
  loop: "{{ nodecare_steps.retarget | default([]) }}"
  loop_control:
    loop_var: nodecare_entry
    label: "{{ nodecare_entry.node }}"
