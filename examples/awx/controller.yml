---
# Variables for infra.aap_configuration's dispatch role. Set the project's URL and the image, and create a credential
# named nodecare of the type "OpenShift or Kubernetes API Bearer Token".
controller_execution_environments:
  - name: nodecare
    image: registry.example.com/nodecare:latest

controller_projects:
  - name: nodecare
    organization: Default
    scm_type: git
    scm_url: https://git.example.com/platform/nodecare-project.git # A copy of the folder project/.
    default_environment: nodecare
    wait: true

controller_inventories:
  - name: nodecare
    organization: Default

controller_inventory_sources:
  - name: nodecare nodes
    inventory: nodecare
    organization: Default
    source: scm
    source_project: nodecare
    source_path: inventory.yml
    credential: nodecare
    execution_environment: nodecare
    overwrite: true
    overwrite_vars: true
    update_on_launch: true

nodecare_template: &template
  organization: Default
  project: nodecare
  inventory: nodecare
  credentials: [nodecare]
  execution_environment: nodecare
  diff_mode: true
  ask_job_type_on_launch: true
  ask_limit_on_launch: true
  ask_variables_on_launch: true
  allow_simultaneous: true # Runs share the pools' limits through Leases.

nodecare_questions:
  - &nodes
    question_name: Nodes, separated by commas (blank for all)
    variable: nodecare_nodes
    type: text
    required: false
  - &named_nodes
    question_name: Nodes, separated by commas
    variable: nodecare_nodes
    type: text
    required: true
  - &areas
    question_name: Areas (none for all)
    variable: nodecare_areas
    type: multiselect
    choices: [drain, health, hugepages, startup, autoscaling, placement]
    required: false
  - &allow
    question_name: What the run may do
    variable: nodecare_allow
    type: multiselect
    choices: [cordon, evict, stop_vms, allocate_memory, restart_kubelet, unmount, reboot, roll_pool, scale, approve_csr, restore_file]
    required: false
  - &fail_on
    question_name: Fail the job on
    variable: nodecare_fail_on
    type: multiselect
    choices: [error, warning, drift, skipped]
    required: false
  - &max_unavailable
    question_name: Nodes of a pool that may be out of service, such as 1 or 10%
    variable: nodecare_max_unavailable
    type: text
    default: "1"
    required: false

nodecare_repair: &repair
  <<: *template
  survey_enabled: true
  survey_spec: &repair_survey
    name: Repair
    description: A fix that lacks its consent is only reported.
    spec: [*nodes, *allow, *max_unavailable, *fail_on]

controller_templates:
  - <<: *template
    name: nodecare diagnose
    playbook: diagnose.yml
    survey_enabled: true
    survey_spec:
      name: Diagnose
      description: Changes nothing.
      spec: [*nodes, *areas, *fail_on]
  - <<: *template
    name: nodecare collect
    playbook: collect.yml
    survey_enabled: true
    survey_spec:
      name: Collect
      description: Changes nothing. A job's own files are deleted when it ends.
      spec:
        - question_name: Where to save the file, on a volume that outlasts the job
          variable: nodecare_collect_file
          type: text
          required: true
        - *nodes
        - *areas
  - { <<: *repair, name: nodecare remediate, playbook: remediate.yml }
  - { <<: *repair, name: nodecare fix_drains, playbook: fix_drains.yml }
  - { <<: *repair, name: nodecare fix_health, playbook: fix_health.yml }
  - { <<: *repair, name: nodecare fix_hugepages, playbook: fix_hugepages.yml }
  - { <<: *repair, name: nodecare fix_startup, playbook: fix_startup.yml }
  - { <<: *repair, name: nodecare fix_autoscaling, playbook: fix_autoscaling.yml }
  - { <<: *repair, name: nodecare fix_placement, playbook: fix_placement.yml }
  - { <<: *repair, name: nodecare apply, playbook: apply.yml }
  - { <<: *template, name: nodecare remediate approved, playbook: remediate_approved.yml }
  - { <<: *template, name: nodecare apply approved, playbook: apply_approved.yml }
  - <<: *template
    name: nodecare drain_nodes
    playbook: drain_nodes.yml
    survey_enabled: true
    survey_spec:
      name: Drain
      description: The nodes stay cordoned until they are released.
      spec:
        - *named_nodes
        - question_name: Reason
          variable: nodecare_reason
          type: text
          required: false
        - question_name: Seconds to wait for the pods
          variable: nodecare_drain_timeout
          type: integer
          default: 600
          min: 1
          max: 86400
          required: false
        - question_name: Evict pods whose emptyDir data will be lost
          variable: nodecare_delete_emptydir_data
          type: multiplechoice
          choices: ["false", "true"]
          default: "false"
          required: true
        - question_name: Evict pods that no controller will replace
          variable: nodecare_force
          type: multiplechoice
          choices: ["false", "true"]
          default: "false"
          required: true
        - question_name: Shut down virtual machines that cannot migrate
          variable: nodecare_allow
          type: multiselect
          choices: [stop_vms]
          required: false
        - *max_unavailable
  - <<: *template
    name: nodecare release_nodes
    playbook: release_nodes.yml
    survey_enabled: true
    survey_spec:
      name: Release
      description: Only nodecare's own cordons are lifted.
      spec: [*named_nodes]

controller_workflows:
  - name: nodecare plan, approve, remediate
    organization: Default
    survey_enabled: true
    survey_spec: *repair_survey
    simplified_workflow_nodes:
      - identifier: plan
        unified_job_template: nodecare remediate
        job_type: check
        success_nodes: [approval]
      - identifier: approval
        approval_node:
          name: Approve the plan
          description: The plan job's output lists each change with its key.
          timeout: 86400
        success_nodes: [change]
      - identifier: change
        unified_job_template: nodecare remediate approved
  - name: nodecare plan, approve, apply
    organization: Default
    survey_enabled: true
    survey_spec: *repair_survey
    simplified_workflow_nodes:
      - identifier: plan
        unified_job_template: nodecare apply
        job_type: check
        success_nodes: [approval]
      - identifier: approval
        approval_node:
          name: Approve the plan
          description: The plan job's output lists each change with its key.
          timeout: 86400
        success_nodes: [change]
      - identifier: change
        unified_job_template: nodecare apply approved
