---
galaxy_info:
  author: nodecare contributors
  description: Drain the named nodes for maintenance
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
