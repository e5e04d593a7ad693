---
# A task of its own for each entry, since a loop would go on to the next pool after a failed rollout.
- name: Write the MachineConfig and watch its rollout
  nodecare.core.pool_kernel_arguments:
    name: "{{ nodecare_entry.name | default(omit) }}"
    pool: "{{ nodecare_entry.pool | default(omit) }}"
    arguments: "{{ nodecare_entry.arguments | default(omit) }}"
    hugepages: "{{ nodecare_entry.hugepages | default(omit) }}"
    replaces: "{{ nodecare_entry.replaces | default(omit) }}"
    state: "{{ nodecare_entry.state | default(omit) }}"
    wait: "{{ nodecare_entry.wait | default(omit) }}"
    timeout: "{{ nodecare_entry.timeout | default(omit) }}"
    override: "{{ nodecare_entry.override }}"
