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
  leads_to: node

- id: slow-pull
  topic: pull
  meaning: an image pull does not end, and by default the kubelet pulls one image at a time
  advice: Check the node's disk and route to the registry. With serializeImagePulls false, others would not wait.
  command: kubectl -n NAMESPACE describe pod POD

- id: no-pause-image
  topic: sandbox
  meaning: the node lacks the pause image, which every pod needs
  advice: >-
    If pods ran here before, garbage collection or a prune has removed the image. The runtime pulls it without the
    kubelet's credentials, so pull or load it on the node, and pin it. On Amazon Linux 2, restart sandbox-image.service.
  command: kubectl -n NAMESPACE describe pod POD

- id: addresses-leaked
  topic: sandbox
  meaning: the node's pod addresses have leaked
  advice: Remove the reservations that no pod of the node has.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE

- id: silent-while-up
  topic: node
  meaning: its machine is up, but the kubelet does not report
  advice: >-
    The machine runs, so do not fence it. See whether its kubelet is running, and whether the node reaches the API
    server's address and port.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  leads_to: node
  vague: true

- id: cgroup-drivers-differ
  topic: sandbox
  meaning: the kubelet uses the systemd cgroup driver and containerd does not, so sandboxes are killed again and again
  advice: Set SystemdCgroup = true in the runc options of containerd's config.toml, and restart containerd.
  command: ssh NODE sudo containerd config dump
  source: https://kubernetes.io/docs/setup/production-environment/container-runtimes/

- id: sandboxes-killed
  topic: sandbox
  meaning: the sandboxes of its pods are killed and made again over and over
  advice: >-
    Usually the kubelet and the runtime use different cgroup drivers: with cgroupDriver systemd, containerd needs
    SystemdCgroup = true. Otherwise look for the pause process being killed for memory.
  command: ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager
  leads_to: node
  vague: true

- id: container-out-of-memory
  topic: sandbox
  meaning: its container is killed for lack of memory (OOMKilled)
  advice: Raise that container's memory limit in its workload. If it has none, the node itself is out of memory.
  command: kubectl -n NAMESPACE describe pod POD

- id: no-provider-id
  topic: machine
  meaning: its Node has joined but has no providerID, by which the Machine would find it
  advice: >-
    Start the kubelet with --cloud-provider=external, and check that the cloud controller manager runs and can find
    the instance. Or give the kubelet --provider-id.
  source: https://cluster-api.sigs.k8s.io/user/troubleshooting

- id: other-provider-id
  topic: machine
  meaning: its Node has joined with a providerID that differs from the Machine's
  advice: Make the cloud controller manager and the Machine's provider write the same form of providerID.

- id: instance-off
  topic: machine
  meaning: its instance exists, but is powered off
  advice: >-
    Try to power it on in the hypervisor or the cloud, whose task list says why that fails, such as a reservation that
    cannot be met. Correct that in the template, or the next Machine fails alike.

- id: sriov-off-in-firmware
  topic: daemon
  meaning: SR-IOV is off or limited in the firmware of the machine or of the card
  advice: Turn SR-IOV on in the BIOS and in the card's own settings, with enough functions, or ask for fewer in the policy.
  command: ssh NODE sudo lspci -vv

- id: selinux-denies
  topic: node
  meaning: SELinux denies one of the node's own programs an access, as it does when files have wrong labels after an update
  advice: See what was denied, and restore those files' labels with restorecon -R. Do not turn SELinux off.
  command: ssh NODE sudo ausearch -m avc -ts boot
  detail: 'comm="([^"]+)"'
