---
- name: Diagnose every cluster
  hosts: all:localhost # With localhost, an empty inventory is an error and not a success.
  gather_facts: false
  tasks:
    - name: Diagnose every cluster
      ansible.builtin.import_role:
        name: nodecare.core.diagnose_clusters
