---
# Hosts are reached over SSH, with the credential "nodecare ssh". Without SSH, add: connection: node_debug
plugin: nodecare.core.nodes
