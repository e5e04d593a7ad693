---
# Written by `make generated`.
argument_specs:
  main:
    short_description: Power off silent nodes with your tasks, and free their pods and volumes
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
      nodecare_gate_timeout:
        description: How long the workloads have to recover after a batch, or after fencing. In seconds.
        type: int
        default: 1800
      nodecare_node_name:
        description: The host's Node, if its name and address do not tell.
        type: str
      nodecare_override:
        description: The ids of refusals to lift.
        type: list
        elements: str
      nodecare_allow:
        description: The consents.
        type: list
        elements: str
        choices:
          - cordon
          - evict
          - stop_vms
          - allocate_memory
          - restart_kubelet
          - unmount
          - reboot
          - roll_pool
          - scale
          - approve_csr
          - restore_file
          - surge
          - prune
          - fence
      nodecare_root:
        description: The directory that holds the host's proc and sys.
        type: path
        default: /
      nodecare_facts_timeout:
        description: How long the host has to give its facts. In seconds.
        type: int
        default: 180
      nodecare_tasks:
        description: Run on the node's host once it is drained. In fence_nodes they power it off, from the controller.
        type: path
