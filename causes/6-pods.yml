---
# Why a node does not start a pod.
# Patterns and log lines stay on one line each, so that grep finds them.
# yamllint disable rule:line-length
- id: pull-disk-full
  topic: pull
  pattern: (?:[Ff]ailed to pull|[Ee]rror pulling|pulling image|ErrImagePull|failed to get sandbox image).{0,1200}no space left on device
  meaning: the node's disk has too little space for its image
  advice: Free or grow the runtime's disk.
  command: ssh NODE df -h --output=target,pcent,ipcent /var/lib/kubelet /var
  matches:
    - 'Failed to pull image "a": write /var/lib/containerd/io.containerd.content/data: no space left on device'
    - 'Error pulling image "app": write /var/tmp/storage1/1: no space left on device'
    - 'pulling image "app" failed: write /var/tmp/storage1/1: no space left on device'
    - 'ErrImagePull: write /var/tmp/storage1/1: no space left on device'
    - 'failed to get sandbox image "pause:3.10": write /var/tmp/storage1/1: no space left on device'

- id: pull-throttled
  topic: pull
  pattern: pull QPS exceeded
  meaning: the kubelet's own limit on image pulls is reached
  advice: Raise registryPullQPS and registryBurst.
  command: kubectl -n NAMESPACE describe pod POD
  passing: true
  matches:
    - 'Failed to pull image "a": pull QPS exceeded'

- id: pull-rate-limit
  topic: pull
  pattern: (?:[Ff]ailed to pull|[Ee]rror pulling|pulling image|ErrImagePull|failed to get sandbox image).{0,1200}(?:toomanyrequests|429 Too Many Requests)
  meaning: the registry limits how often the node may pull
  advice: Pull with an account, or through a mirror.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - 'Failed to pull image "a": toomanyrequests: You have reached your pull rate limit'
    - 'Error pulling image "app": toomanyrequests: You have reached your pull rate limit'
    - 'pulling image "app" failed: toomanyrequests: You have reached your pull rate limit'
    - 'ErrImagePull: toomanyrequests: You have reached your pull rate limit'
    - 'failed to get sandbox image "pause:3.10": toomanyrequests: You have reached your pull rate limit'
    - 'Failed to pull image "app": unexpected status code 429 Too Many Requests'

- id: pull-untrusted
  topic: pull
  pattern: '(?:[Ff]ailed to pull|[Ee]rror pulling|pulling image|ErrImagePull|failed to get sandbox image).{0,1200}(?:x509: |server gave HTTP response to HTTPS client)'
  meaning: the node does not trust the registry
  advice: Add the registry's CA to the node's trust store, and check the node's clock.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - 'Failed to pull image "a": x509: certificate signed by unknown authority'
    - 'Error pulling image "app": x509: certificate signed by unknown authority'
    - 'pulling image "app" failed: x509: certificate signed by unknown authority'
    - 'ErrImagePull: x509: certificate signed by unknown authority'
    - 'failed to get sandbox image "pause:3.10": x509: certificate signed by unknown authority'
    - 'Failed to pull image "app": http: server gave HTTP response to HTTPS client'

- id: registry-dns
  topic: pull
  pattern:
    - '(?:[Ff]ailed to pull|[Ee]rror pulling|pulling image|ErrImagePull|failed to get sandbox image).{0,1200}lookup \S{1,260} on \S{1,60} .{0,160}(?:i/o timeout|connection refused|server misbehaving)'
    - '(?:[Ff]ailed to pull|pulling image).{0,1200}lookup \S{1,260} (?:Try again|Temporary failure in name resolution)'
  meaning: the node's DNS server does not resolve the registry's name
  advice: Check the DNS servers in the node's /etc/resolv.conf, and the route to them. An air-gapped node needs a mirror.
  command: ssh NODE cat /etc/resolv.conf
  detail: 'lookup (\S+ on \S+?):53'
  matches:
    - 'failed to pull image "pause:3.1": dial tcp: lookup registry.example.com: Try again'
    - 'pulling image "a": dial tcp: lookup registry.example.com: Temporary failure in name resolution'
    - 'Failed to pull image "a": dial tcp: lookup registry.example.com: Try again'
    - 'failed to pull image "registry.test/pause:3.10.1": dial tcp: lookup registry.test on 192.0.2.1:53: read udp 192.0.2.11:4711->192.0.2.1:53: read: connection refused'
    - 'Error pulling image "app": dial tcp: lookup registry.example.com on 10.0.0.2:53: read udp 10.0.0.5:4101->10.0.0.2:53: i/o timeout'
    - 'pulling image "app" failed: dial tcp: lookup registry.example.com on 10.0.0.2:53: read udp 10.0.0.5:4101->10.0.0.2:53: i/o timeout'
    - 'ErrImagePull: dial tcp: lookup registry.example.com on 10.0.0.2:53: read udp 10.0.0.5:4101->10.0.0.2:53: i/o timeout'
    - 'failed to get sandbox image "pause:3.10": dial tcp: lookup registry.example.com on 10.0.0.2:53: read udp 10.0.0.5:4101->10.0.0.2:53: i/o timeout'
    - 'Failed to pull image "app": dial tcp: lookup registry.example.com on 127.0.0.53:53: server misbehaving'

- id: pull-unreachable
  topic: pull
  pattern: '(?:[Ff]ailed to pull|[Ee]rror pulling|pulling image|ErrImagePull|failed to get sandbox image).{0,1200}(?:i/o timeout|no route to host|network is unreachable|TLS handshake timeout|proxyconnect|server misbehaving|connection refused|Client\.Timeout|context deadline exceeded)'
  meaning: the node cannot reach the registry in time
  advice: Check the node's DNS, route and proxy settings for that registry.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - 'Failed to pull image "a": dial tcp 192.0.2.7:443: i/o timeout'
    - 'Error pulling image "app": dial tcp 10.0.0.7:443: i/o timeout'
    - 'pulling image "app" failed: dial tcp 10.0.0.7:443: i/o timeout'
    - 'ErrImagePull: dial tcp 10.0.0.7:443: i/o timeout'
    - 'failed to get sandbox image "pause:3.10": dial tcp 10.0.0.7:443: i/o timeout'
    - 'Failed to pull image "app": dial tcp 10.0.0.7:443: connect: no route to host'
    - 'Failed to pull image "app": dial tcp 10.0.0.7:443: connect: network is unreachable'
    - 'Failed to pull image "app": net/http: TLS handshake timeout'
    - 'Failed to pull image "app": proxyconnect tcp: EOF'
    - 'Failed to pull image "app": server misbehaving'
    - 'Failed to pull image "app": dial tcp 10.0.0.7:443: connect: connection refused'
    - 'Failed to pull image "app": request canceled (Client.Timeout exceeded while awaiting headers)'
    - 'Failed to pull image "app": context deadline exceeded'

- id: registry-unknown
  topic: pull
  pattern: (?:[Ff]ailed to pull|[Ee]rror pulling|pulling image|ErrImagePull|failed to get sandbox image).{0,1200}no such host
  meaning: the node cannot resolve the registry's name
  advice: Check the image's name, then the node's DNS.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - 'Failed to pull image "a": dial tcp: lookup registry.example: no such host'
    - 'Error pulling image "app": dial tcp: lookup registry.exmaple.com: no such host'
    - 'pulling image "app" failed: dial tcp: lookup registry.exmaple.com: no such host'
    - 'ErrImagePull: dial tcp: lookup registry.exmaple.com: no such host'
    - 'failed to get sandbox image "pause:3.10": dial tcp: lookup registry.exmaple.com: no such host'

- id: no-address
  topic: sandbox
  pattern:
    - failed to assign an IP address
    - no IP addresses available in range
    - '[Nn]o available (?:IP )?addresses'
    - range is full
    - '[Cc]ould not allocate IP in range'
    - no (?:more )?(?:free|available) (?:IPs?|affine blocks)
    - '[Nn]o (?:more )?IPs available'
    - all (?:pod)?CIDR ranges are exhausted
    - not enough IPs available
  meaning: the network plugin has no IP address left to give it
  advice: >-
    Free or add pod addresses: look at the subnet, the node's address limit against maxPods, and addresses that deleted
    pods still hold.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  passing: true
  leads_to: network
  matches:
    - 'failed to setup network for sandbox "1": add cmd: failed to assign an IP address to container'
    - no more free affine blocks
    - no available IPs in the pool
    - 'failed to allocate for range 0: no IP addresses available in range set: 10.244.1.1-10.244.1.254'
    - No available addresses
    - 'error allocating: range is full'
    - 'Could not allocate IP in range: ip: 10.1.0.1 / - 10.1.0.254'
    - No more IPs available
    - all CIDR ranges are exhausted
    - not enough IPs available for nc1

- id: bridge-address
  topic: sandbox
  pattern: already has an IP address different from
  meaning: the node's bridge still has the address of an earlier pod network
  advice: Drain the node, and delete the bridge or reboot.
  command: ssh NODE ip address show cni0
  matches:
    - 'failed to set bridge addr: "cni0" already has an IP address different from 10.244.1.1/24'

- id: no-plugin-binary
  topic: sandbox
  pattern:
    - 'failed to find plugin "\S{1,80}" in path'
    - incompatible CNI versions
  meaning: a CNI plugin is missing from the node, or is too old for its configuration
  advice: Install the plugin where the runtime looks for it, or remove a leftover file from /etc/cni/net.d.
  command: ssh NODE ls /opt/cni/bin /etc/cni/net.d
  detail: 'failed to find plugin "(\S+)"'
  leads_to: network
  matches:
    - 'failed to setup network for sandbox "1": failed to find plugin "flannel" in path [/opt/cni/bin]'
    - 'plugin type="bridge" failed (add): incompatible CNI versions; config is "1.0.0", plugin supports ["0.3.1" "0.4.0"]'

- id: no-oci-runtime
  topic: sandbox
  pattern:
    - 'exec: "(?:\S{0,60}/)?(?:runc|crun|runsc)": (?:executable file not found|stat )'
    - 'runtime "\S{1,80}" binary not installed'
  meaning: a program that the runtime starts containers with is missing from the node
  advice: Install it again, or correct its path in the runtime's configuration.
  command: ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager
  detail: '(?:exec:|binary not installed) "(\S+)"'
  matches:
    - 'OCI runtime create failed: unable to retrieve OCI runtime error (open log.json: no such file or directory): exec: "runc": executable file not found in $PATH: unknown'
    - 'exec: "crun": executable file not found in $PATH'
    - 'exec: "runsc": executable file not found in $PATH'
    - 'exec: "/usr/bin/runc": stat /usr/bin/runc: no such file or directory'
    - 'runtime "io.containerd.runsc.v1" binary not installed "containerd-shim-runsc-v1": file does not exist'

- id: network-credentials
  topic: sandbox
  pattern:
    - 'error getting ClusterInformation: connection is unauthorized'
    - '[Mm]ultus.{0,300}Unauthorized'
  meaning: the network plugin's token on the node has expired
  advice: Restart the node's network DaemonSet pod, which writes a new one. Check the node's clock too.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  leads_to: network
  matches:
    - 'plugin type="calico" failed (add): error getting ClusterInformation: connection is unauthorized: Unauthorized'
    - 'Multus: [shop/web]: error getting pod: Unauthorized'

- id: network-agent-down
  topic: sandbox
  pattern:
    - 'subnet\.env: no such file'
    - '/var/lib/calico/nodename: no such file'
    - unable to connect to Cilium (?:daemon|agent)
    - ':50051: connect: connection refused'
    - readinessindicatorfile
    - failed to send CNI request
    - timed out waiting for (?:OVS (?:port binding|flows)|annotations)
    - failed to get pod annotation
  meaning: the node's network agent is down or does not answer
  advice: Fix the node's network DaemonSet pod. If that plugin was removed, delete its file from /etc/cni/net.d.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  passing: true
  leads_to: network
  matches:
    - 'loadFlannelSubnetEnv failed: open /run/flannel/subnet.env: no such file or directory'
    - 'unable to connect to Cilium daemon: failed to create cilium agent client after 30 seconds timeout'
    - 'unable to connect to Cilium agent: failed to create cilium agent client after 30 seconds timeout'
    - 'failed to configure pod interface: timed out waiting for OVS port binding (ovn-installed)'
    - 'failed to configure pod interface: timed out waiting for OVS flows'
    - 'failed to configure pod interface: timed out waiting for annotations'
    - 'stat /var/lib/calico/nodename: no such file or directory'
    - 'transport: Error while dialing: dial tcp 127.0.0.1:50051: connect: connection refused'
    - still waiting for readinessindicatorfile @ /host/run/multus/cni/net.d/10-ovn-kubernetes.conf
    - 'failed to send CNI request: Post "http://dummy/cni": EOF'
    - 'failed to get pod annotation: timed out'

- id: no-runtime-handler
  topic: sandbox
  pattern:
    - 'no runtime for "\S{1,80}" is configured'
    - failed to find runtime handler
    - 'RuntimeHandler "\S{1,80}" not supp'
  meaning: the node's runtime has no handler for its RuntimeClass
  advice: Configure that handler on the node, or keep such pods off it with the RuntimeClass's scheduling.
  command: ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager
  matches:
    - 'failed to get sandbox runtime: no runtime for "nvidia" is configured'
    - failed to find runtime handler kata from runtime list
    - RuntimeHandler "kata" not supported

- id: cgroups-exhausted
  topic: sandbox
  pattern: '/sys/fs/cgroup/\S{1,400} (?:cannot allocate memory|no space left on device)'
  meaning: the kernel can make no more cgroups
  advice: Drain and reboot the node. Kernels before 4.19 leak memory cgroups, so upgrade such a kernel.
  command: ssh NODE cat /proc/cgroups
  matches:
    - 'unable to ensure pod container exists: mkdir /sys/fs/cgroup/memory/kubepods/pod1: cannot allocate memory'
    - 'mkdir /sys/fs/cgroup/memory/kubepods/pod1: no space left on device'

- id: no-hugetlb-cgroup
  topic: sandbox
  pattern: '(?:no such directory for |(?:open|openat2|write) /sys/fs/cgroup/\S{0,400})hugetlb\.\w{2,6}\.'
  meaning: the runtime cannot set its hugepages limit, as the node's cgroups lack hugetlb or that page size
  advice: Turn on the hugetlb cgroup controller, or update the runtime, which then skips what the kernel lacks.
  command: ssh NODE cat /proc/cgroups
  matches:
    - 'setting cgroup config for procHooks process caused \"no such directory for hugetlb.2MB.limit_in_bytes\"'
    - 'open /sys/fs/cgroup/kubepods.slice/hugetlb.2MB.max: no such file or directory'
    - 'openat2 /sys/fs/cgroup/kubepods.slice/hugetlb.2MB.max: no such file or directory'
    - 'write /sys/fs/cgroup/kubepods.slice/hugetlb.2MB.max: no such file or directory'

- id: no-hugepages-left
  topic: sandbox
  pattern:
    - unable to map backing store for guest RAM
    - '[Ii]nsufficient free host memory pages'
  meaning: the node has no free hugepages where its VM needs them
  advice: Compare each NUMA node's free pages with its request. A process outside Kubernetes may hold some.
  command: ssh NODE grep -r . /sys/devices/system/node --include=free_hugepages
  matches:
    - 'unable to map backing store for guest RAM: Cannot allocate memory'
    - 'os_mem_prealloc: Insufficient free host memory pages available to allocate guest RAM'

- id: open-files
  topic: sandbox
  pattern:
    - too many open files in system
    - (?:sandbox|OCI runtime|containerd task).{0,600}too many open files
  meaning: the node or its runtime can open no more files
  advice: Find the process that leaks them, or raise fs.file-max and the runtime's LimitNOFILE.
  command: ssh NODE cat /proc/sys/fs/file-nr
  matches:
    - 'failed to create containerd task: failed to start shim: pipe2: too many open files'
    - 'failed to start sandbox container: pipe2: too many open files'
    - 'OCI runtime create failed: pipe2: too many open files'
    - 'accept4: too many open files in system'

- id: no-resolv-conf
  topic: sandbox
  pattern: 'open /(?:run/systemd/resolve|etc)/resolv\.conf: no such file'
  meaning: the file that the kubelet's resolvConf names is missing from the node
  advice: Start systemd-resolved, or correct resolvConf in the kubelet's config.
  command: ssh NODE ls -l /etc/resolv.conf /run/systemd/resolve
  detail: 'open (\S+resolv\.conf)'
  matches:
    - 'Failed to create pod sandbox: open /run/systemd/resolve/resolv.conf: no such file or directory'
    - 'open /etc/resolv.conf: no such file or directory'

- id: no-cgroup
  topic: sandbox
  pattern:
    - unable to ensure pod container exists
    - 'failed to ensure that the pod: \S{1,60} cgroups exist'
  meaning: the kubelet cannot make its cgroup, often because systemd or D-Bus does not answer
  advice: Look at systemd's load and at its number of mount units. Restart the kubelet if D-Bus was restarted.
  command: ssh NODE systemctl status --no-pager
  vague: true
  matches:
    - 'unable to ensure pod container exists: failed to create container for [kubepods pod1]: Timeout waiting for systemd'
    - 'failed to ensure that the pod: 3f1e cgroups exist and are correctly applied'

- id: process-limit
  topic: sandbox
  pattern:
    - 'fork/exec \S{1,200} resource temporarily unavailable'
    - failed to create new OS thread
    - pthread_create failed
  meaning: the node can start no more processes
  advice: Find the pod that leaks processes or threads, and set podPidsLimit.
  command: ssh NODE ps -eo nlwp,pid,comm --sort=-nlwp
  matches:
    - 'fork/exec /usr/bin/conmon: resource temporarily unavailable'
    - 'runtime: failed to create new OS thread (have 12 already; errno=11)'
    - 'runtime/cgo: pthread_create failed: Resource temporarily unavailable'

- id: no-kernel-keys
  topic: sandbox
  pattern: (?:create session key|create keyring|join session keyring).{0,80}[Dd]isk quota exceeded
  meaning: the runtime's user has used up its quota of kernel keys, which the error calls a disk quota
  advice: Raise kernel.keys.maxkeys and kernel.keys.root_maxkeys.
  command: ssh NODE cat /proc/key-users
  matches:
    - 'error during container init: unable to join session keyring: unable to create session key: disk quota exceeded'
    - 'crun: create keyring `3f1e`: Disk quota exceeded'

- id: seccomp-memory
  topic: sandbox
  pattern: (?:loading|init) seccomp.{0,200}errno 524
  meaning: the kernel's memory for BPF programs is used up
  advice: Raise net.core.bpf_jit_limit, and update the kernel, which leaks that memory.
  command: ssh NODE sysctl net.core.bpf_jit_limit
  matches:
    - 'unable to init seccomp: error loading seccomp filter into kernel: errno 524'

- id: gpu-driver
  topic: sandbox
  pattern:
    - 'nvidia-container-cli: initialization error'
    - '[Dd]river/library version mismatch'
  meaning: the node's GPU driver is not loaded, or does not match its libraries
  advice: Reinstall the driver, or drain and reboot the node if it was updated.
  command: ssh NODE nvidia-smi
  matches:
    - 'nvidia-container-cli: initialization error: nvml error: driver not loaded'
    - 'Failed to initialize NVML: Driver/library version mismatch'

- id: disk-full
  topic: sandbox
  pattern: '(?:write|mkdir|open) /(?:var|run|tmp|etc)/\S{1,400} no space left on device'
  meaning: a disk of the node is full
  advice: Find what fills it, in bytes or in inodes, and remove that or grow the disk.
  command: ssh NODE df -h --output=target,pcent,ipcent /var/lib/kubelet /var
  matches:
    - 'mkdir /var/lib/kubelet/pods/1: no space left on device'
    - 'write /run/state/x: no space left on device'
    - 'open /tmp/state/x: no space left on device'
    - 'write /etc/state/x: no space left on device'

- id: name-reserved
  topic: sandbox
  pattern:
    - name is reserved
    - failed to reserve (?:sandbox|container) name
  meaning: the runtime is still working on an earlier attempt, because it is overloaded
  advice: Look at the node's disk latency and load, and at volumes with many files to relabel.
  command: ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager
  passing: true
  matches:
    - 'error reserving ctr name k8s_main_web for id 1: name is reserved'
    - failed to reserve sandbox name "web_shop_1"
    - failed to reserve container name "web_shop_1"

- id: runtime-slow
  topic: sandbox
  pattern: (?:create pod sandbox|CreatePodSandbox).{0,300}(?:code = (?:DeadlineExceeded|Unavailable)|operation timeout)
  meaning: the runtime does not create its sandbox in time, or keeps restarting
  advice: Read the runtime's log, and look at the node's load, its disk latency and its network plugin.
  command: ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager
  passing: true
  vague: true
  leads_to: node
  matches:
    - 'Failed create pod sandbox: rpc error: code = Unavailable desc = transport is closing'
    - 'CreatePodSandbox: rpc error: code = DeadlineExceeded desc = context deadline exceeded'
    - 'CreatePodSandbox: rpc error: code = Unknown desc = operation timeout'

- id: does-not-stop
  topic: sandbox
  pattern:
    - FailedKillPod
    - 'error killing pod: '
  meaning: the runtime cannot stop it
  advice: Look on its node for a process that hangs on a dead mount, and for a network plugin that fails to clean up.
  command: ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager
  passing: true
  vague: true
  leads_to: node
  matches:
    - 'FailedKillPod: error killing pod: failed to "KillContainer"'

- id: network-setup
  topic: sandbox
  pattern: failed to (?:setup network for sandbox|create pod network sandbox|set up sandbox container)
  meaning: the network plugin fails to set up its network
  advice: Read the log of the node's network DaemonSet pod.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  passing: true
  vague: true
  leads_to: network
  matches:
    - 'failed to set up sandbox container "1" network for pod "kafka-0": netplugin failed with no error message'
    - 'failed to setup network for sandbox "3f1e": plugin failed'
    - 'failed to create pod network sandbox k8s_web: plugin failed'

- id: not-created
  topic: sandbox
  pattern:
    - '[Ff]ailed (?:to )?create pod sandbox'
    - FailedCreatePodSandBox
    - CreatePodSandbox for pod .{0,400}failed
  meaning: the runtime does not create its sandbox
  advice: Read the pod's Events, then the runtime's log on its node.
  command: kubectl -n NAMESPACE describe pod POD
  passing: true
  vague: true
  leads_to: node
  matches:
    - Failed create pod sandbox.
    - Warning FailedCreatePodSandBox pod/web
    - 'CreatePodSandbox for pod "web_shop" failed: unknown'

- id: multi-attach
  topic: volume
  pattern: '(?:Multi-Attach error|Waiting for detach) for volume "?(?P<volume>[\w.-]{1,260})'
  meaning: its volume is still attached to another node (Multi-Attach)
  advice: Find the node that holds the volume, and end the pod that uses it there.
  command: kubectl get volumeattachments
  passing: true
  matches:
    - Multi-Attach error for volume "pvc-1" Volume is already used by pod(s) db-0
    - Waiting for detach for volume "pvc-1" Volume is already exclusively attached to one node

- id: no-csi-driver
  topic: volume
  pattern:
    - not found in the list of registered CSI drivers
    - 'CSINode \S{1,260} does not contain driver'
  meaning: its volume's CSI driver is not registered on the node
  advice: Get the driver's DaemonSet pod running there. Check its tolerations, and its path to the kubelet's directory.
  command: kubectl get csinode NODE -o yaml
  passing: true
  leads_to: storage
  matches:
    - 'MountVolume.MountDevice failed: driver name ebs.csi.aws.com not found in the list of registered CSI drivers'
    - CSINode w1 does not contain driver disk.example.com

- id: no-mount-helper
  topic: volume
  pattern:
    - 'you might need a /sbin/mount\.'
    - unknown filesystem type
    - iscsiadm.{0,80}(?:not found|No such file)
  meaning: the node lacks the program or kernel module that mounts its volume
  advice: Install the client for that storage, such as nfs-utils or open-iscsi, on every node.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - bad option; for several filesystems (e.g. nfs, cifs) you might need a /sbin/mount.<type> helper program.
    - 'exec: "iscsiadm": executable file not found in $PATH'
    - 'iscsiadm: No such file or directory'
    - 'mount: /mnt: unknown filesystem type ''ceph'''

- id: volume-in-use
  topic: volume
  pattern:
    - 'rbd image \S{1,260} is still being used'
    - VolumeInUse
    - RESOURCE_IN_USE_BY_ANOTHER_RESOURCE
  meaning: the storage still counts another node as its volume's user
  advice: Find that node, and release the volume there. Do not force it while that node may be running.
  command: kubectl get volumeattachments
  passing: true
  matches:
    - rbd image pool/csi-vol-1 is still being used
    - 'VolumeInUse: vol-1 is already attached to an instance'
    - 'googleapi: Error 400: RESOURCE_IN_USE_BY_ANOTHER_RESOURCE'

- id: volume-damaged
  topic: volume
  pattern:
    - '''fsck'' found errors on device'
    - UNEXPECTED INCONSISTENCY
    - '[Ss]tructure needs cleaning'
    - can't read superblock
  meaning: its volume's filesystem is damaged
  advice: Take a snapshot, then repair the filesystem while no pod uses it.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - '''fsck'' found errors on device /dev/sdb but could not correct them'
    - '/dev/sdb: UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY.'
    - 'mount(2) system call failed: Structure needs cleaning.'
    - 'mount: can''t read superblock on /dev/sdb'

- id: stale-mount
  topic: volume
  pattern: '/var/lib/kubelet/\S{1,600} (?:transport endpoint is not connected|stale (?:NFS )?file handle)'
  meaning: a mount on the node has lost its server or its FUSE process
  advice: Fix the storage's server or driver, then recreate the pod.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - 'stat /var/lib/kubelet/pods/1/volumes/kubernetes.io~csi/pvc-1/mount: transport endpoint is not connected'
    - 'stat /var/lib/kubelet/pods/1/volumes/kubernetes.io~nfs/data: stale NFS file handle'

- id: attach-limit
  topic: volume
  pattern:
    - AttachmentLimitExceeded
    - maximum number of (?:data disks|volumes|attach)
    - limit 'maximum_persistent_disks
  meaning: the node can attach no more volumes
  advice: Lower the limit that the CSI driver reports for the node. Network interfaces may count against it too.
  command: kubectl get csinode NODE -o yaml
  matches:
    - 'AttachVolume.Attach failed: The maximum number of data disks allowed to be attached to a VM of this size is 4.'
    - maximum number of volumes attached has been reached
    - maximum number of attachments reached
    - AttachmentLimitExceeded
    - Exceeded limit 'maximum_persistent_disks' on resource w1

- id: attachment-deleting
  topic: volume
  pattern: volume attachment is being deleted
  meaning: an earlier detach of its volume has not ended
  advice: Read the VolumeAttachment's detachError, and the log of the CSI controller.
  command: kubectl get volumeattachments
  passing: true
  matches:
    - 'MountVolume.WaitForAttach failed for volume "pvc-1" : volume attachment is being deleted'

- id: mount-busy
  topic: volume
  pattern:
    - already mounted or mount point busy
    - is apparently in use by the system
  meaning: something else on the node holds its volume's device, often multipathd
  advice: Exclude that device in /etc/multipath.conf, or unmount what is left of an earlier pod.
  command: ssh NODE lsblk
  leads_to: storage
  matches:
    - /dev/longhorn/pvc-1 already mounted or mount point busy.
    - /dev/sdb is apparently in use by the system; will not make a filesystem here!

- id: sub-path
  topic: volume
  pattern: failed to (?:prepare|create) subPath (?:directory )?for volumeMount
  meaning: the kubelet cannot mount a subPath of its volume
  advice: The kubelet's log says why, often a stale mount or a path that the volume lacks. Then recreate the pod.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  matches:
    - 'Error: failed to prepare subPath for volumeMount "config" of container "main"'
    - failed to create subPath directory for volumeMount "data" of container "main"

- id: driver-busy
  topic: volume
  pattern: '[Aa]n operation with the given [Vv]olume(?: ID)? ?\S{0,200} (?:already exists|is already in progress)'
  meaning: an earlier call to its volume's CSI driver hangs
  advice: Read the log of the driver's pod on the node, and check the node's route to the storage.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  passing: true
  leads_to: storage
  matches:
    - 'rpc error: code = Aborted desc = an operation with the given Volume ID 0001-0009 already exists'
    - An operation with the given volume="vol-1" is already in progress

- id: cache-not-synced
  topic: volume
  pattern: failed to sync (?:secret|configmap) cache
  meaning: the kubelet does not get its Secret or ConfigMap from the API server in time
  advice: Check the API server's load and the kubelet's kubeAPIQPS. Restart a kubelet whose watches hang.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  passing: true
  vague: true
  matches:
    - 'MountVolume.SetUp failed for volume "config" : failed to sync configmap cache: timed out waiting for the condition'
    - 'failed to sync secret cache: timed out waiting for the condition'

- id: attach-failed
  topic: volume
  pattern:
    - 'AttachVolume\.Attach failed'
    - FailedAttachVolume
  meaning: its volume cannot be attached to the node
  advice: Look at the volume's attachment and at the log of its CSI controller.
  command: kubectl get volumeattachments
  passing: true
  vague: true
  leads_to: storage
  matches:
    - 'AttachVolume.Attach failed for volume "pvc-1" : volume attachment watch channel had been closed'
    - Warning FailedAttachVolume pod/db-0

- id: mount-failed
  topic: volume
  pattern:
    - '(?:Mount|Map)Volume\.\w{1,40} failed'
    - Unable to (?:attach or )?mount volumes
  meaning: a volume is not mounted
  advice: Check that the node reaches the storage and has its client tools, and read the log of the volume's driver there.
  command: kubectl -n NAMESPACE describe pod POD
  passing: true
  vague: true
  leads_to: storage
  matches:
    - 'Unable to attach or mount volumes: unmounted volumes=[data]: timed out waiting for the condition'
    - 'MountVolume.SetUp failed for volume "data": exit status 32'
    - 'MapVolume.MapPodDevice failed for volume "data": exit status 32'

- id: topology
  topic: admission
  pattern:
    - TopologyAffinityError
    - Resources cannot be allocated with Topology locality
  meaning: it fits the node, but no single NUMA node has its CPUs, memory and devices together
  advice: >-
    Make the pod fit one NUMA node, or relax topologyManagerPolicy. The scheduler does not see NUMA nodes, so it keeps
    choosing this node.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - 'Pod was rejected: Resources cannot be allocated with Topology locality'
    - 'Pod was rejected: TopologyAffinityError'

- id: whole-cores
  topic: admission
  pattern:
    - SMTAlignmentError
    - SMT Alignment Error
  meaning: the node hands out only whole cores, and its CPU count is not whole cores or none is free
  advice: Round its CPU request up to a multiple of the threads in a core.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - 'SMT Alignment Error: requested 3 cpus not multiple cpus per core = 2'
    - 'Pod was rejected: SMTAlignmentError'

- id: no-devices
  topic: admission
  pattern:
    - no healthy devices present
    - '[Rr]equested number of devices unavailable'
    - cannot allocate (?:unregistered|unhealthy) device
  meaning: the node's device plugin had no healthy device for it, as just after a reboot
  advice: Check the device plugin's pod on that node, then delete the failed pods.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  leads_to: devices
  matches:
    - Allocate failed due to no healthy devices present; cannot allocate unhealthy devices nvidia.com/gpu
    - cannot allocate unregistered device example.com/gpu
    - 'requested number of devices unavailable for example.com/gpu. Requested: 1, Available: 0'

- id: no-numa-room
  topic: admission
  pattern:
    - not enough cpus available to satisfy request
    - '\[memorymanager\] (?:failed to|preferred hint)'
  meaning: the CPU or memory manager cannot fit it on any NUMA node
  advice: Shrink the pod, or even out the node's hugepages and reserved CPUs.
  command: kubectl describe node NODE
  matches:
    - Allocate failed due to not enough cpus available to satisfy request
    - '[memorymanager] failed to get the default NUMA affinity, no NUMA nodes with enough memory is available'
    - '[memorymanager] preferred hint violates NUMA node allocation'

- id: out-of-resource
  topic: admission
  pattern:
    - Node didn't have enough resource
    - '\bOutOf(?:cpu|memory|pods|hugepages|ephemeral|\w{1,40}\.\w)'
  meaning: the node has less of a resource than when the pod was bound to it, or the pod bypassed the scheduler
  advice: Restore the resource on the node, as hugepages or devices after a reboot. Use a selector instead of nodeName.
  command: kubectl describe node NODE
  matches:
    - 'Pod was rejected: Node didn''t have enough resource: cpu, requested: 500, used: 1900, capacity: 2000'
    - 'Pod was rejected: OutOfcpu'
    - 'Pod was rejected: OutOfmemory'
    - 'Pod was rejected: OutOfpods'
    - 'Pod was rejected: OutOfhugepages-1Gi'
    - 'Pod was rejected: OutOfephemeral-storage'
    - 'Pod was rejected: OutOfnvidia.com/gpu'

- id: labels-changed
  topic: admission
  pattern: Predicate (?:NodeAffinity|MatchNodeSelector) failed
  meaning: the node's labels no longer match it
  advice: Restore the node's labels, then delete the failed pods.
  command: kubectl describe node NODE
  matches:
    - Pod Predicate NodeAffinity failed
    - Predicate MatchNodeSelector failed

- id: sysctl-forbidden
  topic: admission
  pattern:
    - SysctlForbidden
    - 'forbidden sysctl: '
  meaning: it sets a sysctl that the kubelet does not allow
  advice: Add the sysctl to allowedUnsafeSysctls, or take it out of the pod.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - 'Pod was rejected: forbidden sysctl: "net.core.somaxconn" not allowlisted'
    - 'Pod was rejected: SysctlForbidden'

- id: admission-error
  topic: admission
  pattern: UnexpectedAdmissionError
  meaning: the kubelet could not allocate its devices, CPUs or memory
  advice: Read the pod's message, and check the node's device plugins.
  command: kubectl -n NAMESPACE describe pod POD
  vague: true
  matches:
    - 'UnexpectedAdmissionError: something new'
