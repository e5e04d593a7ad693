---
# Written by `make generated`.
argument_specs:
  main:
    short_description: Find out why nodes misbehave, and change nothing
    options:
      nodecare_areas:
        description: The areas to work on. By default, all.
        type: list
        elements: str
        choices:
          - drain
          - health
          - hugepages
          - startup
          - autoscaling
          - placement
          - forecast
      nodecare_nodes:
        description: Only these Nodes.
        type: list
        elements: str
      nodecare_selector:
        description: Only the Nodes with these labels, written as for kubectl.
        type: str
      nodecare_must_gather:
        description: Diagnose this dump, and contact nothing.
        type: path
      nodecare_state_name:
        description: Names the desired state. What it has made and no longer describes is then drift.
        type: str
      nodecare_report_dir:
        description: Where to write the report.
        type: path
      nodecare_baseline:
        description: An earlier report.json, or its folder, against which findings are new or resolved.
        type: path
      nodecare_fail_on:
        description: Fail on what remains. With warning, errors count too.
        type: list
        elements: str
        choices:
          - error
          - warning
          - drift
          - skipped
          - new
      nodecare_rules:
        description: Site rules.
        type: raw
      nodecare_causes:
        description: Your own known causes.
        type: raw
      nodecare_ignore:
        description: Accepted findings.
        type: raw
      nodecare_kubeconfig:
        description: The kubeconfig to use.
        type: raw
      nodecare_context:
        description: Its context.
        type: str
      nodecare_cluster_id:
        description: Stop unless this is OpenShift's cluster id, or else the UID of kube-system.
        type: str
      nodecare_node_name:
        description: The host's Node, if its name and address do not tell.
        type: str
      nodecare_root:
        description: The directory that holds the host's proc and sys.
        type: path
        default: /
      nodecare_facts_timeout:
        description: How long the host has to give its facts. In seconds.
        type: int
        default: 180
      nodecare_pool_kernel_arguments:
        description: The desired hugepages and kernel arguments of each pool.
        type: raw
      nodecare_performance_profiles:
        description: The desired hugepages and additional arguments of each PerformanceProfile.
        type: raw
      nodecare_node_kernel_arguments:
        description: The desired hugepages and kernel arguments of nodes that have no Machine Config Operator.
        type: raw
      nodecare_cluster_autoscaler:
        description: The desired ClusterAutoscaler.
        type: raw
      nodecare_machine_autoscalers:
        description: The desired MachineAutoscalers.
        type: raw
      nodecare_placement:
        description: The desired placement of OpenShift Virtualization.
        type: raw
