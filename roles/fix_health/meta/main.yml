---
galaxy_info:
  author: nodecare contributors
  description: Bring unhealthy nodes back, where that is safe
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
