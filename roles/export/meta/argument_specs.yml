---
# Written by `make generated`.
argument_specs:
  main:
    short_description: Write what the cluster has as desired state, to keep it in Git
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
      nodecare_must_gather:
        description: Diagnose this dump, and contact nothing.
        type: path
      nodecare_export_file:
        description: The YAML file to write. By default a new one in the report's folder, or else here.
        type: path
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
      nodecare_node_name:
        description: The host's Node, if its name and address do not tell.
        type: str
      nodecare_root:
        description: The directory that holds the host's proc and sys.
        type: path
        default: /
      nodecare_facts_timeout:
        description: How long the host has to give its facts. In seconds.
        type: int
        default: 180
