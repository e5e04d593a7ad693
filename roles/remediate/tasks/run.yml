---
- name: Diagnose, and change the cluster
  ansible.builtin.import_tasks: cluster.yml

# The playbooks use a serial play for this, which costs nothing for the hosts that need no repair.
- name: Repair the nodes, one at a time
  ansible.builtin.include_tasks: node.yml
  loop: "{{ nodecare_plan.affected }}"
  loop_control:
    loop_var: nodecare_turn
  when: nodecare_turn == inventory_hostname

- name: Diagnose again
  ansible.builtin.import_tasks: finish.yml
