---
argument_specs:
  main:
    short_description: Move OpenShift Virtualization's pods to where they belong
    description: It also takes the variables of the roles diagnose and remediate.
    options:
      nodecare_allow:
        description: The consents.
        type: list
        elements: str
      nodecare_placement:
        description: The desired placement of OpenShift Virtualization.
        type: raw
