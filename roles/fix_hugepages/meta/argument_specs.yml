---
argument_specs:
  main:
    short_description: Repair nodes that lost their hugepages
    description: It also takes the variables of the roles diagnose and remediate.
    options:
      nodecare_allow:
        description: The consents.
        type: list
        elements: str
      nodecare_pool_kernel_arguments:
        description: The desired hugepages and kernel arguments of each pool.
        type: raw
      nodecare_restart_timeout:
        description: Seconds for a restarted kubelet to report back.
        type: raw
      nodecare_reboot_timeout:
        description: Seconds for a rebooted node to come back.
        type: raw
      nodecare_drain_timeout:
        description: Seconds for a drain.
        type: raw
      nodecare_kubelet_service:
        description: The kubelet's systemd unit.
        type: str
