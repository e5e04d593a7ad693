---
# Hosts are reached over SSH, with a machine credential. Without SSH, add: connection: node_debug
plugin: nodecare.core.nodes
