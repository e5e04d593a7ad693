---
galaxy_info:
  author: nodecare contributors
  description: Make MachineSets visible to the autoscaler
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
