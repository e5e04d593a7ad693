---
# What broke one node would break the next, so a failure on any node ends the repairs.
- name: Repair this node
  when:
    - inventory_hostname in nodecare_plan.hosts
    - hostvars.localhost.nodecare_failures | selectattr('where', 'in', nodecare_plan.hosts) | list | length == 0
  ansible.builtin.include_tasks: node_stages.yml
  vars:
    nodecare_work: "{{ nodecare_plan.hosts[inventory_hostname] }}"
    nodecare_node: "{{ nodecare_work.node }}"
