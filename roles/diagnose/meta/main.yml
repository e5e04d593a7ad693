---
galaxy_info:
  author: nodecare contributors
  description: Find out why nodes misbehave, and change nothing
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
