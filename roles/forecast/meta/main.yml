---
galaxy_info:
  author: nodecare contributors
  description: Say what a drain or an upgrade would do
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
