---
# The one task that runs for each host. A host that fails it becomes a skipped check.
- name: Gather facts on the node
  nodecare.core.node_facts:
    areas: "{{ nodecare_run.areas }}"
    root: "{{ nodecare_root | default('/', true) }}"
  register: nodecare_gathered
  when:
    - nodecare_run.gather
    - inventory_hostname not in ['localhost', '127.0.0.1', '::1'] or nodecare_node_name is defined
    - ansible_connection | default('') != 'none'
  timeout: "{{ nodecare_facts_timeout | default('', true) | trim or 180 }}"
  ignore_errors: true
  ignore_unreachable: true
