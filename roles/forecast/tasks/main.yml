---
- name: Run the role forecast
  tags: [nodecare, forecast]
  block:
    # An include, so that the run is for just those hosts on which a "when" of yours holds.
    - name: Begin, for the hosts that are asked
      ansible.builtin.include_tasks: run.yml
      register: nodecare_asked

    - name: Go on, if each host is a cluster
      ansible.builtin.include_tasks: clusters.yml
      when: nodecare_run.many_clusters is defined and nodecare_asked is not skipped
