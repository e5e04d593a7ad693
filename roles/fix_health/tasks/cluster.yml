---
- name: Approve the client requests, and the serving requests that follow
  nodecare.core.node_csr:
    name: "{{ item.nodes }}"
    timeout: "{{ item.timeout }}"
  loop: "{{ nodecare_steps.approve_client_csr | default([]) }}"
  loop_control:
    label: "{{ item.nodes }}"

- name: Approve the serving requests
  nodecare.core.node_csr:
    name: "{{ item.nodes }}"
    signers: [serving]
  loop: "{{ nodecare_steps.approve_serving_csr | default([]) }}"
  loop_control:
    label: "{{ item.nodes }}"
