---
# What the kubelet, the scheduler, systemd, kubeadm, k3s, RKE2, MicroShift and Talos say of a node that does not start or join.
- id: reserved-cpus-offline
  topic: startup
  pattern: is not a subset of online-cpus
  meaning: reservedSystemCPUs names CPUs that the node does not have online, as after a resize or with SMT turned off
  advice:
    default: Set reservedSystemCPUs to CPUs that this node has.
    openshift: >-
      Correct the reserved CPUs in the PerformanceProfile or KubeletConfig, and give nodes with other CPUs a pool of
      their own.
  command: ssh NODE cat /sys/devices/system/cpu/online
  detail: 'reserved-cpus: (\S+)'
  source: https://github.com/kubernetes/kubernetes/blob/master/cmd/kubelet/app/server.go
  outranks: [bad-setting]
  matches:
    - '"command failed" err="failed to run Kubelet: reserved-cpus: 0-1,32-33 is not a subset of online-cpus: 0-15"'

- id: static-policy-no-reserve
  topic: startup
  pattern: 'the static policy requires systemreserved\.cpu'
  meaning: cpuManagerPolicy is static, and no CPU is reserved for the system
  advice: Set reservedSystemCPUs, or a cpu amount in kubeReserved or systemReserved.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/kubelet/cm/cpumanager/cpu_manager.go
  matches:
    - 'failed to run Kubelet: [cpumanager] the static policy requires systemreserved.cpu + kubereserved.cpu to be greater than zero'

- id: no-credential-provider
  topic: startup
  pattern: 'plugin binary (?:directory|executable) \S{1,260} did not exist'
  meaning: the helper for registry credentials that the kubelet's configuration names is missing from the node
  advice: >-
    Install it in the folder of --image-credential-provider-bin-dir, under the name that the provider has in its config
    file.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  detail: 'plugin binary \w+ (\S+)'
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/credentialprovider/plugin/plugin.go
  matches:
    - '"Failed to register CRI auth plugins" err="plugin binary executable /etc/eks/image-credential-provider/ecr-credential-provider did not exist"'
    - '"Failed to register CRI auth plugins" err="plugin binary directory /etc/eks/image-credential-provider did not exist"'

- id: labels-forbidden
  topic: node
  pattern: is not allowed to set the following labels
  meaning: the kubelet registers with labels that a node may not give itself, so the API server refuses its Node
  advice: Take those labels out of the kubelet's --node-labels, and set them on the Node with kubectl label.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  detail: 'following labels: ([^\s"]+)'
  source: https://github.com/kubernetes/kubernetes/blob/master/plugin/pkg/admission/noderestriction/admission.go
  matches:
    - >-
      "Unable to register node with API server" err="nodes "w1" is forbidden: node "w1" is not allowed to set the
      following labels: node-restriction.kubernetes.io/team"

- id: shutdown-delay-too-short
  topic: node
  pattern: waiting for logind InhibitDelayMaxSec to update
  meaning: >-
    another logind setting keeps InhibitDelayMaxSec below shutdownGracePeriod, so pods get no graceful stop at a
    shutdown
  advice: >-
    Find the drop-in of logind.conf that sorts after the kubelet's, often that of unattended-upgrades, and override its
    InhibitDelayMaxSec.
  command: ssh NODE systemd-analyze cat-config systemd/logind.conf
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/kubelet/nodeshutdown/nodeshutdown_manager_linux.go
  matches:
    - >-
      "Failed to start node shutdown manager" err="node shutdown manager was timed out after 5 attempts waiting for
      logind InhibitDelayMaxSec to update to 2m0s (ShutdownGracePeriod), current value is 30s"

- id: no-apparmor
  topic: admission
  pattern: Cannot enforce AppArmor
  meaning: the pod asks for an AppArmor profile, and the node has AppArmor off or lacks that profile
  advice: >-
    Turn on AppArmor and load the profile on the node, or take the profile out of the pod for nodes that use SELinux.
  command: ssh NODE cat /sys/module/apparmor/parameters/enabled
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/kubelet/lifecycle/handlers.go
  matches:
    - 'Pod was rejected: Cannot enforce AppArmor: AppArmor is not enabled on the host'

- id: spread-label-missing
  topic: scheduler
  pattern: 'topology spread constraints \(missing required label\)'
  meaning: the nodes lack the label that its topology spread constraint has as topologyKey
  advice: Label the nodes with that key, often topology.kubernetes.io/zone, or set whenUnsatisfiable to ScheduleAnyway.
  command: kubectl get nodes --show-labels
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/scheduler/framework/plugins/podtopologyspread/plugin.go
  outranks: [pod-affinity]
  passing: true
  matches:
    - '0/3 nodes are available: 3 node(s) didn''t match pod topology spread constraints (missing required label).'

- id: scheduling-gated
  topic: scheduler
  pattern:
    - waiting for scheduling gates
    - Scheduling is blocked due to non-empty scheduling gates
  meaning: a scheduling gate holds it back, and the controller that set the gate has not lifted it
  advice: Look at the controller that the gate is named for, such as a job queue or a quota manager.
  command: 'kubectl -n NAMESPACE get pod POD -o jsonpath={.spec.schedulingGates}'
  detail: 'gates: \[([^\]]+)\]'
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/scheduler/framework/plugins/schedulinggates/scheduling_gates.go
  passing: true
  matches:
    - 'waiting for scheduling gates: [kueue.x-k8s.io/admission]'
    - Scheduling is blocked due to non-empty scheduling gates

- id: provisioning-too-slow
  topic: scheduler
  pattern: 'running PreBind plugin "VolumeBinding": binding volumes'
  meaning: a node was chosen for it, but its volume was not provisioned there in time
  advice: >-
    Read the claim's Events and the log of its CSI controller, which probably does not run or lacks a permission or
    quota.
  command: kubectl -n NAMESPACE describe persistentvolumeclaims
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/scheduler/framework/plugins/volumebinding/binder.go
  passing: true
  matches:
    - 'running PreBind plugin "VolumeBinding": binding volumes: context deadline exceeded'

- id: unit-environment-missing
  topic: startup
  pattern: '(?:kubelet|crio|containerd)\.service: Failed to load environment files'
  meaning: a file that the unit names as its EnvironmentFile is missing
  advice: Restore that file, or repair the unit that should write it at boot.
  command: ssh NODE systemctl cat kubelet crio containerd
  source: https://github.com/systemd/systemd/blob/v252/src/core/execute.c
  matches:
    - 'systemd[1]: kubelet.service: Failed to load environment files: No such file or directory'
    - 'systemd[1]: crio.service: Failed to load environment files: No such file or directory'
    - 'systemd[1]: containerd.service: Failed to load environment files: No such file or directory'

- id: unit-masked
  topic: startup
  pattern: 'Unit (?:file \S{0,60})?(?:kubelet|crio|containerd)\.service is masked'
  meaning: the unit is masked, so systemd will not start it
  advice: Find out who masked it and why, then run systemctl unmask on it and start it.
  command: ssh NODE systemctl is-enabled kubelet crio containerd
  detail: '(\w+\.service) is masked'
  source: https://github.com/systemd/systemd/blob/v252/src/core/dbus-unit.c
  matches:
    - 'Failed to start kubelet.service: Unit kubelet.service is masked.'
    - 'Failed to start crio.service: Unit crio.service is masked.'
    - 'Failed to enable unit: Unit file /etc/systemd/system/containerd.service is masked.'

- id: unit-dependency-failed
  topic: startup
  pattern: Dependency failed for (?:kubelet|Kubernetes Kubelet|crio|Container Runtime Interface|containerd)
  meaning: a unit or mount that the kubelet or the runtime requires has failed, so systemd does not start them
  advice: Repair the unit that systemctl --failed lists, then start the kubelet.
  command: ssh NODE systemctl --failed --no-pager
  source: https://github.com/systemd/systemd/blob/v252/src/core/job.c
  vague: true
  matches:
    - 'systemd[1]: Dependency failed for kubelet.service - Kubernetes Kubelet.'
    - 'systemd[1]: Dependency failed for Kubernetes Kubelet.'
    - 'systemd[1]: Dependency failed for crio.service - CRI-O.'
    - 'systemd[1]: Dependency failed for Container Runtime Interface for OCI (CRI-O).'
    - 'systemd[1]: Dependency failed for containerd container runtime.'

- id: boot-disk-missing
  topic: startup
  pattern: 'Timed out waiting for device \S{0,200}(?:dev.disk.by|/dev/mapper/)'
  meaning: a disk that /etc/fstab or a mount unit names has not appeared, which stops the boot or what needs that mount
  advice: >-
    Attach the disk or correct its name there, from the console if need be. Mark mounts that the node can do without as
    nofail.
  command: ssh NODE findmnt --verify
  detail: 'for device (?:\S+ - )?(/dev/\S+?)\.?(?:\s|$)'
  source: https://github.com/systemd/systemd/blob/v252/src/core/device.c
  matches:
    - 'systemd[1]: Timed out waiting for device /dev/disk/by-uuid/1a2b-3c4d.'
    - 'systemd[1]: Timed out waiting for device /dev/mapper/data-containers.'

- id: service-oom-killed
  topic: node
  pattern: '(?:kubelet|crio|containerd)\.service: Failed with result ''oom-kill'''
  meaning: the kernel killed the kubelet or the runtime, or a process of its unit, for lack of memory
  advice: Raise or remove any MemoryMax on the unit, and raise systemReserved so that pods leave it enough.
  command: ssh NODE systemctl show kubelet crio containerd -p Id -p MemoryMax -p MemoryCurrent
  detail: '(\w+\.service): Failed'
  source: https://github.com/systemd/systemd/blob/v252/src/core/service.c
  matches:
    - 'systemd[1]: kubelet.service: Failed with result ''oom-kill''.'
    - 'systemd[1]: crio.service: Failed with result ''oom-kill''.'
    - 'systemd[1]: containerd.service: Failed with result ''oom-kill''.'

- id: join-token-expired
  topic: startup
  pattern:
    - could not find a JWS signature in the cluster-info ConfigMap
    - is invalid for this cluster or it has expired
  meaning: the token of kubeadm join has expired, or is not one of this cluster
  advice: Run kubeadm token create --print-join-command on a control-plane node, and join with its output.
  command: kubeadm token list
  source: https://github.com/kubernetes/kubernetes/blob/master/cmd/kubeadm/app/discovery/token/token.go
  matches:
    - >-
      error execution phase preflight: couldn't validate the identity of the API Server: could not find a JWS signature
      in the cluster-info ConfigMap for token ID "abcdef"
    - token id "abcdef" is invalid for this cluster or it has expired.

- id: join-wrong-ca
  topic: startup
  pattern: 'none of the public keys "\S{1,600}" are pinned'
  meaning: the CA hash in the join command is not that of the cluster which answers at that address
  advice: >-
    Check the address, and get a current command with kubeadm token create --print-join-command. Do not skip the check.
  command: kubectl -n kube-public get configmap cluster-info -o yaml
  source: https://github.com/kubernetes/kubernetes/blob/master/cmd/kubeadm/app/util/pubkeypin/pubkeypin.go
  matches:
    - 'cluster CA found in cluster-info ConfigMap is invalid: none of the public keys "sha256:1a2b" are pinned'

- id: join-name-taken
  topic: startup
  pattern: 'a Node with name "\S{1,260}" and status "\w{1,20}" already exists in the cluster'
  meaning: a Ready Node already has this machine's name, as when machines are cloned with one host name
  advice: Give this machine a host name of its own, or join with --node-name.
  command: kubectl get nodes -o wide
  detail: 'with name "(\S+)"'
  source: https://github.com/kubernetes/kubernetes/blob/master/cmd/kubeadm/app/cmd/phases/join/kubelet.go
  matches:
    - 'error execution phase kubelet-start: a Node with name "ubuntu" and status "Ready" already exists in the cluster.'

- id: join-leftovers
  topic: startup
  pattern:
    - '\[ERROR FileAvailable--etc-kubernetes'
    - '\[ERROR DirAvailable--var-lib-etcd'
  meaning: the machine still has the files of an earlier kubeadm init or join
  advice: >-
    Check whether it is still a member of a cluster, in which case it needs no join. If it is not, back up
    /etc/kubernetes and /var/lib/etcd before you run kubeadm reset.
  command: ssh NODE sudo ls -lR /etc/kubernetes
  source: https://github.com/kubernetes/kubernetes/blob/master/cmd/kubeadm/app/preflight/checks.go
  matches:
    - '[ERROR FileAvailable--etc-kubernetes-kubelet.conf]: /etc/kubernetes/kubelet.conf already exists'
    - '[ERROR DirAvailable--var-lib-etcd]: /var/lib/etcd is not empty'

- id: join-port-taken
  topic: startup
  pattern: '\[ERROR Port-\d{1,5}\]: Port \d{1,5} is in use'
  meaning: a kubelet or control plane already runs on the machine, from an earlier attempt or another distribution
  advice: See which program holds the port, and stop and disable it if it is a leftover, such as k3s or MicroK8s.
  command: ssh NODE sudo ss -ltnp
  detail: 'Port (\d+) is'
  source: https://github.com/kubernetes/kubernetes/blob/master/cmd/kubeadm/app/preflight/checks.go
  matches:
    - '[ERROR Port-10250]: Port 10250 is in use'

- id: no-ip-forwarding
  topic: startup
  pattern: '/proc/sys/net/ipv[46]/\S{0,20}forward\w{0,3} contents are not set to 1'
  meaning: IP forwarding is off on the node, so it cannot route for pods
  advice: >-
    Set net.ipv4.ip_forward to 1 in a file in /etc/sysctl.d, or net.ipv6.conf.default.forwarding for IPv6, and run
    sysctl --system.
  command: ssh NODE sysctl net.ipv4.ip_forward
  source: https://github.com/kubernetes/kubernetes/blob/master/cmd/kubeadm/app/preflight/checks.go
  matches:
    - '[ERROR FileContent--proc-sys-net-ipv4-ip_forward]: /proc/sys/net/ipv4/ip_forward contents are not set to 1'

- id: no-bridge-filter
  topic: startup
  pattern: bridge-nf-call-ip6?tables (?:does not exist|contents are not set to 1)
  meaning: br_netfilter is not loaded or is turned off, so traffic on the pods' bridge bypasses the Service rules
  advice: >-
    Run modprobe br_netfilter, name it in /etc/modules-load.d, and set net.bridge.bridge-nf-call-iptables to 1 in
    /etc/sysctl.d.
  command: ssh NODE sysctl net.bridge
  source: https://github.com/kubernetes/kubernetes/blob/master/cmd/kubeadm/app/preflight/checks.go
  matches:
    - '[ERROR FileContent--proc-sys-net-bridge-bridge-nf-call-iptables]: /proc/sys/net/bridge/bridge-nf-call-iptables does not exist'
    - /proc/sys/net/bridge/bridge-nf-call-iptables contents are not set to 1

- id: join-tool-missing
  topic: startup
  pattern: '\[ERROR FileExisting-[\w-]{1,30}\]: \S{1,30} not found in system path'
  meaning: a program that kubeadm requires is not installed on the node
  advice: Install the package that has it, such as conntrack, iptables or cri-tools, and run kubeadm again.
  command: ssh NODE which conntrack iptables crictl
  detail: '(\S+) not found in system path'
  source: https://github.com/kubernetes/kubernetes/blob/master/cmd/kubeadm/app/preflight/checks.go
  matches:
    - '[ERROR FileExisting-conntrack]: conntrack not found in system path'
  never_matches:
    - '[WARNING FileExisting-socat]: socat not found in system path'

- id: kubelet-version-skew
  topic: startup
  pattern:
    - the kubelet version is higher than the control plane version
    - is lower than kubeadm can support
  meaning: the installed kubelet is newer than the control plane, or too old for this kubeadm
  advice: Install the kubelet and kubeadm of the control plane's minor version, and hold those packages.
  command: ssh NODE kubelet --version
  source: https://github.com/kubernetes/kubernetes/blob/master/cmd/kubeadm/app/preflight/checks.go
  matches:
    - '[ERROR KubeletVersion]: the kubelet version is higher than the control plane version. This is not a supported version skew'
    - '[ERROR KubeletVersion]: Kubelet version "1.27.3" is lower than kubeadm can support. Please upgrade kubelet'

- id: two-runtimes
  topic: startup
  pattern: ound multiple CRI endpoints on the host
  meaning: the node runs more than one container runtime, and kubeadm will not choose
  advice: Give kubeadm --cri-socket or nodeRegistration.criSocket, or disable the runtime that you do not use.
  command: ssh NODE systemctl is-active containerd crio cri-docker
  source: https://github.com/kubernetes/kubernetes/blob/master/cmd/kubeadm/app/util/runtime/runtime.go
  matches:
    - found multiple CRI endpoints on the host. Please define which one do you wish to use by setting the 'criSocket' field

- id: join-certificates-expired
  topic: startup
  pattern: Secret "kubeadm-certs" was not found
  meaning: the control plane's uploaded certificates are gone, as kubeadm keeps them for only two hours
  advice: >-
    Run kubeadm init phase upload-certs --upload-certs on a control-plane node, and join with the new --certificate-key.
  command: kubectl -n kube-system get secret kubeadm-certs
  source: https://github.com/kubernetes/kubernetes/blob/master/cmd/kubeadm/app/phases/copycerts/copycerts.go
  matches:
    - 'error downloading certs: Secret "kubeadm-certs" was not found in the "kube-system" Namespace. This Secret might have expired.'

- id: node-password-rejected
  topic: startup
  pattern: Node password rejected
  meaning: >-
    the k3s or RKE2 server knows this node name with another password, as the node was reinstalled or two machines share
    the name
  advice: >-
    Give each machine its own name, or restore /etc/rancher/node/password. If the earlier machine is gone for good,
    remove its Node, which frees the name.
  command: kubectl -n kube-system get secrets
  source: https://github.com/k3s-io/k3s/issues/6054
  matches:
    - >-
      level=info msg="Waiting to retrieve agent configuration; server is not ready: Node password rejected, duplicate
      hostname or contents of '/etc/rancher/node/password' may not match server node-passwd entry"

- id: token-of-other-cluster
  topic: startup
  pattern: token CA hash does not match the Cluster CA certificate hash
  meaning: the node's k3s or RKE2 token was made for another cluster, or for this one before it was reinstalled
  advice: >-
    Give the node the token in the server's node-token file under /var/lib/rancher, and check the server's address.
  command: ssh NODE sudo journalctl -u k3s -u k3s-agent -u rke2-server -u rke2-agent -n 100 --no-pager
  source: https://github.com/k3s-io/k3s/blob/master/pkg/clientaccess/token.go
  matches:
    - 'level=error msg="token CA hash does not match the Cluster CA certificate hash: 1a2b != 3c4d"'

- id: rancher-server-unreachable
  topic: startup
  pattern: 'failed to get CA certs: '
  meaning: the k3s or RKE2 node cannot reach its server
  advice: >-
    Check the server's address in the node's configuration, and open TCP port 6443 to it, and 9345 for RKE2. An error
    about 127.0.0.1 is from the node's own proxy to that server.
  command: ssh NODE sudo journalctl -u k3s -u k3s-agent -u rke2-server -u rke2-agent -n 100 --no-pager
  source: https://github.com/k3s-io/k3s/blob/master/pkg/clientaccess/token.go
  passing: true
  matches:
    - 'level=error msg="failed to get CA certs: Get "https://127.0.0.1:6444/cacerts": read tcp 127.0.0.1:41234->127.0.0.1:6444: read: connection reset by peer"'

- id: server-token-differs
  topic: startup
  pattern: bootstrap data already found and encrypted with different token
  meaning: the k3s or RKE2 server has another token than the one with which its datastore was first written
  advice: >-
    Start it with the original token, which is in the file server/token under /var/lib/rancher on the first server or in
    its backup.
  command: ssh NODE sudo journalctl -u k3s -u k3s-agent -u rke2-server -u rke2-agent -n 100 --no-pager
  source: https://github.com/k3s-io/k3s/issues/3888
  matches:
    - 'level=fatal msg="starting kubernetes: preparing server: bootstrap data already found and encrypted with different token"'

- id: server-settings-differ
  topic: startup
  pattern: critical configuration value mismatch
  meaning: the joining k3s or RKE2 server differs from the others in a setting that all must share
  advice: >-
    Give it the same cluster-cidr, service-cidr, cluster-dns, network backend and disable options as the first server.
  command: ssh NODE sudo journalctl -u k3s -u k3s-agent -u rke2-server -u rke2-agent -n 100 --no-pager
  source: https://github.com/k3s-io/k3s/issues/4676
  matches:
    - 'level=fatal msg="starting kubernetes: preparing server: unable to join cluster due to critical configuration value mismatch"'

- id: server-files-newer
  topic: startup
  pattern: newer than datastore and could cause a cluster outage
  meaning: >-
    certificates or credentials on the k3s or RKE2 server's disk were changed, and no longer match those in its
    datastore
  advice: >-
    Move the files that the message names to a safe place and start the service, which writes them again from the
    datastore.
  command: ssh NODE sudo journalctl -u k3s -u k3s-agent -u rke2-server -u rke2-agent -n 100 --no-pager
  detail: '(/\S+) newer than'
  source: https://github.com/rancher/rke2/issues/4034
  matches:
    - level=fatal msg="/var/lib/rancher/rke2/server/cred/passwd newer than datastore and could cause a cluster outage."

- id: etcd-address-changed
  topic: startup
  pattern: this server is (?:a )?not a member of the etcd cluster
  meaning: the k3s or RKE2 server's address is not the one under which etcd knows it
  advice: Give the node its earlier address again, and pin it with node-ip. The message shows both addresses.
  command: ssh NODE ip -brief address
  source: https://github.com/k3s-io/k3s/issues/7558
  detail: '(?:^|: |msg=")(.{1,240}?)"?$'
  matches:
    - >-
      Failed to test data store connection: this server is a not a member of the etcd cluster. Found
      [m1-1a=https://192.0.2.4:2380], expect: m1-1a=https://192.0.2.9:2380

- id: etcd-name-taken
  topic: startup
  pattern: duplicate node name found, please use a unique name
  meaning: etcd still has a member with this server's name, as after a reinstall
  advice: >-
    Give the server a new node-name. If the earlier server is gone for good and the rest have a quorum, remove its Node
    first.
  command: kubectl get nodes -l node-role.kubernetes.io/etcd
  source: https://github.com/k3s-io/k3s/issues/4803
  matches:
    - 'level=fatal msg="ETCD join failed: duplicate node name found, please use a unique name for this node"'

- id: etcd-full
  topic: node
  pattern: 'mvcc: database space exceeded'
  meaning: etcd has reached its size limit and takes no writes, so nodes cannot report
  advice: >-
    Take a snapshot, compact etcd and defragment one member at a time, then disarm the NOSPACE alarm. Find what writes
    so much, or raise quota-backend-bytes.
  command: etcdctl endpoint status --cluster -w table
  source: https://github.com/etcd-io/etcd/blob/main/api/v3rpc/rpctypes/error.go
  matches:
    - '"Failed to update lease" err="etcdserver: mvcc: database space exceeded"'

- id: rke2-cis-sysctls
  topic: startup
  pattern: 'invalid kernel parameter value \S{1,80} - expected'
  meaning: RKE2 runs with a CIS profile, and the node's sysctls are not as that requires
  advice: Copy RKE2's rke2-cis-sysctl.conf into /etc/sysctl.d, and restart systemd-sysctl before RKE2.
  command: ssh NODE sysctl vm.overcommit_memory vm.panic_on_oom kernel.panic kernel.panic_on_oops
  detail: 'parameter value ([\w.]+)'
  source: https://github.com/rancher/rke2/blob/master/pkg/cli/cmds/profile_linux.go
  matches:
    - level=fatal msg="invalid kernel parameter value vm.overcommit_memory=0 - expected 1"

- id: rke2-no-etcd-user
  topic: startup
  pattern: 'missing required: (?:user: unknown user|group: unknown group) etcd'
  meaning: RKE2 runs with a CIS profile, and the server has no etcd user and group
  advice: Create a system user and a group named etcd, then start rke2-server.
  command: ssh NODE id etcd
  source: https://github.com/rancher/rke2/blob/master/pkg/cli/cmds/profile_linux.go
  matches:
    - 'level=fatal msg="missing required: user: unknown user etcd"'
    - 'missing required: group: unknown group etcd'

- id: microshift-version
  topic: startup
  pattern: 'executable \(\S{1,20}\) is (?:older than|too recent compared to) existing data'
  meaning: the installed MicroShift is older than its data, or too many minor versions ahead of it
  advice: >-
    Install the version that wrote the data, and upgrade from there in supported steps. After a rollback, restore the
    backup of that version.
  command: ssh NODE sudo cat /var/lib/microshift/version
  source: https://github.com/openshift/microshift/blob/main/pkg/admin/prerun/version.go
  matches:
    - 'checking version compatibility failed: executable (4.16.0) is older than existing data (4.17.1): migrating data to older version is not supported'
    - 'checking version compatibility failed: executable (4.19.0) is too recent compared to existing data (4.16.1)'

- id: microshift-restarts
  topic: node
  pattern:
    - 'Restarting MicroShift\. IP address has changed'
    - 'time drifted \S{1,20} seconds, restarting MicroShift'
  meaning: MicroShift restarts because the node's address or clock has changed under it
  advice: Give the node a fixed address or set node.nodeIP, and have chrony set the clock before MicroShift starts.
  command: ssh NODE sudo journalctl -u microshift -n 100 --no-pager
  source: https://github.com/openshift/microshift/blob/main/pkg/sysconfwatch/sysconfwatch_linux.go
  passing: true
  matches:
    - Restarting MicroShift. IP address has changed from "192.0.2.4" to "192.0.2.9"
    - realtime clock change detected, time drifted 3605 seconds, restarting MicroShift

- id: talos-no-node-ip
  topic: startup
  pattern: no suitable node IP found, please make sure
  meaning: >-
    none of the Talos node's addresses passes the kubelet's nodeIP filter and lies outside the pod and Service ranges
  advice: Correct machine.kubelet.nodeIP.validSubnets, or move the pod or Service range off the node's network.
  command: talosctl -n NODE get addresses
  source: https://github.com/siderolabs/talos/blob/main/internal/app/machined/pkg/controllers/k8s/nodeip.go
  passing: true
  matches:
    - '[talos] no suitable node IP found, please make sure .machine.kubelet.nodeIP filters and pod/service subnets are set up correctly'

- id: talos-ranges-overlap
  topic: node
  pattern: host and Kubernetes pod/service CIDR addresses overlap
  meaning: an address of the Talos node lies inside the cluster's pod or Service range
  advice: Move the node to another network, or choose podSubnets and serviceSubnets that nothing else uses.
  command: talosctl -n NODE get diagnostics
  source: https://github.com/siderolabs/talos/blob/main/internal/app/machined/pkg/controllers/runtime/internal/diagnostics/address_overlap.go
  matches:
    - '[talos] new diagnostic {"id": "address-overlap", "message": "host and Kubernetes pod/service CIDR addresses overlap"}'

- id: talos-no-time
  topic: startup
  pattern: time query error
  meaning: the Talos node cannot reach a time server, and it starts neither etcd nor the kubelet until its clock is set
  advice: Open UDP port 123, or name a server that the node can reach in machine.time.servers.
  command: talosctl -n NODE get timestatus
  detail: '"server": "([^"]+)"'
  source: https://github.com/siderolabs/talos/blob/main/internal/pkg/ntp/ntp.go
  passing: true
  matches:
    - '[talos] time query error {"component": "controller-runtime", "server": "192.0.2.1", "error": "read udp 192.0.2.11:4123->192.0.2.1:123: i/o timeout"}'

- id: talos-no-disk
  topic: startup
  pattern: no disks matched (?:the expression|selector for volume|for volume)
  meaning: no disk of the Talos node fits the selector of its install disk or volume, or has room for it
  advice: Compare the diskSelector and minSize in the machine configuration with the disks that the node has.
  command: talosctl -n NODE get disks
  source: https://github.com/siderolabs/talos/blob/main/internal/app/machined/pkg/controllers/block/internal/volumes/locate.go
  matches:
    - '[talos] task install (1/1): failed: no disks matched the expression: disk.transport == "nvme"'
    - '[talos] volume status {"volume": "u-data", "phase": "waiting -> failed", "error": "no disks matched selector for volume"}'
    - 'no disks matched for volume (1 matched selector): 1 have not enough space, 0 have wrong format, 0 have other issues'

- id: talos-no-module
  topic: node
  pattern: 'KernelModuleSpecController.{0,200}error loading module'
  meaning: the machine configuration names a kernel module that the Talos image probably lacks
  advice: >-
    Add the system extension that has the module to the node's image and upgrade to it, or take the module out of
    machine.kernel.modules.
  command: talosctl -n NODE get extensions
  detail: 'module "(\S+)"'
  source: https://github.com/siderolabs/talos/blob/main/internal/app/machined/pkg/controllers/runtime/kernel_module_spec.go
  matches:
    - '[talos] controller failed {"controller": "runtime.KernelModuleSpecController", "error": "error loading module \"nvidia\": module not found"}'
