---
- name: Forecast
  hosts: all:localhost
  gather_facts: false
  tags: [nodecare, forecast]
  tasks:
    - name: Forecast
      ansible.builtin.import_role:
        name: nodecare.core.forecast
        tasks_from: run

    # Unlike a skipped task, this costs nothing for each of a cluster's nodes.
    - name: End here, unless each host is a cluster
      ansible.builtin.meta: end_play
      when: nodecare_run.many_clusters is not defined

    - name: Forecast every cluster
      ansible.builtin.import_role:
        name: nodecare.core.forecast
        tasks_from: clusters
