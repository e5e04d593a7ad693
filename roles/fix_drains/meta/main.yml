---
galaxy_info:
  author: nodecare contributors
  description: Put back the cordons that the Machine Config Operator needs
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
