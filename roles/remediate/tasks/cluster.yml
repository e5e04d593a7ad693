---
- name: Read the settings
  ansible.builtin.import_role:
    name: nodecare.core.diagnose
    tasks_from: settings
  vars:
    nodecare_purpose: "{{ 'apply' if nodecare_applying | default(false) else 'remediate' }}"

- name: Gather node facts
  ansible.builtin.import_role:
    name: nodecare.core.diagnose
    tasks_from: gather

- name: Run the checks
  ansible.builtin.import_role:
    name: nodecare.core.diagnose
    tasks_from: checks

- name: Plan the changes
  ansible.builtin.import_role:
    name: nodecare.core.diagnose
    tasks_from: plan

- name: Check every drain before anything is changed
  nodecare.core.run_vet:
    name: "{{ nodecare_plan.drains.nodes }}"
    per_node: "{{ nodecare_plan.drains.per_node }}"
  register: nodecare_vetted
  when: nodecare_plan.drains.nodes | length > 0
  run_once: true
  delegate_to: localhost
  ignore_errors: true

- name: Start with no failures
  ansible.builtin.set_fact:
    nodecare_failures: []
    nodecare_stopped: "{{ nodecare_vetted is failed }}"
  run_once: true
  delegate_to: localhost
  delegate_facts: true

- name: Group the nodes that need a repair
  ansible.builtin.add_host:
    name: "{{ item }}"
    groups: nodecare_affected
  loop: "{{ nodecare_plan.affected }}"
  delegate_to: localhost
  changed_when: false

- name: Make the changes that go through the API, area by area
  ansible.builtin.include_tasks: cluster_stage.yml
  loop: "{{ nodecare_plan.cluster }}"
  loop_control:
    loop_var: nodecare_stage
    label: "{{ nodecare_stage.role }}"
  when: nodecare_vetted is succeeded
  run_once: true
