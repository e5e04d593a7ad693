---
galaxy_info:
  author: nodecare contributors
  description: Lift nodecare's own cordons from the named nodes
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
