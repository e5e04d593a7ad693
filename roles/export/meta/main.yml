---
galaxy_info:
  author: nodecare contributors
  description: Write what the cluster has as desired state, to keep it in Git
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
