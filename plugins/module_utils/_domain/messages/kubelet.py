"""What the kubelet and the runtime say when they cannot start, and when their node is in trouble."""

from __future__ import annotations

from .known import DESCRIBE_NODE, DISK_USE, KERNEL_LOG, KUBELET_LOG, PODS_OF_NODE, REQUESTS, RUNTIME_LOG, Known, Topic

CERTIFICATE_EXPIRED = Known(
    "certificate-expired",
    Topic.NODE,
    r"bootstrap client certificate (?:in \S+ )?is expired|[Cc]urrent (?:client )?certificate is expired",
    "the kubelet's client certificate has expired",
    "Approve the node's pending certificate request. If it makes none, give it a new bootstrap kubeconfig.",
    REQUESTS,
)
CERTIFICATE_MISSING = Known(
    "certificate-missing",
    Topic.STARTUP,
    r"unable to read client-cert \S{1,200} .{0,400}no such file",
    "its client certificate is missing",
    "Give it a bootstrap kubeconfig, with which it asks for a new certificate, or join the node again.",
    KUBELET_LOG,
    detail=r"(?:client-cert|open) (/\S+\.(?:pem|crt))",
)
NO_CREDENTIALS = Known(
    "no-credentials",
    Topic.STARTUP,
    r"unable to load (?:bootstrap kubeconfig|client CA file)|invalid kubeconfig: ",
    "the kubelet has no usable credentials",
    "If its client certificate has expired, issue a new kubeconfig or join the node again. Otherwise restore the "
    "file that the error names.",
    KUBELET_LOG,
)
NO_CRI = Known(
    "cri-version",
    Topic.STARTUP,
    r"unknown service runtime\.v1\w{0,8}\.(?:Runtime|Image)Service|CRI v1 runtime API is not implemented",
    "the runtime does not serve the CRI version that the kubelet needs",
    "Take cri out of containerd's disabled_plugins, read why that plugin did not load, or upgrade the runtime.",
    RUNTIME_LOG,
)
BAD_NETWORK_CONFIG = Known(
    "bad-network-config",
    Topic.NODE,
    r"failed to load CNI config (?:list )?file /|Error loading CNI config (?:list )?file /",
    "its CNI configuration is not valid",
    "Correct that file, or remove it and restart the network DaemonSet pod that writes it.",
    "ssh NODE sudo grep -r . /etc/cni/net.d",
    passing=True,
    detail=r"file (/[^\s:]+)",
)
BAD_MANIFEST = Known(
    "bad-manifest",
    Topic.NODE,
    r"Could not process manifest file|Can't process (?:manifest|config) file",
    "a static pod does not run, as the kubelet rejects its manifest",
    "Correct that file. If it is a backup or an editor's copy, move it out of the folder.",
    KUBELET_LOG,
    detail=r'(?:err=|file )"(/[^\s:"]+)',
)
NO_SERVING_CERTIFICATE = Known(
    "no-serving-certificate",
    Topic.NODE,
    r"no serving certificate available for the kubelet|:10250\S{0,300} remote error: tls: internal error",
    "the kubelet has no serving certificate, so logs, exec and debug pods fail",
    "Approve the node's pending kubelet-serving request.",
    REQUESTS,
    passing=True,
)
RUNTIME_DOWN = Known(
    "runtime-down",
    Topic.NODE,
    r"container runtime is down|[Cc]ontainer runtime not ready|Container runtime sanity check failed"
    r"|validate CRI v1 runtime API.{0,400}(?:Unavailable|DeadlineExceeded)|Cannot connect to the Docker daemon"
    r"|dial unix \S{0,100}(?:crio|containerd|dockershim|cri-dockerd)\.sock: connect: ",
    "the container runtime is down",
    "Read the log of CRI-O or containerd, and check its disk, before you restart it.",
    RUNTIME_LOG,
)
NO_NETWORK = Known(
    "no-network",
    Topic.NODE,
    r"runtime network not ready|NetworkPluginNotReady|cni (?:plugin not initialized|config uninitialized)"
    r"|No CNI configuration file in|[Nn]o networks? (?:config )?found in /",
    "the network plugin has written no CNI configuration",
    "Fix the node's network DaemonSet pod, or install a network plugin. Do not write a CNI file by hand.",
    PODS_OF_NODE,
    passing=True,
)
SWAP = Known(
    "swap",
    Topic.STARTUP,
    r"[Rr]unning with swap on is not supported",
    "swap is on, and failSwapOn forbids that",
    "Run swapoff -a and remove the swap from /etc/fstab or zram, or set failSwapOn to false.",
    "ssh NODE cat /proc/swaps",
)
SHUTTING_DOWN = Known(
    "shutting-down",
    Topic.NODE,
    r"node is shutting down",
    "the node is shutting down",
    "If it should be back by now, look at its console.",
    DESCRIBE_NODE,
    passing=True,
)
SILENT = Known(
    "silent",
    Topic.NODE,
    r"Kubelet stopped posting node status|NodeStatusUnknown",
    "the kubelet has stopped reporting",
    "Check its power, its network and its kubelet, in that order. Debug pods cannot start there, so use SSH or the "
    "console.",
    KUBELET_LOG,
    vague=True,
)
NOT_READY = Known(
    "not-ready",
    Topic.NODE,
    r"KubeletNotReady",
    "the node is not Ready",
    "Fix what its Ready condition names. The kubelet's log has the details.",
    DESCRIBE_NODE,
    passing=True,
    vague=True,
)
NO_INODES = Known(
    "no-inodes",
    Topic.NODE,
    r"low on resource: \[?(?:nodefs|imagefs)?[Ii]nodes|[Aa]ttempting to reclaim.{0,20}inodes",
    "the node is out of inodes (DiskPressure), and evicts pods",
    "Find the folder with very many small files, and remove them. Freeing bytes does not help.",
    "ssh NODE sudo du --inodes --one-file-system --threshold=10000 /var",
)
DISK_PRESSURE = Known(
    "disk-pressure",
    Topic.NODE,
    r"kubelet has disk pressure|NodeHasDiskPressure|low on resource: \[?(?:ephemeral-storage|nodefs|imagefs)"
    r"|node (?:had|was low on) (?:condition|resource): \[[\w ]{0,40}DiskPressure"
    r"|[Aa]ttempting to reclaim.{0,20}ephemeral-storage",
    "the node is short of ephemeral-storage (DiskPressure), and evicts pods",
    "Find what fills the disk, and remove it or grow the disk. Give the pods that write most an ephemeral-storage "
    "limit.",
    DISK_USE,
)
MEMORY_PRESSURE = Known(
    "memory-pressure",
    Topic.NODE,
    r"kubelet has insufficient memory|NodeHasInsufficientMemory|low on resource: \[?memory"
    r"|node had condition: \[[\w ]{0,40}MemoryPressure|[Aa]ttempting to reclaim.{0,20}memory",
    "the node is short of memory (MemoryPressure), and evicts pods",
    "Raise the memory requests of the pods that use more than they ask for, or reserve more for the system.",
    "kubectl top pods -A --sort-by=memory",
)
PID_PRESSURE = Known(
    "pid-pressure",
    Topic.NODE,
    r"kubelet has insufficient PID|NodeHasInsufficientPID|low on resource: \[?pids"
    r"|node had condition: \[[\w ]{0,40}PIDPressure",
    "the node is short of process ids (PIDPressure), and evicts pods",
    "Find the pod that leaks processes or threads, and set podPidsLimit.",
    "ssh NODE ps -eo nlwp,pid,comm --sort=-nlwp",
)
EVICTED = Known(
    "evicted",
    Topic.NODE,
    r"The node was low on resource|The node had condition: |EvictionThresholdMet",
    "pods were Evicted, which the kubelet does under DiskPressure, MemoryPressure or PIDPressure",
    "Read an evicted pod's message, which names the resource and who used it.",
    DESCRIBE_NODE,
    vague=True,
)
BAD_SETTING = Known(
    "bad-setting",
    Topic.STARTUP,
    r"failed to (?:validate|load|parse|merge) [Kk]ubelet (?:config|flag)|invalid (?:kubelet )?configuration: "
    r"|unrecognized feature gate|failed to set feature gates|unknown 'kubernetes\.io' or 'k8s\.io' labels"
    r"|(?:kubelet|hyperkube)\S{0,12} .{0,200}unknown flag: --",
    "the kubelet rejects one of its settings",
    "Correct the setting that the error names, in the kubelet's config file or flags. On OpenShift, correct the "
    "KubeletConfig too.",
    KUBELET_LOG,
    detail=r"field (?:\w+\.)+(\w+) of type|unknown flag: (--[\w-]+)|unrecognized feature gate: (\w+)"
    r"|invalid configuration: (\w+) \(--",
)

_STARTUP = (
    SWAP,
    Known(
        "memory-manager-state",
        Topic.STARTUP,
        r"the expected machine state is different from the real one|delete the memory manager checkpoint file",
        "the memory or hugepages of its NUMA nodes differ from the memory manager's state file",
        "Drain the node, remove /var/lib/kubelet/memory_manager_state, and start the kubelet.",
        KUBELET_LOG,
    ),
    Known(
        "cpu-manager-state",
        Topic.STARTUP,
        r"delete the CPU manager checkpoint file|start cpu manager error|current set of available CPUs .{0,200}match",
        "its CPUs or its CPU policy differ from the CPU manager's state file",
        "Drain the node, remove /var/lib/kubelet/cpu_manager_state, and start the kubelet.",
        KUBELET_LOG,
    ),
    Known(
        "reserved-memory",
        Topic.STARTUP,
        r"is not equal to the value .{0,40} determined by Node Allocatable|you should specify the system reserved mem",
        "reservedMemory does not add up to what the kubelet reserves",
        "Make reservedMemory equal kubeReserved plus systemReserved plus the hard eviction threshold.",
        KUBELET_LOG,
    ),
    Known(
        "reservation-too-large",
        Topic.STARTUP,
        r"invalid Node Allocatable configuration",
        "more is reserved than the node has",
        "Lower kubeReserved, systemReserved or the hugepages, so that they fit the node.",
        KUBELET_LOG,
    ),
    Known(
        "cgroup-driver",
        Topic.STARTUP,
        r"cgroup driver: \S{1,20} is different from|expected cgroupsPath to be of format"
        r"|cri-o configured with \w{1,20} cgroup manager, but",
        "the kubelet and the runtime use different cgroup drivers",
        "Set both to systemd: cgroupDriver for the kubelet, and SystemdCgroup or cgroup_manager for the runtime.",
        KUBELET_LOG,
    ),
    Known(
        "cgroups",
        Topic.STARTUP,
        r"configured to not run on a host using cgroup v1|[Ff]ollowing Cgroup subsystem not mounted"
        r"|[Ff]ailed to find (?:memory|cpuset) cgroup|mountpoint for \w{1,20} not found|missing required cgroups"
        r"|cgroup \S{1,80} has some missing (?:controllers|paths)|Failed to find subsystem mount",
        "the node's cgroups are not as the kubelet needs them",
        "Boot with cgroup v2, and with the controller that the error names turned on.",
        "ssh NODE cat /proc/cmdline /sys/fs/cgroup/cgroup.controllers",
    ),
    NO_CRI,
    Known(
        "kernel-tunables",
        Topic.STARTUP,
        r"[Ii]nvalid kernel flag: ",
        "protectKernelDefaults is on, and a sysctl is not as the kubelet needs it",
        "Set the sysctl that the error names to the expected value.",
        KUBELET_LOG,
    ),
    Known(
        "inotify",
        Topic.STARTUP,
        r"inotify_(?:init|add_watch).{0,400}(?:too many open files|no space left)"
        r"|(?:fsnotify|inotify) watcher: too many open files",
        "the node has run out of inotify instances or watches",
        "Raise fs.inotify.max_user_instances and fs.inotify.max_user_watches.",
        "ssh NODE sysctl fs.inotify",
    ),
    Known(
        "port-in-use",
        Topic.STARTUP,
        r"listen tcp \S{0,60}:102(?:48|50|55): bind: address already in use",
        "another process holds the kubelet's port",
        "Stop that process. It is often the kubelet of a second distribution.",
        "ssh NODE sudo ss -ltnp",
        detail=r":(\d+): bind",
    ),
    CERTIFICATE_MISSING,
    NO_CREDENTIALS,
    Known(
        "no-program",
        Topic.STARTUP,
        r"(?:kubelet|containerd|crio)\.service: (?:Failed at step EXEC|Main process exited, \S+ status=203/)",
        "the program that its unit starts is missing, or cannot be run",
        "Install its package again, in the version that the node had, or correct the unit's ExecStart.",
        "ssh NODE systemctl cat kubelet crio containerd",
        detail=r"spawning (\S+):",
    ),
    Known(
        "node-address",
        Topic.STARTUP,
        r"failed to validate nodeIP|not found in the host's network interfaces|can't get ip address of node",
        "the address that the kubelet is told to use is not on the node",
        "Restore the node's address, or correct the kubelet's --node-ip.",
        "ssh NODE ip -brief address",
    ),
    Known(
        "root-filesystem",
        Topic.STARTUP,
        r"Failed to start ContainerManager.{0,20}failed to get rootfs info",
        "the kubelet cannot tell which filesystem holds its directory",
        "Put /var/lib/kubelet on a filesystem that the kubelet knows, such as XFS or ext4.",
        "ssh NODE findmnt -T /var/lib/kubelet",
    ),
    Known(
        "no-config-file",
        Topic.STARTUP,
        r"failed to read kubelet config file.{0,300}no such file",
        "the kubelet's config file is missing",
        "Restore the file. On a new kubeadm node, kubeadm init or kubeadm join writes it.",
        KUBELET_LOG,
    ),
    BAD_SETTING,
    Known(
        "runtime-storage",
        Topic.STARTUP,
        r"layer not known|failed to recover state: |readlink \S{1,200}overlay\S{0,200}: invalid argument",
        "the runtime's storage is damaged, as after a power cut",
        "Drain the node, stop the kubelet and the runtime, and clear the runtime's storage (crio wipe -f). Every "
        "image must then be pulled again.",
        RUNTIME_LOG,
    ),
    Known(
        "runtime-setting",
        Topic.STARTUP,
        r"failed to load TOML|[Vv]alidating (?:runtime|root|network|api) config: |invalid plugin config: ",
        "the runtime rejects its configuration",
        "Correct the file that the error names, then start the runtime.",
        RUNTIME_LOG,
        detail=r"(/etc/[\w./-]+\.(?:toml|conf))",
    ),
    Known(
        "kubelet-exits",
        Topic.STARTUP,
        r"failed to run Kubelet|Failed to start (?:ContainerManager|cAdvisor)"
        r"|kubelet\.service: (?:Main process exited, code=exited, status=[1-9]|Failed with result 'exit-code')",
        "the kubelet exits as it starts",
        "Fix what its last error names. Starting it again will not help.",
        KUBELET_LOG,
        vague=True,
    ),
)
_TROUBLE = (
    CERTIFICATE_EXPIRED,
    NO_SERVING_CERTIFICATE,
    Known(
        "certificate-or-clock",
        Topic.NODE,
        r"certificate has expired or is not yet valid",
        "a certificate has expired, or the node's clock is wrong",
        "Compare the node's clock with the times in the message. Fix the clock, or else renew the certificate.",
        "ssh NODE timedatectl",
    ),
    Known(
        "two-hugepage-sizes",
        Topic.NODE,
        r"may not have pre-allocated hugepages for multiple page sizes",
        "the API server rejects the node's status, because its Node would have hugepages of two sizes, which "
        "Kubernetes before 1.19 forbids. Usually one is a stale size, such as hugepages-2Mi, from an earlier boot",
        "Remove the stale size from the Node's capacity with node_resources, and restart the kubelet. Check that the "
        "boot line has hugepagesz before hugepages. fix_hugepages does both.",
        "kubectl get node NODE -o jsonpath={.status.capacity}",
    ),
    Known(
        "name-changed",
        Topic.NODE,
        r"is not allowed to modify node|can only access (?:node lease|CSINode) with the same name",
        "the node's host name is not the one in its certificate",
        "Restore the host name, and restart the kubelet. Do not approve a request for the new name.",
        "ssh NODE hostnamectl",
    ),
    Known(
        "unauthorized",
        Topic.NODE,
        r"(?:register node|node status|node lease|ensure lease|getting node|\*v1\.Node).{0,400}"
        r'(?:Unauthorized|User "system:anonymous"|asked for the client to provide credentials)',
        "the API server does not accept the kubelet's credentials",
        "Look for a pending certificate request. On a cloud, check that the node's role may join the cluster.",
        REQUESTS,
        passing=True,
    ),
    Known(
        "unknown-authority",
        Topic.NODE,
        r"(?:register node|node status|ensure lease|getting node|\*v1\.Node).{0,500}x509: certificate (?:signed|is)",
        "the kubelet does not trust the API server's certificate",
        "Give the kubelet's kubeconfig the cluster's current CA, and an address that the certificate names.",
        KUBELET_LOG,
    ),
    Known(
        "api-name-unknown",
        Topic.NODE,
        r"(?:register node|node status|ensure (?:node )?lease|update (?:node )?lease|getting node).{0,500}"
        r"dial tcp: lookup ",
        "the kubelet cannot resolve the API server's name in DNS",
        "Check the node's DNS servers and that name's record, or correct the server in the kubelet's kubeconfig.",
        "ssh NODE cat /etc/resolv.conf",
        passing=True,
        detail=r"lookup ([\w.-]+)",
    ),
    Known(
        "api-unreachable",
        Topic.NODE,
        r"(?:register node|node status|ensure (?:node )?lease|update (?:node )?lease|getting node).{0,500}"
        r"(?:connection refused|no route to host|i/o timeout|no such host|network is unreachable|Client\.Timeout"
        r"|use of closed network connection|deadline exceeded)",
        "the kubelet cannot reach the API server",
        "Check DNS, the route and the load balancer from the node to the API server, and then that server itself.",
        KUBELET_LOG,
        passing=True,
    ),
    RUNTIME_DOWN,
    Known(
        "pleg",
        Topic.NODE,
        r"PLEG is not healthy: pleg was last seen active",
        "PLEG is not healthy, because the container runtime does not finish listing its containers",
        "Look for a hung runtime, a dead mount or too high a load. Restarting the kubelet only resets the clock.",
        RUNTIME_LOG,
    ),
    BAD_NETWORK_CONFIG,
    NO_NETWORK,
    BAD_MANIFEST,
    Known(
        "csi-node",
        Topic.NODE,
        r"CSINode(?:Info)? is not yet initialized|Failed to initialize CSINode",
        "the kubelet cannot write its CSINode",
        "Check its credentials and its connection to the API server, and that it is not newer than that server.",
        KUBELET_LOG,
        passing=True,
    ),
    Known(
        "no-route",
        Topic.NODE,
        r"NoRouteCreated|Node created without a route|Could not create route",
        "the cloud has no route for the node's pods",
        "Read the cloud controller manager's log. The route table may be full, or its account may lack a permission.",
        DESCRIBE_NODE,
        passing=True,
    ),
    Known(
        "no-pod-range",
        Topic.NODE,
        r"CIDRNotAvailable|no remaining CIDRs left to allocate|pod cidr not assigned",
        "the node has no range of pod addresses",
        "Widen the cluster's pod network, or remove Nodes that are gone.",
        DESCRIBE_NODE,
    ),
    Known(
        "image-collection",
        Topic.NODE,
        r"[Ff]ailed to garbage collect required amount of images|FreeDiskSpaceFailed|Insufficient free disk space on"
        r"|wanted to free \d{1,20} bytes, but freed",
        "removing unused images does not free enough disk, so something else fills it",
        "Find what fills the disk. Do not prune images that cannot be pulled again.",
        DISK_USE,
    ),
    Known(
        "container-collection",
        Topic.NODE,
        r"ContainerGCFailed|Container garbage collection failed",
        "the runtime does not answer when the kubelet removes old containers",
        "Look for a hung runtime, a slow disk, or a very large number of dead containers.",
        RUNTIME_LOG,
        passing=True,
    ),
    Known(
        "allocatable-not-enforced",
        Topic.NODE,
        r"Failed to update Node Allocatable Limits|Failed to enforce (?:System|Kube) Reserved Cgroup Limits",
        "the kubelet cannot set the cgroup limits that keep pods from starving the node",
        "Check that the reserved cgroups exist, and that they use less than their limits.",
        KUBELET_LOG,
        passing=True,
    ),
    Known(
        "removal-failed",
        Topic.NODE,
        r"ScaleDownFailed|failed to (?:delete|drain) (?:empty|the) node",
        "the autoscaler fails to remove the node",
        "Fix what the error names: a pod that does not leave, or the autoscaler's access to the cloud.",
        DESCRIBE_NODE,
    ),
    Known(
        "read-only",
        Topic.NODE,
        r"(?:mkdir|open|write) /var/(?:lib/(?:kubelet|containerd|containers|docker)|log/pods)/[^\s~]{1,400}: "
        r"read-only file system",
        "a filesystem of the kubelet or the runtime has become read-only, as after disk errors",
        "Cordon and drain the node, then check the disk and repair the filesystem.",
        KERNEL_LOG,
    ),
    NO_INODES,
    DISK_PRESSURE,
    MEMORY_PRESSURE,
    PID_PRESSURE,
    Known(
        "system-oom",
        Topic.NODE,
        r"System OOM encountered",
        "the node ran out of memory before the kubelet could evict a pod",
        "Give its pods memory limits, and raise systemReserved or the eviction threshold.",
        DESCRIBE_NODE,
    ),
    Known(
        "never-reported",
        Topic.NODE,
        r"Kubelet never posted node status|NodeStatusNeverUpdated",
        "no kubelet has ever reported for this Node",
        "Look for a changed host name: the machine may have joined under another.",
        "kubectl get nodes -o wide",
    ),
    Known(
        "kubelet-starting",
        Topic.NODE,
        r"status check may not have completed yet|pleg has yet to be successful",
        "the kubelet has had no answer from the runtime since it started",
        "See whether the kubelet keeps restarting, and whether the runtime answers crictl ps.",
        KUBELET_LOG,
        passing=True,
        vague=True,
    ),
    SHUTTING_DOWN,
    EVICTED,
    SILENT,
    NOT_READY,
)
ALL = (*_STARTUP, *_TROUBLE)
