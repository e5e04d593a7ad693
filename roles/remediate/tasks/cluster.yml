---
- name: Diagnose
  ansible.builtin.import_role:
    name: nodecare.core.diagnose
    tasks_from: observe
  vars:
    nodecare_purpose: "{{ 'apply' if nodecare_applying | default(false) else 'remediate' }}"

- name: Plan the changes
  nodecare.core.run_plan:
  register: nodecare_plan
  run_once: true

- name: Start with no failures
  ansible.builtin.set_fact:
    nodecare_failures: []
  run_once: true
  delegate_to: localhost
  delegate_facts: true

- name: Group the nodes that need a repair
  ansible.builtin.add_host:
    name: "{{ item }}"
    groups: nodecare_affected
  loop: "{{ nodecare_plan.hosts | list }}"
  changed_when: false

- name: Make the changes that go through the API, area by area
  ansible.builtin.include_tasks: cluster_stage.yml
  loop: "{{ nodecare_plan.cluster }}"
  loop_control:
    loop_var: nodecare_stage
    label: "{{ nodecare_stage.role }}"
  run_once: true
