---
- name: Verify
  hosts: localhost
  gather_facts: false
  vars:
    nodecare_saved: "{{ lookup('ansible.builtin.env', 'MOLECULE_EPHEMERAL_DIRECTORY') }}/reports/index.json"
    nodecare_clusters: "{{ (lookup('ansible.builtin.file', nodecare_saved) | from_json).clusters }}"
  tasks:
    - name: Check that the index shows the incident
      ansible.builtin.assert:
        that:
          - nodecare_clusters | map(attribute='name') | list == ['lab']
          - nodecare_clusters[0].groups | map(attribute='id') | list == ['drain-uncordoned']
