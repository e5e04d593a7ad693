---
galaxy_info:
  author: nodecare contributors
  description: Repair nodes on which pods start slowly
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
