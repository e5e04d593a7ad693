---
argument_specs:
  main:
    short_description: Find out why nodes misbehave, and change nothing
    options:
      nodecare_areas:
        description: The areas to work on. By default, all.
        type: list
        elements: str
      nodecare_nodes:
        description: Only these Nodes.
        type: list
        elements: str
      nodecare_must_gather:
        description: Diagnose this dump, and contact nothing.
        type: path
      nodecare_report_dir:
        description: Where to write report.json and report.html.
        type: path
      nodecare_fail_on:
        description: Fail on what remains of error, warning, drift or skipped.
        type: list
        elements: str
      nodecare_rules:
        description: Site rules, as a list, as YAML text or as the path of a file.
        type: raw
      nodecare_ignore:
        description: Accepted findings, as a list, as YAML text or as the path of a file.
        type: raw
      nodecare_kubeconfig:
        description: The kubeconfig to use.
        type: raw
      nodecare_context:
        description: Its context.
        type: str
      nodecare_cluster_id:
        description: Stop unless the cluster has this id.
        type: str
      nodecare_node_name:
        description: For one host, the name of its Node.
        type: str
      nodecare_root:
        description: For one host, the folder that holds its proc and sys.
        type: path
      nodecare_facts_timeout:
        description: Seconds that a host has to give its facts.
        type: raw
