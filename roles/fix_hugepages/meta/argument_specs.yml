---
# Written by `make generated`.
argument_specs:
  main:
    short_description: Repair nodes that lost their hugepages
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
      nodecare_approved:
        description: If set, only the changes with these keys are made. Empty approves nothing.
        type: list
        elements: str
      nodecare_planned:
        description: A plan's artifact. A change that differs from the approved one then fails the run.
        type: raw
      nodecare_manifests_dir:
        description: Write manifests here, and change nothing in the cluster.
        type: path
      nodecare_node_name:
        description: The host's Node, if its name and address do not tell.
        type: str
      nodecare_override:
        description: The ids of refusals to lift.
        type: list
        elements: str
      nodecare_max_unavailable:
        description: How many nodes of the pool all runs together may have out of service.
        type: str
        default: '1'
      nodecare_room_timeout:
        description: How long to wait for a pool that is at that limit. In seconds.
        type: int
        default: 30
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
      nodecare_on_outage:
        description: What a forecast of a blocker or an outage does.
        type: str
        choices:
          - warn
          - refuse
        default: refuse
      nodecare_protect:
        description: Keep the autoscaler and the health checks from deleting a node that is out.
        type: bool
        default: true
      nodecare_wait_for_workloads:
        description: After the drain, wait until the evicted workloads are as available as before.
        type: bool
        default: false
      nodecare_wait_for_volumes:
        description: After the drain, wait until the volumes have detached. By default, only in maintain.
        type: bool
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
      nodecare_kubelet_service:
        description: The kubelet's systemd unit.
        type: str
        default: kubelet
      nodecare_restart_timeout:
        description: How long a restarted kubelet has to report back. In seconds.
        type: int
        default: 300
      nodecare_reboot_timeout:
        description: How long a rebooted node has to come back. In seconds.
        type: int
        default: 1800
      nodecare_rollout_timeout:
        description: How long a pool's rollout may go without progress. In seconds.
        type: int
        default: 3600
      nodecare_pool_kernel_arguments:
        description: The desired hugepages and kernel arguments of each pool.
        type: raw
      nodecare_performance_profiles:
        description: The desired hugepages and additional arguments of each PerformanceProfile.
        type: raw
      nodecare_node_kernel_arguments:
        description: The desired hugepages and kernel arguments of nodes that have no Machine Config Operator.
        type: raw
