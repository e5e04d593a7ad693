---
# Causes that show in a state and not in a message, and so have no pattern.
- id: request-pending
  topic: node
  meaning: a kubelet's certificate request (CSR) is Pending, as when its certificate has expired
  advice: Approve the newest request of each node that you know, which node_csr does after checking it.
  command: kubectl get csr

- id: pool-degraded
  topic: daemon
  meaning: the pool is Degraded
  advice: Its conditions name the node or the MachineConfig at fault.
  command: oc describe machineconfigpools
  vague: true

- id: agent-crashing
  topic: sandbox
  meaning: a pod that serves its node is in CrashLoopBackOff
  advice: Read the log of its last run. Other pods on that node depend on it.
  command: kubectl -n NAMESPACE logs POD --all-containers --previous
  passing: true

- id: unexplained
  topic: sandbox
  meaning: its node has not created its containers
  advice: Read the pod's Events, then the runtime's log on its node.
  command: kubectl -n NAMESPACE describe pod POD
  passing: true
  vague: true

- id: slow-pull
  topic: pull
  meaning: an image pull does not end, and by default the kubelet pulls one image at a time
  advice: Check the node's disk and route to the registry. With serializeImagePulls false, others would not wait.
  command: kubectl -n NAMESPACE describe pod POD

- id: no-pause-image
  topic: sandbox
  meaning: the node lacks the pause image, which every pod needs
  advice: Let the node pull it, or load it into the runtime.
  command: kubectl -n NAMESPACE describe pod POD

- id: addresses-leaked
  topic: sandbox
  meaning: the node's pod addresses have leaked
  advice: Remove the reservations that no pod of the node has.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
