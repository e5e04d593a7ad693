---
- name: Make the lab the inventory's one cluster
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Add its host
      ansible.builtin.add_host:
        name: lab
        groups: clusters
      changed_when: false

- name: Run the role
  hosts: clusters
  gather_facts: false
  vars:
    nodecare_report_dir: "{{ lookup('ansible.builtin.env', 'MOLECULE_EPHEMERAL_DIRECTORY') }}/reports"
  roles:
    - nodecare.core.diagnose_clusters
