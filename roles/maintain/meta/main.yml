---
galaxy_info:
  author: nodecare contributors
  description: Roll through nodes with your tasks and a reboot, keeping workloads alive
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
