---
# The one task that runs for each host. A host that fails it becomes a skipped check.
- name: Gather facts on the node
  nodecare.core.node_facts:
    areas: "{{ nodecare_run.areas }}"
    root: "{{ nodecare_gathering.root }}"
  vars:
    nodecare_gathering: "{{ nodecare_run.unusual[inventory_hostname] | default(nodecare_run.usual) | default({}) }}"
  register: nodecare_gathered
  when: nodecare_gathering.gather | default(false)
  timeout: "{{ nodecare_gathering.timeout | default(0) }}"
  ignore_errors: true
  ignore_unreachable: true
  tags: [node_facts]
