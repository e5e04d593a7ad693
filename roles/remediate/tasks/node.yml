---
- name: Repair this node
  when: inventory_hostname in nodecare_plan.hosts and not hostvars.localhost.nodecare_stopped | bool
  ansible.builtin.include_tasks: node_stages.yml
  vars:
    nodecare_work: "{{ nodecare_plan.hosts[inventory_hostname] }}"
    nodecare_node: "{{ nodecare_work.node }}"
    nodecare_own: "{{ nodecare_work.own }}"
