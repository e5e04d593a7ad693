---
- name: Restore the cordons that the Machine Config Operator needs
  nodecare.core.cordon_guard:
    nodes: "{{ nodecare_steps.recordon | map(attribute='node') | list }}"
  when: nodecare_steps.recordon is defined
