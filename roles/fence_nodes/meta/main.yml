---
galaxy_info:
  author: nodecare contributors
  description: Power off silent nodes with your tasks, and free their pods and volumes
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
