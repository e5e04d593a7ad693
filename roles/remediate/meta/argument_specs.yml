---
argument_specs:
  main:
    short_description: Diagnose, repair each area in a safe order, and diagnose again
    description: It also takes the variables of the role diagnose.
    options:
      nodecare_allow:
        description: The consents.
        type: list
        elements: str
      nodecare_approved:
        description: If set, only the changes with these keys are made.
        type: list
        elements: str
      nodecare_planned:
        description: The artifact of a plan, by which a change that differs from the approved one is told.
        type: raw
      nodecare_override:
        description: The ids of refusals to lift.
        type: list
        elements: str
      nodecare_max_unavailable:
        description: How many nodes of a pool all runs together may have out of service.
        type: raw
      nodecare_room_timeout:
        description: Seconds to wait for a pool that is at its limit.
        type: raw
      nodecare_manifests_dir:
        description: Write manifests here, and change nothing in the cluster.
        type: path
