---
# From cron or an AWX schedule: ansible-playbook -i hosts playbook.yml
- name: Drain and reboot the nodes that need it
  hosts: all
  gather_facts: false
  become: true
  roles:
    - role: nodecare.core.maintain
      # Each night is a campaign of its own, since a node that has finished one is not done again.
      nodecare_campaign: reboot-{{ '%Y-%m-%d' | strftime }}
      nodecare_nodes: "{{ inventory_hostname }}"
      nodecare_tasks_before: needs-reboot.yml
      nodecare_reboot: true
      nodecare_allow: reboot
