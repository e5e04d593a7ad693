---
argument_specs:
  main:
    short_description: Repair nodes on which pods start slowly
    description: It also takes the variables of the roles diagnose and remediate.
    options:
      nodecare_allow:
        description: The consents.
        type: list
        elements: str
      nodecare_restart_timeout:
        description: Seconds for a restarted kubelet to report back.
        type: raw
      nodecare_rollout_timeout:
        description: Seconds that a pool's rollout may go without progress.
        type: raw
      nodecare_kubelet_service:
        description: The kubelet's systemd unit.
        type: str
