---
# What the kubelet and the runtime say when they cannot start, and when their node is in trouble.
# Patterns and log lines stay on one line each, so that grep finds them.
# yamllint disable rule:line-length
- id: swap
  topic: startup
  pattern: '[Rr]unning with swap on is not supported'
  meaning: swap is on, and failSwapOn forbids that
  advice: Run swapoff -a and remove the swap from /etc/fstab or zram, or set failSwapOn to false.
  command: ssh NODE cat /proc/swaps
  matches:
    - '"command failed" err="failed to run Kubelet: running with swap on is not supported, please disable swap"'

- id: memory-manager-state
  topic: startup
  pattern:
    - the expected machine state is different from the real one
    - delete the memory manager checkpoint file
  meaning: the memory or hugepages of its NUMA nodes differ from the memory manager's state file
  advice: Drain the node, remove /var/lib/kubelet/memory_manager_state, and start the kubelet.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  matches:
    - 'start memory manager error: [memorymanager] the expected machine state is different from the real one'
    - 'could not restore state from checkpoint: checkpoint is corrupted, please drain this node and delete the memory manager checkpoint file "/var/lib/kubelet/memory_manager_state" before restarting Kubelet'

- id: cpu-manager-state
  topic: startup
  pattern:
    - delete the CPU manager checkpoint file
    - start cpu manager error
    - current set of available CPUs .{0,200}match
  meaning: its CPUs or its CPU policy differ from the CPU manager's state file
  advice: Drain the node, remove /var/lib/kubelet/cpu_manager_state, and start the kubelet.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  matches:
    - 'start cpu manager error: could not restore state from checkpoint: configured policy "static" differs'
    - checkpoint is corrupted, please drain this node and delete the CPU manager checkpoint file "/var/lib/kubelet/cpu_manager_state" before restarting Kubelet
    - 'Static policy invalid state: current set of available CPUs "0-7" doesn''t match with CPUs in state "0-3"'

- id: reserved-memory
  topic: startup
  pattern:
    - is not equal to the value .{0,40} determined by Node Allocatable
    - you should specify the system reserved mem
  meaning: reservedMemory does not add up to what the kubelet reserves
  advice: Make reservedMemory equal kubeReserved plus systemReserved plus the hard eviction threshold.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  matches:
    - the total amount "1Gi" of type "memory" is not equal to the value "1124Mi" determined by Node Allocatable feature
    - '[memorymanager] you should specify the system reserved memory'

- id: reservation-too-large
  topic: startup
  pattern: invalid Node Allocatable configuration
  meaning: more is reserved than the node has
  advice: Lower kubeReserved, systemReserved or the hugepages, so that they fit the node.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  matches:
    - Failed to start ContainerManager invalid Node Allocatable configuration. Resource "memory" has a reservation of

- id: cgroup-driver
  topic: startup
  pattern:
    - 'cgroup driver: \S{1,20} is different from'
    - expected cgroupsPath to be of format
    - 'cri-o configured with \w{1,20} cgroup manager, but'
  meaning: the kubelet and the runtime use different cgroup drivers
  advice: 'Set both to systemd: cgroupDriver for the kubelet, and SystemdCgroup or cgroup_manager for the runtime.'
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  matches:
    - 'misconfiguration: kubelet cgroup driver: "systemd" is different from docker cgroup driver: "cgroupfs"'
    - 'runc create failed: expected cgroupsPath to be of format "slice:prefix:name" for systemd cgroups, got "/kubepods/burstable/pod1" instead'
    - 'cri-o configured with systemd cgroup manager, but did not receive slice as parent: /kubepods/besteffort/pod1'

- id: cgroups
  topic: startup
  pattern:
    - configured to not run on a host using cgroup v1
    - '[Ff]ollowing Cgroup subsystem not mounted'
    - '[Ff]ailed to find (?:memory|cpuset) cgroup'
    - 'mountpoint for \w{1,20} not found'
    - missing required cgroups
    - 'cgroup \S{1,80} has some missing (?:controllers|paths)'
    - Failed to find subsystem mount
  meaning: the node's cgroups are not as the kubelet needs them
  advice: Boot with cgroup v2, and with the controller that the error names turned on.
  command: ssh NODE cat /proc/cmdline /sys/fs/cgroup/cgroup.controllers
  detail: '(?:^|: |msg=")(.{1,240}?)"?$'
  matches:
    - 'Failed to start ContainerManager failed to initialize top level QOS containers: Failed to find subsystem mount for subsystem: hugetlb'
    - level=fatal msg="failed to find memory cgroup (v2)"
    - level=fatal msg="failed to find cpuset cgroup (v2)"
    - 'Failed to start ContainerManager: cgroup [kubepods] has some missing controllers: cpuset'
    - 'Failed to start ContainerManager: cgroup [kubepods] has some missing paths: /sys/fs/cgroup/cpu/kubepods'
    - kubelet is configured to not run on a host using cgroup v1. cgroup v1 support is unsupported and will be removed in a future release
    - 'Failed to start ContainerManager system validation failed - Following Cgroup subsystem not mounted: [memory]'
    - 'failed to run Kubelet: mountpoint for cpu not found'
    - '[ERROR SystemVerification]: missing required cgroups: memory'

- id: cri-version
  topic: startup
  pattern:
    - 'unknown service runtime\.v1\w{0,8}\.(?:Runtime|Image)Service'
    - CRI v1 runtime API is not implemented
  meaning: the runtime does not serve the CRI version that the kubelet needs
  advice: Take cri out of containerd's disabled_plugins, read why that plugin did not load, or upgrade the runtime.
  command: ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager
  matches:
    - 'validate service connection: rpc error: code = Unimplemented desc = unknown service runtime.v1.RuntimeService'
    - 'validate CRI v1 image API for endpoint: rpc error: code = Unimplemented desc = unknown service runtime.v1.ImageService'
    - 'failed to run Kubelet: validate service connection: CRI v1 runtime API is not implemented for endpoint "unix:///run/containerd/containerd.sock"'

- id: kernel-tunables
  topic: startup
  pattern: '[Ii]nvalid kernel flag: '
  meaning: protectKernelDefaults is on, and a sysctl is not as the kubelet needs it
  advice: Set the sysctl that the error names to the expected value.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  detail: '(?:^|: |msg=")(.{1,240}?)"?$'
  matches:
    - 'Failed to start ContainerManager invalid kernel flag: vm/overcommit_memory, expected value: 1, actual value: 0'

- id: inotify
  topic: startup
  pattern:
    - inotify_(?:init|add_watch).{0,400}(?:too many open files|no space left)
    - '(?:fsnotify|inotify) watcher: too many open files'
  meaning: the node has run out of inotify instances or watches
  advice: Raise fs.inotify.max_user_instances and fs.inotify.max_user_watches.
  command: ssh NODE sysctl fs.inotify
  matches:
    - '"Failed to start cAdvisor" err="inotify_init: too many open files"'
    - 'Failed to start cAdvisor: inotify_add_watch /sys/fs/cgroup/system.slice: no space left on device'
    - 'failed to create fsnotify watcher: too many open files'
    - 'failed to create inotify watcher: too many open files'

- id: port-in-use
  topic: startup
  pattern: 'listen tcp \S{0,60}:102(?:48|50|55): bind: address already in use'
  meaning: another process holds the kubelet's port
  advice: Stop that process. It is often the kubelet of a second distribution.
  command: ssh NODE sudo ss -ltnp
  detail: ':(\d+): bind'
  of_the_kubelet: true
  matches:
    - '"Failed to listen and serve" err="listen tcp 0.0.0.0:10250: bind: address already in use"'
    - 'Failed to start healthz server: listen tcp 127.0.0.1:10248: bind: address already in use'
    - 'Failed to listen and serve: listen tcp 0.0.0.0:10255: bind: address already in use'

- id: certificate-missing
  topic: startup
  pattern: 'unable to read client-cert \S{1,200} .{0,400}no such file'
  meaning: its client certificate is missing
  advice:
    default: Give it a bootstrap kubeconfig, with which it asks for a new certificate, or join the node again.
    kubeadm: &kubeadm-certificate >-
      On a control-plane node, run `kubeadm kubeconfig user --org system:nodes --client-name system:node:NODE`. Save
      its output on NODE as /etc/kubernetes/bootstrap-kubelet.conf, and restart the kubelet, which then gets a new
      certificate. Delete that file afterwards.
    openshift: &openshift-certificate >-
      Restart the kubelet. It asks for a new certificate with /etc/kubernetes/kubeconfig, and fix_health approves that
      request. If it makes none, check that file and the node's route to the API server.
    k3s: &rancher-certificate >-
      Restart the node's k3s or RKE2 service, which gets new certificates from the server as it starts.
    rke2: *rancher-certificate
    karpenter: &cloud-certificate >-
      Replace the node: drain it and delete its instance, and its node group makes a new one.
    eks: *cloud-certificate
    aks: *cloud-certificate
    gke: *cloud-certificate
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  detail: '(?:client-cert|open) (/\S+\.(?:pem|crt))'
  of_the_kubelet: true
  matches:
    - 'unable to read existing bootstrap client config from /etc/kubernetes/kubelet.conf: invalid configuration: [unable to read client-cert /var/lib/kubelet/pki/kubelet-client-current.pem for default-auth due to open /var/lib/kubelet/pki/kubelet-client-current.pem: no such file or directory]'

- id: no-credentials
  topic: startup
  pattern:
    - unable to load (?:bootstrap kubeconfig|client CA file)
    - 'invalid kubeconfig: '
  meaning: the kubelet has no usable credentials
  advice: >-
    If its client certificate has expired, issue a new kubeconfig or join the node again. Otherwise restore the file
    that the error names.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  of_the_kubelet: true
  matches:
    - 'failed to run Kubelet: unable to load bootstrap kubeconfig: stat /etc/kubernetes/bootstrap-kubelet.conf: no such file'
    - 'failed to construct kubelet dependencies: unable to load client CA file /etc/kubernetes/pki/ca.crt: no such file or directory'
    - 'failed to run Kubelet: invalid kubeconfig: stat /etc/kubernetes/kubelet.conf: no such file or directory'

- id: no-program
  topic: startup
  pattern: '(?:kubelet|containerd|crio)\.service: (?:Failed at step EXEC|Main process exited, \S+ status=203/)'
  meaning: the program that its unit starts is missing, or cannot be run
  advice: Install its package again, in the version that the node had, or correct the unit's ExecStart.
  command: ssh NODE systemctl cat kubelet crio containerd
  detail: 'spawning (\S+):'
  matches:
    - 'kubelet.service: Failed at step EXEC spawning /usr/bin/kubelet: No such file or directory'
    - 'kubelet.service: Main process exited, code=exited, status=203/EXEC'
    - 'containerd.service: Main process exited, code=exited, status=203/EXEC'
    - 'crio.service: Main process exited, code=exited, status=203/EXEC'
    - 'containerd.service: Failed at step EXEC spawning /usr/bin/containerd: No such file or directory'

- id: node-address
  topic: startup
  pattern:
    - failed to validate nodeIP
    - not found in the host's network interfaces
    - can't get ip address of node
  meaning: the address that the kubelet is told to use is not on the node
  advice: Restore the node's address, or correct the kubelet's --node-ip.
  command: ssh NODE ip -brief address
  of_the_kubelet: true
  matches:
    - 'failed to validate nodeIP: node IP: "192.0.2.9" not found in the host''s network interfaces'
    - 'Failed to set some node status fields: can''t get ip address of node w1. error: no default routes found'

- id: root-filesystem
  topic: startup
  pattern: Failed to start ContainerManager.{0,20}failed to get rootfs info
  meaning: the kubelet cannot tell which filesystem holds its directory
  advice: Put /var/lib/kubelet on a filesystem that the kubelet knows, such as XFS or ext4.
  command: ssh NODE findmnt -T /var/lib/kubelet
  matches:
    - '"Failed to start ContainerManager" err="failed to get rootfs info: failed to get device for dir"'

- id: no-config-file
  topic: startup
  pattern: failed to read kubelet config file.{0,300}no such file
  meaning: the kubelet's config file is missing
  advice: Restore the file. On a new kubeadm node, kubeadm init or kubeadm join writes it.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  of_the_kubelet: true
  matches:
    - 'failed to read kubelet config file "/var/lib/kubelet/config.yaml", error: open /var/lib/kubelet/config.yaml: no such file'

- id: bad-setting
  topic: startup
  pattern:
    - failed to (?:validate|load|parse|merge) [Kk]ubelet (?:config|flag)
    - 'invalid (?:kubelet )?configuration: '
    - unrecognized feature gate
    - failed to set feature gates
    - 'unknown ''kubernetes\.io'' or ''k8s\.io'' labels'
    - '(?:kubelet|hyperkube)\S{0,12} .{0,200}unknown flag: --'
  meaning: the kubelet rejects one of its settings
  advice:
    default: Correct the setting that the error names, in the kubelet's config file or flags.
    openshift: Correct the setting that the error names, in the kubelet's config file and in its KubeletConfig.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  detail: 'field (?:\w+\.)+(\w+) of type|unknown flag: (--[\w-]+)|unrecognized feature gate: (\w+)|invalid configuration: (\w+) \(--'
  of_the_kubelet: true
  matches:
    - '"command failed" err="failed to validate kubelet configuration, error: invalid configuration: maxPods -1"'
    - 'failed to load kubelet config file, path: /var/lib/kubelet/config.yaml, error: failed to decode: yaml: line 9: did not find expected key'
    - 'failed to parse kubelet flag: unknown flag: --network-plugin'
    - 'failed to merge kubelet configs: failed to walk through kubelet dropin directory "/etc/kubernetes/kubelet.conf.d"'
    - 'kubelet[812]: Error: unknown flag: --container-runtime'
    - 'hyperkube[812]: Error: unknown flag: --container-runtime'
    - 'failed to set feature gates from initial flags-based config: unrecognized feature gate: CSIMigration'
    - 'unknown ''kubernetes.io'' or ''k8s.io'' labels specified with --node-labels: [node-role.kubernetes.io/worker]'

- id: runtime-storage
  topic: startup
  pattern:
    - layer not known
    - 'failed to recover state: '
    - 'readlink \S{1,200}overlay\S{0,200}: invalid argument'
  meaning: the runtime's storage is damaged, as after a power cut
  advice: >-
    Drain the node, stop the kubelet and the runtime, and clear the runtime's storage (crio wipe -f). Every image must
    then be pulled again.
  command: ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager
  matches:
    - 'level=fatal msg="readlink /var/lib/containers/storage/overlay/l/ABC: invalid argument"'
    - 'error reading container (probably exited) json message: layer not known'
    - 'level=fatal msg="Failed to run CRI service" error="failed to recover state: failed to reserve sandbox name"'

- id: runtime-setting
  topic: startup
  pattern:
    - failed to load TOML
    - '[Vv]alidating (?:runtime|root|network|api) config: '
    - 'invalid plugin config: '
  meaning: the runtime rejects its configuration
  advice: Correct the file that the error names, then start the runtime.
  command: ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager
  detail: '(?:TOML|config): (.{1,300}?)"?$'
  matches:
    - 'containerd: failed to load TOML: /etc/containerd/config.toml: (12, 3): unexpected token'
    - 'level=fatal msg="validating runtime config: invalid value"'
    - 'level=fatal msg="validating root config: invalid value"'
    - 'level=fatal msg="validating network config: invalid value"'
    - 'level=fatal msg="validating api config: invalid value"'
    - 'failed to load plugin io.containerd.grpc.v1.cri: invalid plugin config: `mirrors` cannot be set when `config_path` is provided'

- id: kubelet-exits
  topic: startup
  pattern:
    - failed to run Kubelet
    - Failed to start (?:ContainerManager|cAdvisor)
    - 'kubelet\.service: (?:Main process exited, code=exited, status=[1-9]|Failed with result ''exit-code'')'
  meaning: the kubelet exits as it starts
  advice: Its last error says what it rejects or lacks. Correct that on the node; starting it again will not help.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  vague: true
  leads_to: node
  matches:
    - 'kubelet.service: Main process exited, code=exited, status=1/FAILURE'
    - Failed to start ContainerManager
    - Failed to start cAdvisor
    - 'kubelet.service: Failed with result ''exit-code''.'
    - 'failed to run Kubelet: unknown error'

- id: certificate-expired
  topic: node
  pattern:
    - 'bootstrap client certificate (?:in \S+ )?is expired'
    - '[Cc]urrent (?:client )?certificate is expired'
  meaning: the kubelet's client certificate has expired
  advice:
    default: Approve the node's pending certificate request. If it makes none, give it a new bootstrap kubeconfig.
    kubeadm: *kubeadm-certificate
    openshift: *openshift-certificate
    k3s: *rancher-certificate
    rke2: *rancher-certificate
    karpenter: *cloud-certificate
    eks: *cloud-certificate
    aks: *cloud-certificate
    gke: *cloud-certificate
  command: kubectl get csr
  matches:
    - 'part of the existing bootstrap client certificate in /etc/kubernetes/kubelet.conf is expired: 2025-01-02'
    - 'kubernetes.io/kube-apiserver-client-kubelet: Current certificate is expired'

- id: no-serving-certificate
  topic: node
  pattern:
    - no serving certificate available for the kubelet
    - ':10250\S{0,300} remote error: tls: internal error'
  meaning: the kubelet has no serving certificate, so logs, exec and debug pods fail
  advice: Approve the node's pending kubelet-serving request.
  command: kubectl get csr
  passing: true
  matches:
    - 'Error from server: Get "https://192.0.2.4:10250/containerLogs/shop/web/main": remote error: tls: internal error'
    - 'http: TLS handshake error from 10.0.0.1:5312: no serving certificate available for the kubelet'

- id: certificate-or-clock
  topic: node
  pattern: certificate has expired or is not yet valid
  meaning: a certificate has expired, or the node's clock is wrong
  advice: Compare the node's clock with the times in the message. Fix the clock, or else renew the certificate.
  command: ssh NODE timedatectl
  of_the_kubelet: true
  matches:
    - 'x509: certificate has expired or is not yet valid: current time 2020-01-01T00:00:00Z is before'

- id: two-hugepage-sizes
  topic: node
  pattern: may not have pre-allocated hugepages for multiple page sizes
  meaning: >-
    the API server rejects the node's status, because its Node would have hugepages of two sizes, which Kubernetes
    before 1.19 forbids. Usually one is a stale size, such as hugepages-2Mi, from an earlier boot
  advice: >-
    Remove the stale size from the Node's capacity with node_resources, and restart the kubelet. Check that the boot
    line has hugepagesz before hugepages. fix_hugepages does both.
  command: kubectl get node NODE -o jsonpath={.status.capacity}
  matches:
    - 'status.capacity.hugepages-2Mi: Invalid value: may not have pre-allocated hugepages for multiple page sizes'

- id: name-changed
  topic: node
  pattern:
    - is not allowed to modify node
    - can only access (?:node lease|CSINode) with the same name
  meaning: the node's host name is not the one in its certificate
  advice: Restore the host name, and restart the kubelet. Do not approve a request for the new name.
  command: ssh NODE hostnamectl
  detail: '(?:modify node|\.k8s\.io) "([^"]+)"'
  matches:
    - 'nodes "localhost" is forbidden: node "w1" is not allowed to modify node "localhost"'
    - 'leases.coordination.k8s.io "w2" is forbidden: can only access node lease with the same name as the requesting node'
    - 'csinodes.storage.k8s.io "w2" is forbidden: can only access CSINode with the same name as the requesting node'

- id: unauthorized
  topic: node
  pattern: '(?:register node|node status|node lease|ensure lease|getting node|\*v1\.Node).{0,400}(?:Unauthorized|User "system:anonymous"|asked for the client to provide credentials)'
  meaning: the API server does not accept the kubelet's credentials
  advice: Look for a pending certificate request. On a cloud, check that the node's role may join the cluster.
  command: kubectl get csr
  passing: true
  of_the_kubelet: true
  matches:
    - '"Unable to register node with API server" err="Unauthorized"'
    - 'Error updating node status, will retry: Unauthorized'
    - 'Failed to update node lease: Unauthorized'
    - 'Failed to ensure lease exists, will retry: Unauthorized'
    - 'error getting node "w1": Unauthorized'
    - 'failed to list *v1.Node: Unauthorized'
    - 'Unable to register node with API server: nodes is forbidden: User "system:anonymous" cannot create resource "nodes"'
    - 'failed to list *v1.Node: the server has asked for the client to provide credentials'

- id: unknown-authority
  topic: node
  pattern: '(?:register node|node status|ensure lease|getting node|\*v1\.Node).{0,500}x509: certificate (?:signed|is)'
  meaning: the kubelet does not trust the API server's certificate
  advice: Give the kubelet's kubeconfig the cluster's current CA, and an address that the certificate names.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  of_the_kubelet: true
  matches:
    - '"Unable to register node with API server" err="tls: failed to verify certificate: x509: certificate signed by unknown authority"'
    - 'Error updating node status, will retry: tls: failed to verify certificate: x509: certificate signed by unknown authority'
    - 'Failed to ensure lease exists, will retry: tls: failed to verify certificate: x509: certificate signed by unknown authority'
    - 'error getting node "w1": tls: failed to verify certificate: x509: certificate signed by unknown authority'
    - 'failed to list *v1.Node: tls: failed to verify certificate: x509: certificate signed by unknown authority'
    - 'Unable to register node with API server: x509: certificate is valid for 10.96.0.1, not 10.0.0.9'

- id: api-name-unknown
  topic: node
  pattern: '(?:register node|node status|ensure (?:node )?lease|update (?:node )?lease|getting node).{0,500}dial tcp: lookup '
  meaning: the kubelet cannot resolve the API server's name in DNS
  advice: Check the node's DNS servers and that name's record, or correct the server in the kubelet's kubeconfig.
  command: ssh NODE cat /etc/resolv.conf
  detail: 'lookup ([\w.-]+)'
  passing: true
  of_the_kubelet: true
  matches:
    - '"Unable to register node with API server" err="Post "https://api.cluster.test:6443/api/v1/nodes": dial tcp: lookup api.cluster.test on 192.0.2.1:53: no such host"'
    - 'Error updating node status, will retry: dial tcp: lookup api.example.com on 10.0.0.2:53: no such host'
    - 'Failed to ensure lease exists, will retry: dial tcp: lookup api.example.com on 10.0.0.2:53: no such host'
    - 'Failed to update lease: dial tcp: lookup api.example.com on 10.0.0.2:53: no such host'
    - 'error getting node "w1": dial tcp: lookup api.example.com on 10.0.0.2:53: no such host'

- id: api-unreachable
  topic: node
  pattern: '(?:register node|node status|ensure (?:node )?lease|update (?:node )?lease|getting node).{0,500}(?:connection refused|no route to host|i/o timeout|no such host|network is unreachable|Client\.Timeout|use of closed network connection|deadline exceeded)'
  meaning: the kubelet cannot reach the API server
  advice: Check DNS, the route and the load balancer from the node to the API server, and then that server itself.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  passing: true
  of_the_kubelet: true
  matches:
    - '"Error updating node status, will retry" err="dial tcp 192.0.2.2:6443: connect: no route to host"'
    - 'Unable to register node with API server: dial tcp 10.0.0.1:6443: connect: connection refused'
    - 'Failed to ensure lease exists, will retry: dial tcp 10.0.0.1:6443: connect: connection refused'
    - 'Failed to update lease: dial tcp 10.0.0.1:6443: connect: connection refused'
    - 'error getting node "w1": dial tcp 10.0.0.1:6443: connect: connection refused'
    - 'Error updating node status, will retry: dial tcp 10.0.0.1:6443: i/o timeout'
    - 'Error updating node status, will retry: proxyconnect tcp: no such host'
    - 'Error updating node status, will retry: dial tcp 10.0.0.1:6443: connect: network is unreachable'
    - 'Error updating node status, will retry: net/http: request canceled (Client.Timeout exceeded while awaiting headers)'
    - 'Error updating node status, will retry: write tcp 10.0.0.5:4112->10.0.0.1:6443: use of closed network connection'
    - 'Error updating node status, will retry: context deadline exceeded'

- id: runtime-down
  topic: node
  pattern:
    - container runtime is down
    - '[Cc]ontainer runtime not ready'
    - Container runtime sanity check failed
    - validate CRI v1 runtime API.{0,400}(?:Unavailable|DeadlineExceeded)
    - Cannot connect to the Docker daemon
    - '(?<!/info": )dial unix \S{0,100}(?:crio|containerd|dockershim|cri-dockerd)\.sock: connect: '
  meaning: the container runtime is down
  advice: Read the log of CRI-O or containerd, and check its disk, before you restart it.
  command: ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager
  leads_to: node
  matches:
    - '[container runtime is down, PLEG is not healthy: pleg was last seen active 3m2s ago; threshold is 3m0s]'
    - 'validate CRI v1 runtime API for endpoint "unix:///run/cri.sock": rpc error: code = Unavailable desc = connection error'
    - 'validate CRI v1 runtime API for endpoint "unix:///run/cri.sock": rpc error: code = DeadlineExceeded desc = connection error'
    - 'transport: Error while dialing: dial unix /var/run/crio/crio.sock: connect: no such file or directory'
    - 'transport: Error while dialing: dial unix /var/run/containerd/containerd.sock: connect: no such file or directory'
    - 'transport: Error while dialing: dial unix /var/run/dockershim.sock: connect: no such file or directory'
    - 'transport: Error while dialing: dial unix /var/run/cri-dockerd.sock: connect: no such file or directory'
    - 'Container runtime not ready: RuntimeReady=false'
    - 'Container runtime sanity check failed: RuntimeReady=false'
    - Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?

- id: pleg
  topic: node
  pattern: 'PLEG is not healthy: pleg was last seen active'
  meaning: PLEG is not healthy, because the container runtime does not finish listing its containers
  advice: Look for a hung runtime, a dead mount or too high a load. Restarting the kubelet only resets the clock.
  command: ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager
  leads_to: node
  matches:
    - 'PLEG is not healthy: pleg was last seen active 9m1s ago; threshold is 3m0s'

- id: bad-network-config
  topic: node
  pattern:
    - failed to load CNI config (?:list )?file /
    - Error loading CNI config (?:list )?file /
  meaning: its CNI configuration is not valid
  advice: Correct that file, or remove it and restart the network DaemonSet pod that writes it.
  command: ssh NODE sudo grep -r . /etc/cni/net.d
  detail: 'file (/[^\s:]+)'
  passing: true
  matches:
    - 'cni config load failed: failed to load CNI config list file /etc/cni/net.d/10-bridge.conflist: error parsing configuration list: invalid character ''}'''
    - 'Error loading CNI config list file /etc/cni/net.d/10-bridge.conflist: error parsing configuration list'

- id: no-network
  topic: node
  pattern:
    - runtime network not ready
    - NetworkPluginNotReady
    - cni (?:plugin not initialized|config uninitialized)
    - No CNI configuration file in
    - '[Nn]o networks? (?:config )?found in /'
  meaning: the network plugin has written no CNI configuration
  advice: Fix the node's network DaemonSet pod, or install a network plugin. Do not write a CNI file by hand.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  passing: true
  leads_to: network
  matches:
    - 'NetworkReady=false reason:NetworkPluginNotReady message:docker: network plugin is not ready: Kubenet does not have netConfig'
    - 'Network plugin returns error: cni plugin not initialized'
    - 'Network plugin returns error: cni config uninitialized'
    - 'container runtime network not ready: NetworkReady=false'
    - No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?
    - 'Unable to update cni config: no networks found in /etc/cni/net.d'

- id: bad-manifest
  topic: node
  pattern:
    - Could not process manifest file
    - Can't process (?:manifest|config) file
  meaning: a static pod does not run, as the kubelet rejects its manifest
  advice: Correct that file. If it is a backup or an editor's copy, move it out of the folder.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  detail: '(?:err=|file )"(/[^\s:"]+)'
  matches:
    - '"Could not process manifest file" err="/etc/kubernetes/manifests/balancer.yaml: couldn''t parse as pod(yaml: line 6: did not find expected key), please check config file"'
    - 'Can''t process manifest file "/etc/kubernetes/manifests/etcd.yaml": couldn''t parse as pod'
    - 'Can''t process config file "/etc/kubernetes/manifests/etcd.yaml": couldn''t parse as pod'

- id: csi-node
  topic: node
  pattern:
    - CSINode(?:Info)? is not yet initialized
    - Failed to initialize CSINode
  meaning: the kubelet cannot write its CSINode
  advice: Check its credentials and its connection to the API server, and that it is not newer than that server.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  passing: true
  matches:
    - 'KubeletNotReady: CSINode is not yet initialized'
    - 'Failed to initialize CSINode: error updating CSINode annotation: timed out waiting for the condition'

- id: no-route
  topic: node
  pattern:
    - NoRouteCreated
    - Node created without a route
    - Could not create route
  meaning: the cloud has no route for the node's pods
  advice: Read the cloud controller manager's log. The route table may be full, or its account may lack a permission.
  command: kubectl describe node NODE
  passing: true
  leads_to: network
  matches:
    - 'NoRouteCreated: RouteController failed to create a route'
    - Node created without a route
    - 'Could not create route 1f2e 10.244.3.0/24 for node w1 after 2s: quota exceeded'

- id: no-pod-range
  topic: node
  pattern:
    - CIDRNotAvailable
    - no remaining CIDRs left to allocate
    - pod cidr not assigned
  meaning: the node has been given no podCIDR
  advice: >-
    If no node has one, give the controller manager a pod network, as kubeadm's --pod-network-cidr does. Otherwise the
    range has no block left: widen it, or remove Nodes that are gone.
  command: kubectl describe node NODE
  matches:
    - 'Node w1 status is now: CIDRNotAvailable'
    - 'failed to allocate cidr from cluster cidr at idx:0: CIDR allocation failed; there are no remaining CIDRs left to allocate in the accepted range'
    - 'Error registering network: failed to acquire lease: node "w1" pod cidr not assigned'

- id: image-collection
  topic: node
  pattern:
    - '[Ff]ailed to garbage collect required amount of images'
    - FreeDiskSpaceFailed
    - Insufficient free disk space on
    - 'wanted to free \d{1,20} bytes, but freed'
  meaning: removing unused images does not free enough disk, so something else fills it
  advice: Find what fills the disk. Do not prune images that cannot be pulled again.
  command: ssh NODE df -h --output=target,pcent,ipcent /var/lib/kubelet /var
  matches:
    - Failed to garbage collect required amount of images. Attempted to free 4294967296 bytes, but only found 0 bytes
    - Warning FreeDiskSpaceFailed node/w1
    - Insufficient free disk space on the node's image filesystem (91% of 20 GiB used)
    - wanted to free 1932735283 bytes, but freed 0 bytes space with errors in image deletion

- id: container-collection
  topic: node
  pattern:
    - ContainerGCFailed
    - Container garbage collection failed
  meaning: the runtime does not answer when the kubelet removes old containers
  advice: Look for a hung runtime, a slow disk, or a very large number of dead containers.
  command: ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager
  passing: true
  matches:
    - 'ContainerGCFailed: rpc error: code = DeadlineExceeded desc = context deadline exceeded'
    - 'Container garbage collection failed: rpc error: code = Unknown desc = busy'

- id: allocatable-not-enforced
  topic: node
  pattern:
    - Failed to update Node Allocatable Limits
    - Failed to enforce (?:System|Kube) Reserved Cgroup Limits
  meaning: the kubelet cannot set the cgroup limits that keep pods from starving the node
  advice: Check that the reserved cgroups exist, and that they use less than their limits.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  passing: true
  matches:
    - 'Failed to update Node Allocatable Limits ["kubepods"]: failed to set supported cgroup subsystems'
    - 'Failed to enforce System Reserved Cgroup Limits on "/system.slice": device or resource busy'
    - 'Failed to enforce Kube Reserved Cgroup Limits on "/system.slice": device or resource busy'

- id: removal-failed
  topic: node
  pattern:
    - ScaleDownFailed
    - failed to (?:delete|drain) (?:empty|the) node
  meaning: the autoscaler fails to remove the node
  advice: Free the pod that does not leave, or restore the autoscaler's access to the cloud. The error says which.
  command: kubectl describe node NODE
  detail: '(?:^|: |msg=")(.{1,240}?)"?$'
  matches:
    - 'ScaleDownFailed: failed to drain the node, aborting ScaleDown'
    - 'failed to delete empty node: failed to delete nodes from group'
    - 'failed to delete the node: failed to delete nodes from group'

- id: read-only
  topic: node
  pattern: '(?:mkdir|open|write) /var/(?:lib/(?:kubelet|containerd|containers|docker)|log/pods)/[^\s~]{1,400}: read-only file system'
  meaning: a filesystem of the kubelet or the runtime has become read-only, as after disk errors
  advice: Cordon and drain the node, then check the disk and repair the filesystem.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  matches:
    - 'mkdir /var/log/pods/shop_web_1234: read-only file system'
    - 'open /var/lib/kubelet/tmp/x: read-only file system'
    - 'write /var/lib/containerd/tmp/x: read-only file system'
    - 'open /var/lib/containers/tmp/x: read-only file system'
    - 'write /var/lib/docker/tmp/x: read-only file system'

- id: no-inodes
  topic: node
  pattern:
    - 'low on resource: \[?(?:nodefs|imagefs)?[Ii]nodes'
    - '[Aa]ttempting to reclaim.{0,20}inodes'
  meaning: the node is out of inodes (DiskPressure), and evicts pods
  advice: Find the folder with very many small files, and remove them. Freeing bytes does not help.
  command: ssh NODE sudo du --inodes --one-file-system --threshold=10000 /var
  matches:
    - 'EvictionThresholdMet: Attempting to reclaim inodes'
    - 'The node was low on resource: [nodefsInodes].'
    - 'The node was low on resource: [imagefsInodes].'

- id: disk-pressure
  topic: node
  pattern:
    - kubelet has disk pressure
    - NodeHasDiskPressure
    - 'low on resource: \[?(?:ephemeral-storage|nodefs|imagefs)'
    - 'node (?:had|was low on) (?:condition|resource): \[[\w ]{0,40}DiskPressure'
    - '[Aa]ttempting to reclaim.{0,20}ephemeral-storage'
  meaning: the node is short of ephemeral-storage (DiskPressure), and evicts pods
  advice: >-
    Find what fills the disk, and remove it or grow the disk. Give the pods that write most an ephemeral-storage limit.
  command: ssh NODE df -h --output=target,pcent,ipcent /var/lib/kubelet /var
  matches:
    - 'The node had condition: [DiskPressure].'
    - 'The node was low on resource: ephemeral-storage.'
    - 'The node was low on resource: nodefs.'
    - 'The node was low on resource: imagefs.'
    - 'The node was low on resource: [DiskPressure].'
    - kubelet has disk pressure
    - 'Node w1 status is now: NodeHasDiskPressure'
    - Attempting to reclaim ephemeral-storage

- id: memory-pressure
  topic: node
  pattern:
    - kubelet has insufficient memory
    - NodeHasInsufficientMemory
    - 'low on resource: \[?memory'
    - 'node had condition: \[[\w ]{0,40}MemoryPressure'
    - '[Aa]ttempting to reclaim.{0,20}memory'
  meaning: the node is short of memory (MemoryPressure), and evicts pods
  advice: Raise the memory requests of the pods that use more than they ask for, or reserve more for the system.
  command: kubectl top pods -A --sort-by=memory
  matches:
    - 'The node was low on resource: memory. Threshold quantity: 100Mi, available: 61Mi.'
    - kubelet has insufficient memory available
    - 'Node w1 status is now: NodeHasInsufficientMemory'
    - 'The node had condition: [MemoryPressure].'
    - Attempting to reclaim memory

- id: pid-pressure
  topic: node
  pattern:
    - kubelet has insufficient PID
    - NodeHasInsufficientPID
    - 'low on resource: \[?pids'
    - 'node had condition: \[[\w ]{0,40}PIDPressure'
  meaning: the node is short of process ids (PIDPressure), and evicts pods
  advice: Find the pod that leaks processes or threads, and set podPidsLimit.
  command: ssh NODE ps -eo nlwp,pid,comm --sort=-nlwp
  matches:
    - 'The node was low on resource: pids.'
    - kubelet has insufficient PID available
    - 'Node w1 status is now: NodeHasInsufficientPID'
    - 'The node had condition: [PIDPressure].'

- id: system-oom
  topic: node
  pattern: System OOM encountered
  meaning: the node ran out of memory before the kubelet could evict a pod
  advice: Give its pods memory limits, and raise systemReserved or the eviction threshold.
  command: kubectl describe node NODE
  matches:
    - 'System OOM encountered, victim process: java, pid: 4242'

- id: never-reported
  topic: node
  pattern:
    - Kubelet never posted node status
    - NodeStatusNeverUpdated
  meaning: no kubelet has ever reported for this Node
  advice: 'Look for a changed host name: the machine may have joined under another.'
  command: kubectl get nodes -o wide
  matches:
    - 'NodeStatusNeverUpdated: Kubelet never posted node status.'

- id: kubelet-starting
  topic: node
  pattern:
    # Every kubelet logs that it skips its pods for this reason as it starts.
    - >-
      ^(?!.*[Ss]kipping pod synchronization).*?(?:status check may not have completed yet|pleg has yet to be successful)
  meaning: the kubelet has had no answer from the runtime since it started
  advice: See whether the kubelet keeps restarting, and whether the runtime answers crictl ps.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  passing: true
  vague: true
  leads_to: node
  matches:
    - container runtime status check may not have completed yet
    - 'PLEG is not healthy: pleg has yet to be successful'

- id: shutting-down
  topic: node
  pattern: node is shutting down
  meaning: the node is shutting down
  advice: If it should be back by now, look at its console.
  command: kubectl describe node NODE
  passing: true
  matches:
    - 'KubeletNotReady: node is shutting down'

- id: evicted
  topic: node
  pattern:
    - The node was low on resource
    - 'The node had condition: '
    - EvictionThresholdMet
  meaning: pods were Evicted, which the kubelet does under DiskPressure, MemoryPressure or PIDPressure
  advice: Read an evicted pod's message, which names the resource and who used it.
  command: kubectl describe node NODE
  vague: true
  matches:
    - 'EvictionThresholdMet: Attempting to reclaim something new'
    - 'The node was low on resource: example.'
    - 'The node had condition: [Other].'

- id: silent
  topic: node
  pattern:
    - Kubelet stopped posting node status
    - NodeStatusUnknown
  meaning: the kubelet has stopped reporting
  advice:
    default: >-
      Check its power, its network and its kubelet, in that order. Debug pods cannot start there, so use SSH or the
      console.
    talos: Check its power and its network. If talosctl reaches it, see whether its kubelet and cri services run.
    karpenter: &cloud-silent >-
      See the instance's state and console output in the cloud: it may be stopped, reclaimed, or out of memory. If it
      does not come back, replace it, which frees its pods and volumes.
    eks: *cloud-silent
    aks: *cloud-silent
    gke: *cloud-silent
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  vague: true
  leads_to: node
  matches:
    - Kubelet stopped posting node status.
    - Ready Unknown NodeStatusUnknown

- id: not-ready
  topic: node
  pattern: KubeletNotReady
  meaning: the node is not Ready
  advice: Read the kubelet's log from the time at which the condition changed, and then the runtime's.
  command: kubectl describe node NODE
  passing: true
  vague: true
  leads_to: node
  matches:
    - 'KubeletNotReady: something new'
