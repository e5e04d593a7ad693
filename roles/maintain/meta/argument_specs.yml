---
# Written by `make generated`.
argument_specs:
  main:
    short_description: Roll through nodes with your tasks and a reboot, keeping workloads alive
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
      nodecare_campaign:
        description: Names a piece of work. A node that has finished it is not done again.
        type: str
      nodecare_order:
        description: Which nodes go first.
        type: str
        choices:
          - workers-first
          - control-plane-first
        default: workers-first
      nodecare_max_batches:
        description: Stop, without an error, after so many batches.
        type: int
      nodecare_window:
        description: When work on a node may start, such as Sat,Sun 01:00-05:00 Europe/Berlin.
        type: str
      nodecare_gate_timeout:
        description: How long the workloads have to recover after a batch, or after fencing. In seconds.
        type: int
        default: 1800
      nodecare_settle:
        description: How long they must then stay healthy. In seconds.
        type: int
        default: 30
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
      nodecare_reason:
        description: Why, for whoever finds the cordon.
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
      nodecare_tasks_before:
        description: Run on the node's host before its cordon.
        type: path
      nodecare_tasks:
        description: Run on the node's host once it is drained. In fence_nodes they power it off, from the controller.
        type: path
      nodecare_tasks_verify:
        description: Run on its host once it is back, before the uncordon. If they fail, it stays out.
        type: path
      nodecare_tasks_after:
        description: Run on its host once it is back in service.
        type: path
      nodecare_tasks_gate:
        description: Run on the controller after each batch. If they fail, the campaign stops.
        type: path
      nodecare_tasks_always:
        description: Run on its host when the work on a node ends, well or badly.
        type: path
      nodecare_reboot:
        description: Reboot after nodecare_tasks, which may set this. It needs the consent reboot.
        type: bool
        default: false
      nodecare_reboot_timeout:
        description: How long a rebooted node has to come back. In seconds.
        type: int
        default: 1800
      nodecare_rollout_timeout:
        description: How long a pool's rollout may go without progress. In seconds.
        type: int
        default: 3600
