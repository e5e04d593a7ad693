---
- name: Answer alerts about nodes with AWX job templates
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
        run_job_template:
          name: nodecare fix_drains
          organization: "{{ nodecare_organization | default('Default') }}"
          job_args:
            extra_vars:
              nodecare_nodes: "{{ event.nodes.fix_drains }}"

    - name: Pods start slowly
      condition: event.nodes.fix_startup is defined
      throttle:
        once_within: 5 minutes
        group_by_attributes: [event.nodes.fix_startup]
      action:
        run_job_template:
          name: nodecare fix_startup
          organization: "{{ nodecare_organization | default('Default') }}"
          job_args:
            extra_vars:
              nodecare_nodes: "{{ event.nodes.fix_startup }}"

    - name: A node is unhealthy
      condition: event.nodes.diagnose is defined
      throttle:
        once_within: 5 minutes
        group_by_attributes: [event.nodes.diagnose]
      action:
        run_job_template:
          name: nodecare diagnose
          organization: "{{ nodecare_organization | default('Default') }}"
          job_args:
            extra_vars:
              nodecare_nodes: "{{ event.nodes.diagnose }}"
