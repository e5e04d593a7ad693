---
- name: Run the role export
  tags: [nodecare, export]
  block:
    # An include, so that the run is for just those hosts on which a "when" of yours holds.
    - name: Begin, for the hosts that are asked
      ansible.builtin.include_tasks: run.yml
      register: nodecare_asked
