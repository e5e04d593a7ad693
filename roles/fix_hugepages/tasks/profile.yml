---
# A task of its own for each entry, since a loop would go on to the next pool after a failed rollout.
- name: Edit the PerformanceProfile and watch its rollout
  nodecare.core.performance_profile:
    name: "{{ nodecare_entry.name | default(omit) }}"
    pool: "{{ nodecare_entry.pool | default(omit) }}"
    hugepages: "{{ nodecare_entry.hugepages | default(omit) }}"
    additional_arguments: "{{ nodecare_entry.additional_arguments | default(omit) }}"
    numa_facts: "{{ nodecare_entry.numa_facts | default(omit) }}"
    wait: "{{ nodecare_entry.wait | default(omit) }}"
    timeout: "{{ nodecare_entry.timeout | default(omit) }}"
    override: "{{ nodecare_entry.override }}"
