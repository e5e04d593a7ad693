---
argument_specs:
  main:
    short_description: Make MachineSets visible to the autoscaler
    description: It also takes the variables of the roles diagnose and remediate.
    options:
      nodecare_allow:
        description: The consents.
        type: list
        elements: str
      nodecare_cluster_autoscaler:
        description: The desired ClusterAutoscaler.
        type: raw
      nodecare_machine_autoscalers:
        description: The desired MachineAutoscalers.
        type: raw
