---
# ansible-playbook -i hosts playbook.yml -e kubernetes_version=1.34.3
# For nodes whose kubeadm and kubelet are plain files. With packages, install those in upgrade.yml instead.
- name: Upgrade a kubeadm cluster by one minor version
  hosts: all
  gather_facts: false
  become: true
  roles:
    - role: nodecare.core.maintain
      nodecare_campaign: kubernetes-{{ kubernetes_version }}
      nodecare_nodes: "{{ inventory_hostname }}"
      nodecare_order: control-plane-first
      nodecare_tasks: upgrade.yml
      nodecare_tasks_verify: verify.yml
