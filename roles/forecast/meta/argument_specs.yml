---
# Written by `make generated`.
argument_specs:
  main:
    short_description: Say what a drain or an upgrade would do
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
      nodecare_scenario:
        description: What to forecast. By default upgrade on OpenShift when no node is named, and otherwise drain.
        type: str
        choices:
          - drain
          - upgrade
          - loss
      nodecare_pool:
        description: Only the nodes of this pool.
        type: str
      nodecare_together:
        description: Take all the nodes out at once, and not each by itself.
        type: bool
        default: false
      nodecare_node_name:
        description: The host's Node, if its name and address do not tell.
        type: str
      nodecare_force:
        description: Evict pods that no controller will replace.
        type: bool
        default: false
      nodecare_delete_emptydir_data:
        description: Evict pods whose emptyDir data will be lost.
        type: bool
        default: false
      nodecare_terminate_grace_period:
        description: Seconds that each pod has to stop, instead of its own setting.
        type: int
      nodecare_skip_wait_for_delete_timeout:
        description: Do not wait for pods that are this many seconds overdue.
        type: int
      nodecare_pod_selectors:
        description: Evict only the pods that match these label selectors.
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
      nodecare_drain_timeout:
        description: How long a drain may take. In seconds.
        type: int
        default: 600
