---
- name: Run the role fence_nodes
  tags: [nodecare, fence_nodes]
  block:
    # An include, so that the run is for just those hosts on which a "when" of yours holds.
    - name: Begin, for the hosts that are asked
      ansible.builtin.include_tasks: run.yml
      register: nodecare_asked
