---
argument_specs:
  main:
    short_description: Drain the named nodes for maintenance
    description: It also takes the variables of the role diagnose.
    options:
      nodecare_nodes:
        description: Only these Nodes.
        type: list
        elements: str
      nodecare_reason:
        description: Why, for whoever finds the cordon.
        type: str
      nodecare_drain_timeout:
        description: Seconds for a drain.
        type: raw
      nodecare_force:
        description: Whether to evict pods that no controller will replace.
        type: raw
      nodecare_delete_emptydir_data:
        description: Whether to evict pods whose emptyDir data will be lost.
        type: raw
      nodecare_terminate_grace_period:
        description: Seconds that each pod has to stop, instead of its own setting.
        type: raw
      nodecare_skip_wait_for_delete_timeout:
        description: Do not wait for pods that are this many seconds overdue.
        type: raw
      nodecare_pod_selectors:
        description: Evict only the pods that match these label selectors.
        type: list
        elements: str
      nodecare_max_unavailable:
        description: How many nodes of a pool all runs together may have out of service.
        type: raw
      nodecare_room_timeout:
        description: Seconds to wait for a pool that is at its limit.
        type: raw
      nodecare_allow:
        description: The consents.
        type: list
        elements: str
      nodecare_override:
        description: The ids of refusals to lift.
        type: list
        elements: str
