---
- name: Prove the changes
  when:
    - nodecare_plan.planned | length > 0
    - not ansible_check_mode and not nodecare_run.manifests_dir
  block:
    - name: Gather node facts again
      ansible.builtin.import_tasks: gather.yml

    # Its failure goes into the report, which must be written whatever happens.
    - name: Run the checks again
      nodecare.core.diagnosis_info:
        areas: "{{ nodecare_run.areas }}"
        nodes: "{{ nodecare_run.nodes }}"
        only_hosts: "{{ nodecare_run.limited }}"
        desired: "{{ nodecare_run.desired }}"
        rules: "{{ nodecare_run.rules }}"
        ignore: "{{ nodecare_run.ignore }}"
        node_facts_from: nodecare_gathered
      register: nodecare_second_diagnosis
      run_once: true
      delegate_to: localhost
      ignore_errors: true

- name: Report
  ansible.builtin.import_tasks: report.yml
