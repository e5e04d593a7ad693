---
# Loads controller.yml into AWX, or into AAP 2.4. For AAP 2.5 and later, add -e nodecare_loader=infra.aap_configuration
- name: Load the templates
  hosts: localhost
  gather_facts: false
  vars_files: [controller.yml]
  tasks:
    - name: Create or update each object
      ansible.builtin.include_role:
        name: "{{ nodecare_loader | default('infra.controller_configuration') }}.dispatch"
