---
- name: Ask the node, unless it has answered
  when: nodecare_try == 1 or nodecare_confirmation is unreachable
  block:
    - name: Wait until the node can be reached again
      ansible.builtin.wait_for_connection:
        timeout: "{{ nodecare_own.restart_timeout }}"
      when: nodecare_try > 1

    - name: Wait for the restarted kubelet
      nodecare.core.node_kubelet_config:
        settings: "{{ nodecare_entry.settings }}"
        state: confirmed
        service: "{{ nodecare_own.kubelet_service }}"
        timeout: "{{ nodecare_own.restart_timeout }}"
        root: "{{ nodecare_own.root }}"
        override: "{{ nodecare_own.override }}"
      register: nodecare_answer
      ignore_unreachable: true

    # A skipped task would overwrite a registered result.
    - name: Keep its answer
      ansible.builtin.set_fact:
        nodecare_confirmation: "{{ nodecare_answer }}"
