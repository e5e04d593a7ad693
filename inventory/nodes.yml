---
# Every Node of the cluster that your kubeconfig or K8S_AUTH_ variables point at, reached over SSH.
# Without SSH, set NODECARE_CONNECTION=node_debug.
plugin: nodecare.core.nodes
