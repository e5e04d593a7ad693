---
galaxy_info:
  author: nodecare contributors
  description: Diagnose, repair each area in a safe order, and diagnose again
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
