---
argument_specs:
  main:
    short_description: Lift nodecare's own cordons from the named nodes
    description: It also takes the variables of the role diagnose.
    options:
      nodecare_nodes:
        description: Only these Nodes.
        type: list
        elements: str
      nodecare_override:
        description: The ids of refusals to lift.
        type: list
        elements: str
