---
argument_specs:
  main:
    short_description: Put back the cordons that the Machine Config Operator needs
    description: It also takes the variables of the roles diagnose and remediate.
    options:
      nodecare_nodes:
        description: Only these Nodes.
        type: list
        elements: str
