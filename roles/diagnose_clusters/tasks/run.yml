---
# Each host is a cluster, and is never connected to. Steps are delegated because its connection may be "none".
- name: Check the inventory
  nodecare.core.run_clusters:
    step: begin
  run_once: true
  delegate_to: localhost

- name: Read the cluster
  nodecare.core.run_clusters:
    step: read
    purpose: "{{ nodecare_purpose | default('diagnose') }}"
  register: nodecare_cluster_read
  delegate_to: localhost
  ignore_errors: true # The last step reports it, once the other clusters are done.

- name: Sum up the clusters
  run_once: true
  delegate_to: localhost
  block:
    - name: Write the index
      nodecare.core.run_clusters:
        step: finish
      register: nodecare_index

    - name: Publish the results
      ansible.builtin.set_stats:
        data: "{{ nodecare_index.artifacts }}"
        aggregate: false

    - name: Fail on what remains
      ansible.builtin.fail:
        msg: "{{ nodecare_index.failure }}"
      when: nodecare_index.failure is not none
