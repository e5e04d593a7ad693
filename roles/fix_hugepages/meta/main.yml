---
galaxy_info:
  author: nodecare contributors
  description: Repair nodes that lost their hugepages
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
