---
- name: Answer alerts about nodes
  hosts: all
  match_multiple_rules: true
  sources:
    - eda.builtin.webhook:
        host: "{{ nodecare_webhook_host | default('127.0.0.1') }}"
        port: "{{ nodecare_webhook_port | default(5000) }}"
        token: "{{ nodecare_webhook_token }}"
      filters:
        - nodecare.core.alert_nodes: {}
  rules:
    - name: A drain fails
      condition: event.nodes.fix_drains is defined
      throttle:
        once_within: 5 minutes
        group_by_attributes: [event.nodes.fix_drains]
      action:
        run_playbook:
          name: nodecare.core.fix_drains
          extra_vars:
            nodecare_nodes: "{{ event.nodes.fix_drains }}"

    - name: Pods start slowly
      condition: event.nodes.fix_startup is defined
      throttle:
        once_within: 5 minutes
        group_by_attributes: [event.nodes.fix_startup]
      action:
        run_playbook:
          name: nodecare.core.fix_startup
          extra_vars:
            nodecare_nodes: "{{ event.nodes.fix_startup }}"

    - name: A node is unhealthy
      condition: event.nodes.diagnose is defined
      throttle:
        once_within: 5 minutes
        group_by_attributes: [event.nodes.diagnose]
      action:
        run_playbook:
          name: nodecare.core.diagnose
          extra_vars:
            nodecare_nodes: "{{ event.nodes.diagnose }}"
