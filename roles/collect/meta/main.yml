---
galaxy_info:
  author: nodecare contributors
  description: Save what the checks read as one small file, to diagnose it elsewhere
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
