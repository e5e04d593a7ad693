---
# ansible-playbook -i hosts --limit workers playbook.yml -e alertmanager_url=http://alertmanager.example.com:9093 \
#   -e nodecare_campaign=patches-2027-01 -e nodecare_tasks=patch.yml
- name: Maintain nodes, with each one's alerts silenced meanwhile
  hosts: all
  gather_facts: false
  vars:
    nodecare_silence_comment: "nodecare campaign {{ nodecare_campaign }} on {{ nodecare_node }}"
  roles:
    - role: nodecare.core.maintain
      nodecare_tasks_before: silence.yml
      nodecare_tasks_always: lift-silence.yml
