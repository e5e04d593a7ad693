---
galaxy_info:
  author: nodecare contributors
  description: Diagnose many clusters at once, one for each host of the inventory
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
