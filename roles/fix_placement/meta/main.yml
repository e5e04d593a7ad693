---
galaxy_info:
  author: nodecare contributors
  description: Move OpenShift Virtualization's pods to where they belong
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
