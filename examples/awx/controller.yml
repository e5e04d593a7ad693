---
# What load.yml creates in AWX or AAP. Set the image and the project's URL. First create a credential named nodecare,
# of the type "OpenShift or Kubernetes API Bearer Token". See docs/awx.md.
controller_execution_environments:
  - name: nodecare
    image: registry.example.com/nodecare:latest

controller_credential_types:
  - name: nodecare kubeconfig
    kind: cloud
    inputs:
      fields:
        - { id: kubeconfig, label: Kubeconfig, type: string, secret: true, multiline: true }
    injectors: # The loader removes the two spaces between the braces. They keep Ansible from filling these in.
      file:
        template: "{  { kubeconfig }}"
      env:
        KUBECONFIG: "{  { tower.filename }}"

# These are created empty, for you to fill in. Loading this file again keeps what you entered.
controller_credentials:
  - name: nodecare ssh
    organization: Default
    credential_type: Machine
  - name: nodecare clusters
    organization: Default
    credential_type: nodecare kubeconfig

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
  - name: nodecare clusters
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
  - name: nodecare clusters
    inventory: nodecare clusters
    organization: Default
    source: scm
    source_project: nodecare
    source_path: clusters.yml
    execution_environment: nodecare
    overwrite: true
    overwrite_vars: true
    update_on_launch: true

# No entry replaces a key that it merges in, since Ansible would warn about each one.
nodecare_any_template: &any_template
  organization: Default
  project: nodecare
  execution_environment: nodecare
  diff_mode: true
  ask_credential_on_launch: true
  ask_job_type_on_launch: true
  ask_limit_on_launch: true
  ask_variables_on_launch: true
  allow_simultaneous: true # Runs share the pools' limits through Leases.

nodecare_template: &template
  <<: *any_template
  inventory: nodecare
  credentials: [nodecare, nodecare ssh]

nodecare_yes_or_no: &yes_or_no
  type: multiplechoice
  choices: ["false", "true"]
  default: "false"
  required: true

nodecare_desired_state: &desired_state
  question_description: YAML, or the name of a .yml file in the project. Leave blank what is not to be changed.
  type: textarea
  max: 65536
  required: false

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
    question_name: Areas (none for all but forecast)
    variable: nodecare_areas
    type: multiselect
    choices: [drain, health, hugepages, startup, autoscaling, placement, forecast]
    required: false
  - &allow
    question_name: What the run may do
    variable: nodecare_allow
    type: multiselect
    choices: [cordon, evict, stop_vms, surge, allocate_memory, restart_kubelet, unmount, reboot, roll_pool, scale, approve_csr, restore_file, prune]
    required: false
  - &fail_on
    question_name: Fail the job on
    variable: nodecare_fail_on
    type: multiselect
    choices: [error, warning, drift, skipped, new]
    required: false
  # A workflow's answers reach all its jobs. As nodecare_fail_on, this would fail the plan on what it plans to fix.
  - &last_job_fails_on
    question_name: Fail the last job on what remains
    variable: nodecare_last_job_fails_on
    type: multiselect
    choices: [error, warning, drift, skipped]
    required: false
  - &max_unavailable
    question_name: Nodes of a pool that may be out of service, such as 2 or 10% (blank for 1)
    variable: nodecare_max_unavailable
    type: text
    required: false
  - &emptydir
    <<: *yes_or_no
    question_name: Evict pods whose emptyDir data will be lost
    variable: nodecare_delete_emptydir_data
  - &force
    <<: *yes_or_no
    question_name: Evict pods that no controller will replace
    variable: nodecare_force
  - &drain_allow
    question_name: What a drain may do (stop_vms shuts down VMs that cannot migrate; surge adds a replica)
    variable: nodecare_allow
    type: multiselect
    choices: [stop_vms, surge]
    required: false
  - &state_name
    question_name: Name of the desired state. With it, what has left the state is drift
    variable: nodecare_state_name
    type: text
    max: 63
    required: false
  - &pool_arguments
    <<: *desired_state
    question_name: Hugepages and kernel arguments of pools
    variable: nodecare_pool_kernel_arguments
  - &profiles
    <<: *desired_state
    question_name: PerformanceProfiles
    variable: nodecare_performance_profiles
  - &node_arguments
    <<: *desired_state
    question_name: Hugepages and kernel arguments of nodes with no Machine Config Operator
    variable: nodecare_node_kernel_arguments
  - &cluster_autoscaler
    <<: *desired_state
    question_name: The ClusterAutoscaler
    variable: nodecare_cluster_autoscaler
  - &machine_autoscalers
    <<: *desired_state
    question_name: MachineAutoscalers
    variable: nodecare_machine_autoscalers
  - &placement
    <<: *desired_state
    question_name: The placement of OpenShift Virtualization
    variable: nodecare_placement

nodecare_repair: &repair
  <<: *template
  survey_enabled: true
  survey_spec:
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
  - <<: *any_template
    name: nodecare diagnose_clusters
    playbook: diagnose_clusters.yml
    inventory: nodecare clusters
    credentials: [nodecare clusters]
    forks: 10
    ask_job_slice_count_on_launch: true
    survey_enabled: true
    survey_spec:
      name: Diagnose many clusters
      description: Changes nothing. The limit picks clusters.
      spec:
        - *areas
        - *fail_on
        - question_name: Folder for the reports and their index, on a volume that outlasts the job
          variable: nodecare_report_dir
          type: text
          required: false
        - question_name: Folder of the last run, to see what is new. It can be the same
          variable: nodecare_baseline
          type: text
          required: false
  - <<: *template
    name: nodecare forecast
    playbook: forecast.yml
    survey_enabled: true
    survey_spec:
      name: Forecast
      description: Changes nothing. The questions about evicting pods apply only to a drain.
      spec:
        - *nodes
        - question_name: What to forecast (none for an upgrade on OpenShift, unless you name nodes)
          variable: nodecare_scenario
          type: multiplechoice
          choices: [drain, upgrade]
          required: false
        - question_name: Pool (blank for all)
          variable: nodecare_pool
          type: text
          required: false
        - <<: *yes_or_no
          question_name: Drain the nodes together, and not one by one
          variable: nodecare_together
        - *emptydir
        - *force
        - *drain_allow
        - *fail_on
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
  - <<: *template
    name: nodecare export
    playbook: export.yml
    survey_enabled: true
    survey_spec:
      name: Export
      description: Changes nothing. A job's own files are deleted when it ends.
      spec:
        - question_name: Where to save the desired state, on a volume that outlasts the job
          variable: nodecare_export_file
          type: text
          required: true
  - { <<: *repair, name: nodecare remediate, playbook: remediate.yml }
  - { <<: *repair, name: nodecare fix_drains, playbook: fix_drains.yml }
  - { <<: *repair, name: nodecare fix_health, playbook: fix_health.yml }
  - { <<: *repair, name: nodecare fix_hugepages, playbook: fix_hugepages.yml }
  - { <<: *repair, name: nodecare fix_startup, playbook: fix_startup.yml }
  - { <<: *repair, name: nodecare fix_autoscaling, playbook: fix_autoscaling.yml }
  - { <<: *repair, name: nodecare fix_placement, playbook: fix_placement.yml }
  - <<: *template
    name: nodecare apply
    playbook: apply.yml
    survey_enabled: true
    survey_spec:
      name: Apply
      description: Give at least one part of the desired state.
      spec:
        - *state_name
        - *pool_arguments
        - *profiles
        - *node_arguments
        - *cluster_autoscaler
        - *machine_autoscalers
        - *placement
        - *allow
        - *max_unavailable
        - *fail_on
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
        - *emptydir
        - *force
        - *drain_allow
        - *max_unavailable
  - <<: *template
    name: nodecare release_nodes
    playbook: release_nodes.yml
    survey_enabled: true
    survey_spec:
      name: Release
      description: Only nodecare's own cordons and taints are lifted. Name nodes, or a campaign.
      spec:
        - question_name: Nodes, separated by commas
          variable: nodecare_nodes
          type: text
          required: false
        - question_name: Campaign to give up
          variable: nodecare_campaign
          type: text
          required: false
  - <<: *template
    name: nodecare fence_nodes
    playbook: fence_nodes.yml
    survey_enabled: true
    survey_spec:
      name: Fence
      description: Powers off silent nodes, and frees their pods and volumes.
      spec:
        - *named_nodes
        - question_name: File of tasks in the project that powers a node off
          variable: nodecare_tasks
          type: text
          required: true
        - question_name: Consent
          variable: nodecare_allow
          type: multiselect
          choices: [fence]
          required: true
  - <<: *template
    name: nodecare maintain
    playbook: maintain.yml
    forks: 20 # No fewer than the nodes of a batch.
    survey_enabled: true
    survey_spec: &maintain_survey
      name: Maintain
      description: Name the nodes here or in the limit. The job type Check only shows the batches.
      spec:
        - question_name: Name of the campaign. Use the same name to continue one that stopped
          variable: nodecare_campaign
          type: text
          max: 63
          required: true
        - question_name: Nodes, separated by commas (blank for the hosts of the limit)
          variable: nodecare_nodes
          type: text
          required: false
        - question_name: File of tasks in the project, to run on each drained node
          variable: nodecare_tasks
          type: text
          required: false
        - <<: *yes_or_no
          question_name: Reboot every node. With false, your tasks can still ask for a reboot
          variable: nodecare_always_reboot
        - question_name: What the run may do
          variable: nodecare_allow
          type: multiselect
          choices: [reboot, stop_vms, surge]
          required: false
        - *max_unavailable
        - question_name: When a node may be started, such as Sat,Sun 01:00-05:00 Europe/Berlin (blank for any time)
          variable: nodecare_window
          type: text
          required: false
        - *emptydir
        - *force

controller_workflows:
  - name: nodecare plan, approve, remediate
    organization: Default
    survey_enabled: true
    survey_spec:
      name: Repair
      description: A fix that lacks its consent is only reported.
      spec: [*nodes, *allow, *max_unavailable, *last_job_fails_on]
    simplified_workflow_nodes:
      - identifier: plan
        unified_job_template: nodecare remediate
        job_type: check
        extra_data:
          nodecare_fail_on: [] # Outranks a value in the inventory.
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
    survey_spec:
      name: Apply
      description: Give at least one part of the desired state.
      spec:
        - *state_name
        - *pool_arguments
        - *profiles
        - *node_arguments
        - *cluster_autoscaler
        - *machine_autoscalers
        - *placement
        - *allow
        - *max_unavailable
        - *last_job_fails_on
    simplified_workflow_nodes:
      - identifier: plan
        unified_job_template: nodecare apply
        job_type: check
        extra_data:
          nodecare_fail_on: [] # Outranks a value in the inventory.
        success_nodes: [approval]
      - identifier: approval
        approval_node:
          name: Approve the plan
          description: The plan job's output lists each change with its key.
          timeout: 86400
        success_nodes: [change]
      - identifier: change
        unified_job_template: nodecare apply approved
  - name: nodecare canary, approve, maintain
    organization: Default
    survey_enabled: true
    survey_spec: *maintain_survey
    ask_limit_on_launch: true
    simplified_workflow_nodes:
      - identifier: canary
        unified_job_template: nodecare maintain
        extra_data:
          nodecare_max_batches: 1
        success_nodes: [approval]
      - identifier: approval
        approval_node:
          name: Approve the rest
          description: The canary is done and back in service. Look at it before the other nodes follow.
          timeout: 86400
        success_nodes: [rest]
      - identifier: rest
        unified_job_template: nodecare maintain
