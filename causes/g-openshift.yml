---
# What rpm-ostree, ovs-configuration, TuneD, and the node operators for configuration, tuning, SR-IOV, networks and VMs say.
- id: ostree-no-packages
  topic: daemon
  pattern: No packages in transaction
  meaning: >-
    rpm-ostree is asked for layered packages or overrides that leave it nothing to install, probably ones added by hand
    that the new OS image already has
  advice: >-
    Read the layered packages and overrides in rpm-ostree status, and take off those added by hand with rpm-ostree
    uninstall. If no MachineConfig sets extensions or a kernelType, rpm-ostree reset takes off all at once.
  command: ssh NODE rpm-ostree status
  source: https://github.com/coreos/rpm-ostree/blob/main/src/libpriv/rpmostree-core.cxx
  outranks: [os-update]
  matches:
    - 'failed to update OS to quay.io/os@sha256:12: error running rpm-ostree rebase --experimental: error: No packages in transaction'

- id: ostree-package-conflict
  topic: daemon
  pattern:
    - Could not depsolve transaction
    - Base packages would be removed
    - Forbidden base package replacements
    - 'is already provided by: .{1,300}Use --allow-inactive'
  meaning: a package that is layered on the node conflicts with the packages of the new OS image
  advice: >-
    Take that package off with rpm-ostree uninstall, let the update run, and add it again in a version that fits. If no
    MachineConfig sets extensions or a kernelType, rpm-ostree reset takes off all layered packages at once.
  command: ssh NODE rpm-ostree status
  detail: 'Problem(?: 1)?: package (\S+)'
  source: https://github.com/coreos/rpm-ostree/blob/main/src/libpriv/rpmostree-core.cxx
  outranks: [os-update]
  matches:
    - >-
      error running rpm-ostree rebase: error: Could not depsolve transaction; 1 problem detected: Problem: package
      agent-1.2-1.x86_64 requires glibc = 2.34-60, but none of the providers can be installed
    - 'error running rpm-ostree rebase: error: Base packages would be removed: openssl-libs-3.0.7-24.el9.x86_64'
    - 'Forbidden base package replacements: glibc 2.34-100.el9 -> 2.34-125.el9 (baseos)'
    - 'error: "usbguard" is already provided by: usbguard-1.0.0-15.el9.x86_64. Use --allow-inactive to explicitly require it.'

- id: ostree-package-missing
  topic: daemon
  pattern:
    - 'error: Packages not found: '
    - 'error: No enabled repositories'
    - 'error: Updating rpm-md repo '''
  meaning: a package is layered on the node, and no repository that the node can reach offers it for the new OS image
  advice: >-
    Take a package that was added by hand off with rpm-ostree uninstall. Otherwise repair or disable the repository in
    /etc/yum.repos.d.
  command: ssh NODE rpm-ostree status
  detail: 'Packages not found: ([\w.+-]+)|rpm-md repo ''(\S+)'''
  source: https://github.com/coreos/rpm-ostree/blob/main/src/libpriv/rpmostree-core.cxx
  outranks: [os-update]
  matches:
    - 'error running rpm-ostree rebase: error: Packages not found: htop'
    - 'error running rpm-ostree rebase: error: No enabled repositories'
    - 'error running rpm-ostree rebase: error: Updating rpm-md repo ''epel'': cannot update repo ''epel'': Cannot download repomd.xml'

- id: ostree-busy
  topic: daemon
  pattern: 'error: Transaction in progress'
  meaning: an earlier rpm-ostree transaction still runs or hangs on the node
  advice: >-
    Wait if rpm-ostree status shows progress. If it does not, restart rpm-ostreed.service, and the daemon tries again.
  command: ssh NODE rpm-ostree status
  source: https://github.com/coreos/rpm-ostree/blob/main/src/daemon/rpmostreed-sysroot.cxx
  outranks: [os-update]
  passing: true
  matches:
    - 'error running rpm-ostree rebase --experimental: error: Transaction in progress: (null)'

- id: ostree-not-requested
  topic: daemon
  pattern: 'Package/capability ''\S{1,200}'' is (?:not currently|already) requested'
  meaning: >-
    the node's layered packages are not those that its current config lists, as an extension was added or removed by
    hand
  advice: >-
    Put that package back as the current config has it, with rpm-ostree install or rpm-ostree uninstall, and change
    extensions only through a MachineConfig.
  command: ssh NODE rpm-ostree status
  detail: 'capability ''(\S+)'''
  source: https://github.com/coreos/rpm-ostree/blob/main/rust/src/treefile.rs
  outranks: [os-update]
  matches:
    - 'error running rpm-ostree update --uninstall usbguard: error: Package/capability ''usbguard'' is not currently requested'
    - 'error running rpm-ostree update --install usbguard: error: Package/capability ''usbguard'' is already requested'

- id: ostree-no-space
  topic: daemon
  pattern: 'min-free-space-(?:percent|size) \S{1,20} would be exceeded'
  meaning: the node's root filesystem has too little space for the new OS image
  advice: >-
    Free or add space in /sysroot, which /var usually shares. Unused container images and old journals often take it.
  command: ssh NODE df -h /sysroot /var
  source: https://github.com/ostreedev/ostree/blob/main/src/libostree/ostree-repo-commit.c
  outranks: [os-update]
  matches:
    - 'error running rpm-ostree rebase: error: Writing content object: min-free-space-percent ''3%'' would be exceeded, at least 12.3 MB requested'
    - 'error: Writing content object: min-free-space-size 500MB would be exceeded'

- id: boot-partition-full
  topic: daemon
  pattern: 'Installing kernel: .{0,300}No space left on device'
  meaning: /boot has no room for the new kernel, so the node keeps booting its earlier OS image
  advice: >-
    Drop the rollback deployment with rpm-ostree cleanup -r, and move anything else that was put in /boot. Then let the
    update run again.
  command: ssh NODE df -h /boot
  source: https://github.com/ostreedev/ostree/blob/main/src/libostree/ostree-sysroot-deploy.c
  outranks: [wrong-os-image]
  matches:
    - 'ostree[4242]: error: Installing kernel: regfile copy: No space left on device'

- id: ostree-not-finalized
  topic: daemon
  pattern: 'ostree-finalize-staged\.service failed on previous boot'
  meaning: >-
    the new OS image was staged, but writing its boot entry failed at shutdown, so the node booted the earlier one
  advice: >-
    Read the previous boot's log of ostree-finalize-staged, and correct what it names, often a full /boot or a changed
    SELinux policy.
  command: ssh NODE sudo journalctl -b -1 -u ostree-finalize-staged --no-pager
  source: https://github.com/ostreedev/ostree/blob/main/src/libostree/ostree-sysroot-deploy.c
  outranks: [wrong-os-image]
  matches:
    - 'error: ostree-finalize-staged.service failed on previous boot: Finalizing deployment: Finalizing SELinux policy: Child process exited with code 1'

- id: ostree-argument-missing
  topic: daemon
  pattern: 'rpm-ostree kargs.{0,1200}No (?:key|karg) ''\S{1,200}'' found'
  meaning: the update removes a kernel argument that is no longer in the node's boot entry, as it was changed by hand
  advice: Restore that argument with node_kernel_arguments, so that the daemon can remove it itself.
  command: ssh NODE rpm-ostree kargs
  detail: 'No \w+ ''(\S+)'' found'
  source: https://github.com/ostreedev/ostree/blob/main/src/libostree/ostree-kernel-args.c
  outranks: [os-update]
  matches:
    - 'error running rpm-ostree kargs --delete=nosmt: error: No key ''nosmt'' found'
    - 'error running rpm-ostree kargs --delete=hugepages=4: error: No karg ''hugepages=4'' found'

- id: extension-unknown
  topic: daemon
  pattern:
    - invalid extensions found
    - 'kernelType=\S{1,40} is invalid'
  meaning: a MachineConfig names an extension or a kernelType that this release does not have
  advice: Correct or take out that name in the MachineConfig's extensions or kernelType.
  command: oc get machineconfigs --sort-by=.metadata.creationTimestamp
  detail: 'extensions found: \[([^\]]+)\]|(kernelType=\S+)'
  source: https://github.com/openshift/machine-config-operator/blob/main/pkg/controller/common/helpers.go
  outranks: [unreconcilable]
  matches:
    - 'Failed to render configuration for pool worker: invalid extensions found: [htop]'
    - 'Failed to render configuration for pool worker: kernelType=rt is invalid'

- id: required-pool-paused
  topic: daemon
  pattern: 'required MachineConfigPool \S{1,260} (?:is|was) paused'
  meaning: a pool that the upgrade must update is paused
  advice: Find out why it was paused, then set its spec.paused to false.
  command: oc get machineconfigpools
  detail: 'MachineConfigPool (\S+) \w+ paused'
  source: https://github.com/openshift/machine-config-operator/blob/main/pkg/operator/sync.go
  matches:
    - 'error during syncRequiredMachineConfigPools: required MachineConfigPool master is paused and cannot sync until it is unpaused'
    - the required MachineConfigPool master was paused with no pending updates; no further syncing will occur until it is unpaused

- id: br-ex-no-gateway
  topic: startup
  pattern: 'ERROR: Unable to find default gateway interface'
  meaning: ovs-configuration cannot build br-ex, because the node has no default route by which to choose an interface
  advice: >-
    Restore the default route: check the link, the DHCP lease or the gateway in the interface's NetworkManager profile.
    Then reboot the node.
  command: ssh NODE sudo journalctl -b -u ovs-configuration --no-pager
  source: https://github.com/openshift/machine-config-operator/blob/main/templates/common/_base/files/configure-ovs-network.yaml
  matches:
    - 'configure-ovs.sh[1412]: ERROR: Unable to find default gateway interface'

- id: br-ex-not-up
  topic: startup
  pattern:
    - 'ERROR: Cannot bring up connection \S{1,80} after \d{1,3} attempts'
    - 'ERROR: Cannot bring up any slave interface for master interface'
  meaning: >-
    ovs-configuration built br-ex, but NetworkManager cannot activate it, probably because it gets no DHCP lease or the
    bond or VLAN under it is down
  advice: >-
    Read NetworkManager's log for that connection. Check DHCP for each address family that the profile requires, the
    bond's ports, and duplicate profiles for the interface.
  command: ssh NODE sudo journalctl -b -u ovs-configuration --no-pager
  detail: 'up connection (\S+) after'
  source: https://github.com/openshift/machine-config-operator/blob/main/templates/common/_base/files/configure-ovs-network.yaml
  matches:
    - 'configure-ovs.sh[1412]: ERROR: Cannot bring up connection ovs-if-br-ex after 10 attempts'
    - 'configure-ovs.sh[1412]: ERROR: Cannot bring up any slave interface for master interface: bond0'

- id: br-ex-no-profile
  topic: startup
  pattern:
    - 'ERROR: cannot find connection for interface'
    - 'ERROR: unable to determine vlan_(?:id|parent) for vlan connection'
    - conn file after cloning from
  meaning: ovs-configuration finds no usable NetworkManager profile of the node's main interface to build br-ex from
  advice: >-
    Give that interface one complete keyfile in /etc/NetworkManager/system-connections, owned by root with mode 0600,
    and reboot the node.
  command: ssh NODE nmcli connection show
  source: https://github.com/openshift/machine-config-operator/blob/main/templates/common/_base/files/configure-ovs-network.yaml
  matches:
    - 'configure-ovs.sh[1412]: ERROR: cannot find connection for interface: ens3'
    - 'ERROR: unable to determine vlan_id for vlan connection: 1a2b'
    - 'ERROR: unable to determine vlan_parent for vlan connection: 1a2b'
    - 'ERROR: could not find ovs-if-br-ex conn file after cloning from 1a2b'

- id: br-ex-failed
  topic: startup
  pattern:
    - configure-ovs exited with error
    - 'ovs-configuration\.service: (?:Failed with result|Main process exited, code=exited, status=[1-9])'
  meaning: >-
    ovs-configuration failed to move the node's main interface into the bridge br-ex, without which OVN-Kubernetes
    cannot run
  advice: >-
    Read the first ERROR in that unit's log, from the console if the node is off the network. It is probably a missing
    default route, no DHCP lease, or a NetworkManager profile that was changed.
  command: ssh NODE sudo journalctl -b -u ovs-configuration --no-pager
  source: https://github.com/openshift/machine-config-operator/blob/main/templates/common/_base/files/configure-ovs-network.yaml
  matches:
    - 'configure-ovs.sh[1412]: ERROR: configure-ovs exited with error: 1'
    - 'systemd[1]: ovs-configuration.service: Failed with result ''exit-code''.'
    - 'systemd[1]: ovs-configuration.service: Main process exited, code=exited, status=1/FAILURE'

- id: bootcmdline-conflict
  topic: daemon
  pattern: Profiles with bootcmdline conflict
  meaning: >-
    nodes with unlike CPUs share one pool, so TuneD computes different kernel arguments for them and the Node Tuning
    Operator applies none
  advice: >-
    Put the nodes of each CPU count and topology in a separate MachineConfigPool, each with a PerformanceProfile or
    Tuned of its own.
  command: oc get nodes -o custom-columns=NAME:.metadata.name,CPUS:.status.capacity.cpu
  source: https://github.com/openshift/cluster-node-tuning-operator/blob/main/pkg/operator/status.go
  matches:
    - node-tuning 4.16.3 True False True 12m 2/6 Profiles with bootcmdline conflict

- id: tuned-no-sysctl
  topic: daemon
  pattern:
    - 'Failed to (?:read|set) sysctl parameter ''\S{1,200}''.{0,200}the parameter does not exist'
    - 'sysctl option \S{1,200} will not be set, failed to read the original value'
  meaning: >-
    the TuneD profile sets a sysctl that this kernel does not have, as it is misspelt, was removed, or belongs to a
    module that is not loaded
  advice: >-
    Correct or take out that line of the profile's [sysctl] section, or load its module first. The kernel.sched_
    settings have moved to the [scheduler] section.
  command: oc -n openshift-cluster-node-tuning-operator describe profiles.tuned.openshift.io NODE
  detail: 'sysctl (?:parameter ''|option )([^\s'']+)'
  source: https://github.com/redhat-performance/tuned/blob/master/tuned/plugins/plugin_sysctl.py
  matches:
    - 'ERROR tuned.plugins.plugin_sysctl: Failed to read sysctl parameter ''kernel.sched_min_granularity_ns'', the parameter does not exist'
    - 'ERROR tuned.plugins.plugin_sysctl: Failed to set sysctl parameter ''net.ipv4.tcp_tw_recycle'' to ''1'', the parameter does not exist'
    - 'ERROR tuned.plugins.plugin_sysctl: sysctl option net.core.somaxcon will not be set, failed to read the original value.'

- id: tuned-bad-value
  topic: daemon
  pattern:
    - 'Failed to set sysctl parameter ''\S{1,200}'' to ''.{0,200}Invalid argument'
    - 'Writing to file ''/(?:proc|sys)/\S{1,300}'' error: .{0,30}Invalid argument'
  meaning: the kernel refuses a value that the TuneD profile sets
  advice: Correct that value in the profile. Write it without quotes, and within the range that this kernel takes.
  command: oc -n openshift-cluster-node-tuning-operator describe profiles.tuned.openshift.io NODE
  detail: '(?:parameter|to file) ''(\S+)'''
  source: https://github.com/redhat-performance/tuned/blob/master/tuned/utils/commands.py
  matches:
    - 'ERROR tuned.plugins.plugin_sysctl: Failed to set sysctl parameter ''vm.swappiness'' to ''500'': [Errno 22] Invalid argument'
    - 'ERROR tuned.utils.commands: Writing to file ''/proc/sys/vm/swappiness'' error: ''[Errno 22] Invalid argument'''
    - 'ERROR tuned.utils.commands: Writing to file ''/sys/kernel/mm/transparent_hugepage/enabled'' error: ''[Errno 22] Invalid argument'''

- id: tuned-no-profile
  topic: daemon
  pattern: 'Cannot find profile ''\S{1,200}'' in'
  meaning: a TuneD profile that is recommended or included does not exist on the node
  advice: >-
    Correct the name in the Tuned's recommend or include line, or create that profile. A PerformanceProfile's is named
    openshift-node-performance- and its own name.
  command: oc -n openshift-cluster-node-tuning-operator describe profiles.tuned.openshift.io NODE
  detail: 'find profile ''(\S+)'''
  source: https://github.com/redhat-performance/tuned/blob/master/tuned/profiles/loader.py
  matches:
    - >-
      ERROR tuned.daemon.daemon: Cannot set initial profile. No tunings will be enabled: Cannot load profile(s) 'db':
      Cannot find profile 'openshift-nodes' in '['/etc/tuned', '/usr/lib/tuned']'.

- id: tuned-wrong-cpus
  topic: daemon
  pattern:
    - Invalid (?:isolated_cores|banned_cpus) specified
    - '[Aa]ssertion ''isolated_cores [^'']{1,200}'' failed'
  meaning: the TuneD profile's isolated CPUs are not set, or name CPUs that the node does not have online
  advice: >-
    Set isolated_cores, or the PerformanceProfile's isolated CPUs, to CPUs of this node. Nodes with other CPUs need a
    pool and a profile of their own.
  command: ssh NODE cat /sys/devices/system/cpu/online
  source: https://github.com/redhat-performance/tuned/blob/master/tuned/plugins/plugin_scheduler.py
  matches:
    - 'ERROR tuned.plugins.plugin_scheduler: Invalid isolated_cores specified, ''2-63'' does not match available cores ''0-31'''
    - 'ERROR tuned.plugins.plugin_irqbalance: Invalid banned_cpus specified, ''2-63'' does not match available cores ''0-31'''
    - 'Cannot load profile(s) ''cpu-partitioning'': Assertion ''isolated_cores contains online CPU(s)'' failed.'

- id: tuned-no-module
  topic: daemon
  pattern: 'kernel module ''\S{1,60}'' not found, skipping it'
  meaning: the TuneD profile names a kernel module that the node does not have
  advice: 'Correct or take out that line of the profile''s [modules] section, or install the module.'
  command: oc -n openshift-cluster-node-tuning-operator describe profiles.tuned.openshift.io NODE
  detail: 'kernel module ''(\S+)'''
  source: https://github.com/redhat-performance/tuned/blob/master/tuned/plugins/plugin_modules.py
  matches:
    - 'ERROR tuned.plugins.plugin_modules: kernel module ''nf_conntrack_ipv4'' not found, skipping it'

- id: tuned-overridden
  topic: daemon
  pattern: issued one or more sysctl override message
  meaning: a file in the node's sysctl.d sets the same sysctl as the TuneD profile, and wins
  advice: >-
    Set that sysctl in one place only: take it out of the profile, or out of the file or MachineConfig that also has it.
  command: oc -n openshift-cluster-node-tuning-operator describe profiles.tuned.openshift.io NODE
  source: https://github.com/openshift/cluster-node-tuning-operator/blob/main/pkg/tuned/status.go
  matches:
    - >-
      TuneD daemon issued one or more sysctl override message(s) during profile application. Use reapply_sysctl=true or
      remove conflicting sysctl vm.max_map_count

- id: tuned-duplicate
  topic: daemon
  pattern:
    - '[Dd]uplicate TuneD profile \S{1,260} with conflicting content'
    - 'have the same priority \d{1,6} and match'
  meaning: two Tuned objects compete for the node, with one profile name or one priority
  advice: >-
    Give each profile a name of its own, and each recommend entry that can match the same node a priority of its own.
  command: oc -n openshift-cluster-node-tuning-operator get tuneds -o yaml
  source: https://github.com/openshift/cluster-node-tuning-operator/blob/main/pkg/operator/validator.go
  matches:
    - Duplicate TuneD profile "db" with conflicting content detected.
    - profiles db/web have the same priority 20 and match w1; please use a different priority for your custom profiles!

- id: tuned-error
  topic: daemon
  pattern:
    - TuneD daemon issued one or more error message
    - 'ERROR tuned\.(?:plugins|daemon|profiles|units)\.'
  meaning: TuneD could not apply a part of the node's profile
  advice: >-
    Correct the section of the profile that TuneD's ERROR line is about. The plugin's name in that line is the
    section's.
  command: oc -n openshift-cluster-node-tuning-operator describe profiles.tuned.openshift.io NODE
  source: https://github.com/openshift/cluster-node-tuning-operator/blob/main/pkg/tuned/status.go
  vague: true
  matches:
    - 'TuneD daemon issued one or more error message(s) during profile application. TuneD stderr:'
    - 'ERROR tuned.plugins.plugin_net: invalid channels parameter: ''combined'''
    - 'ERROR tuned.daemon.controller: Failed to apply profile ''db'''
    - 'ERROR tuned.profiles.functions.parser: invalid function name ''cpulst'''
    - 'ERROR tuned.units.manager: failed to initialize plugin bootloader'

- id: sriov-numvfs-no-space
  topic: daemon
  pattern: 'sriov_numvfs: (?:write error: )?[Nn]o space left on device'
  meaning: >-
    the network card has too few MSI-X interrupt vectors left for that many virtual functions, which the kernel reports
    as no space, though no disk is full
  advice: >-
    Lower numVfs in the SriovNetworkNodePolicy, or free vectors: keep the irdma module from loading if RDMA is not used,
    or give the card fewer queues. Then reboot the node.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  detail: 'devices/(\S+)/sriov_numvfs'
  source: https://github.com/openshift/sriov-network-operator/pull/1185
  outranks: [disk-full]
  matches:
    - '"SetSriovNumVfs(): fail to set NumVfs file" error="write /sys/bus/pci/devices/0000:3b:00.0/sriov_numvfs: no space left on device"'

- id: sriov-numvfs-no-memory
  topic: daemon
  pattern: 'sriov_numvfs: cannot allocate memory'
  meaning: the firmware has probably set aside no PCI address space for the card's virtual functions
  advice: Turn on SR-IOV in the firmware, for the board and for the card, or boot with pci=realloc.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  detail: 'devices/(\S+)/sriov_numvfs'
  source: https://github.com/k8snetworkplumbingwg/sriov-network-operator/blob/master/pkg/host/internal/sriov/sriov.go
  matches:
    - '"SetSriovNumVfs(): fail to set NumVfs file" error="write /sys/bus/pci/devices/0000:3b:00.0/sriov_numvfs: cannot allocate memory"'

- id: sriov-too-many
  topic: daemon
  pattern:
    - 'NumVfs \(\d{1,5}\) is larger than TotalVfs'
    - 'numVfs\(\d{1,5}\) in CR \S{1,260} exceed the maximum allowed value'
  meaning: the policy asks for more virtual functions than the card's firmware offers
  advice: Lower numVfs in the SriovNetworkNodePolicy, or turn on SR-IOV and raise the number in the card's firmware.
  command: kubectl get sriovnetworknodestates -A -o yaml
  source: https://github.com/k8snetworkplumbingwg/sriov-network-operator/blob/master/pkg/host/internal/sriov/sriov.go
  matches:
    - 'cannot config SRIOV device: NumVfs (64) is larger than TotalVfs (8)'
    - 'admission webhook denied the request: numVfs(128) in CR dpdk exceed the maximum allowed value(64) interface(ens1f0)'

- id: sriov-no-iommu
  topic: daemon
  pattern: make sure IOMMU is enabled in BIOS
  meaning: the node's IOMMU is off, so a virtual function cannot be bound to vfio-pci
  advice: Turn on VT-d or AMD-Vi in the firmware, and boot with intel_iommu=on iommu=pt.
  command: ssh NODE ls /sys/kernel/iommu_groups
  source: https://github.com/k8snetworkplumbingwg/sriov-network-operator/blob/master/pkg/host/internal/kernel/kernel.go
  matches:
    - 'cannot bind driver vfio-pci to device 0000:3b:02.0, make sure IOMMU is enabled in BIOS. readlink iommu_group: no such file or directory'

- id: sriov-lockdown
  topic: daemon
  pattern: mellanox device detected when in lockdown mode
  meaning: Secure Boot keeps the SR-IOV operator from changing the firmware settings of a Mellanox card
  advice: >-
    Set SRIOV_EN and NUM_OF_VFS in the card's firmware yourself, and add mellanox to disablePlugins in the
    SriovOperatorConfig.
  command: kubectl get sriovnetworknodestates -A -o yaml
  source: https://github.com/k8snetworkplumbingwg/sriov-network-operator/blob/master/pkg/plugins/mellanox/mellanox_plugin.go
  matches:
    - 'lastSyncError: mellanox device detected when in lockdown mode'

- id: sriov-no-function
  topic: sandbox
  pattern: VF pci addr is required
  meaning: the pod was given no virtual function for its SR-IOV network, as it does not request that resource
  advice: >-
    Add the resource to the pod's requests and limits, or get the network resources injector running. The
    NetworkAttachmentDefinition needs its resourceName annotation.
  command: kubectl -n NAMESPACE describe pod POD
  source: https://github.com/k8snetworkplumbingwg/sriov-cni/blob/master/pkg/config/config.go
  matches:
    - 'error adding container to network "dpdk": SRIOV-CNI failed to load netconf: LoadConf(): VF pci addr is required'

- id: sriov-function-taken
  topic: sandbox
  pattern: 'pci address \S{1,20} is already allocated'
  meaning: the virtual function that the pod was given is still held by an earlier pod's network namespace
  advice: >-
    Find the earlier pod on the node that is stuck in Terminating, and fix what keeps it. If there is none, drain and
    reboot the node.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  detail: 'pci address (\S+)'
  source: https://github.com/k8snetworkplumbingwg/sriov-cni/blob/master/pkg/config/config.go
  passing: true
  matches:
    - 'SRIOV-CNI failed to load netconf: pci address 0000:3b:02.1 is already allocated'

- id: nmstate-rolled-back
  topic: daemon
  pattern: 'rolling back desired state configuration: failed runn?in?g probes'
  meaning: the network policy cut the node off from its gateway, DNS or API server, so nmstate undid it
  advice: >-
    If the policy moves the node's main interface into a bond or bridge, give that the address, default route and DNS
    servers too. Check the switch's VLAN and bond settings.
  command: kubectl describe nodenetworkconfigurationenactments
  source: https://github.com/nmstate/kubernetes-nmstate/blob/main/pkg/client/client.go
  matches:
    - 'rolling back desired state configuration: failed runnig probes after network changes: failed runnig probe ''ping'' with after network reconfiguration'

- id: nmstate-no-interface
  topic: daemon
  pattern: 'Failed to find unknown type interface \S{1,40} in current state'
  meaning: the network policy names an interface that this node does not have
  advice: Correct the name, or give nodes with other interface names a policy of their own with a nodeSelector.
  command: kubectl get nodenetworkstate NODE -o yaml
  detail: 'type interface (\S+)'
  source: https://github.com/nmstate/nmstate/blob/base/rust/src/lib/ifaces/inter_ifaces.rs
  matches:
    - 'NmstateError: InvalidArgument: Failed to find unknown type interface ens4 in current state'

- id: nmstate-not-applied
  topic: daemon
  pattern: 'Verification failure: \S{1,200} desire '''
  meaning: >-
    a setting of the network policy did not hold on the node, probably because the card or driver does not support that
    value
  advice: >-
    Compare the desired and current values in the message, and change or take out that setting in the
    NodeNetworkConfigurationPolicy.
  command: kubectl describe nodenetworkconfigurationenactments
  detail: 'Verification failure: (\S+)'
  source: https://github.com/nmstate/nmstate/blob/base/rust/src/lib/query_apply/iface.rs
  matches:
    - 'NmstateError: VerificationError: Verification failure: ens4.interface.mtu desire ''9216'', current ''1500'''

- id: virt-handler-silent
  topic: node
  pattern: 'virt-handler (?:on node \S{1,260} )?is not responsive'
  meaning: the node's virt-handler has stopped sending its heartbeat, so KubeVirt schedules no VMs there
  advice: Get the virt-handler pod on that node running, and read its log for errors in reaching the API server.
  command: kubectl get pods -A -o wide -l kubevirt.io=virt-handler
  source: https://github.com/kubevirt/kubevirt/blob/main/pkg/virt-controller/watch/node/node.go
  passing: true
  matches:
    - NodeUnresponsive node/w1 virt-handler is not responsive, marking node as unresponsive

- id: migration-no-target
  topic: migration
  pattern:
    - 'Migration target pod for VMI \S{1,520} is currently unschedulable'
    - 'unschedulable pod \S{1,520} timeout period exceeded'
  meaning: no other node can take the VM, probably for lack of free memory or of its CPU model, devices or labels
  advice: Read the FailedScheduling Event of the target virt-launcher pod, and make room on a node that fits or add one.
  command: kubectl get events -A --field-selector reason=FailedScheduling
  source: https://github.com/kubevirt/kubevirt/blob/main/pkg/virt-controller/watch/migration/migration.go
  passing: true
  matches:
    - 'Migration target pod for VMI [shop/db] is currently unschedulable.'
    - unschedulable pod shop/virt-launcher-db-x2x4z timeout period exceeded
