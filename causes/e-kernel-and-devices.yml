---
# What the kernel and its drivers say of memory, networks, disks and devices.
- id: kernel-oom
  topic: kernel
  pattern:
    - '(?<!cgroup )Out of memory: Kill(?:ed)? process \d'
    - Out of memory and no killable processes
  meaning: the whole node ran out of memory, and not one container alone, so the kernel killed a process
  advice: >-
    Give its pods memory limits, and raise systemReserved or the eviction threshold so that the kubelet evicts first.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  detail: 'process \d+ \(([^)]+)\)'
  source: https://github.com/torvalds/linux/blob/v6.1/mm/oom_kill.c
  passing: true
  matches:
    - 'Out of memory: Killed process 4242 (java) total-vm:8123456kB, anon-rss:6123456kB, file-rss:0kB'
    - Out of memory and no killable processes...
  never_matches:
    - 'Memory cgroup out of memory: Killed process 4242 (java)'

- id: page-allocation
  topic: kernel
  pattern: 'page allocation failure: order:'
  meaning: the kernel found no free block of memory for itself, as memory is fragmented or its reserve is too small
  advice: Raise vm.min_free_kbytes moderately, and leave more memory unbooked with systemReserved.
  command: ssh NODE cat /proc/buddyinfo
  source: https://github.com/torvalds/linux/blob/v6.1/mm/page_alloc.c
  passing: true
  matches:
    - 'runc:[1:CHILD]: page allocation failure: order:6, mode:0x40dc0(GFP_KERNEL|__GFP_COMP|__GFP_ZERO)'

- id: memory-page-failed
  topic: kernel
  pattern: 'Memory failure: 0x[\da-f]{1,16}: recovery action for'
  meaning: a memory module had an error that could not be corrected, and the kernel gave up that page
  advice: >-
    Cordon and drain the node, then have the module replaced. On a cloud, stop and start the instance to change its
    host.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  source: https://github.com/torvalds/linux/blob/v6.1/mm/memory-failure.c
  matches:
    - 'Memory failure: 0x1a2b3c: recovery action for dirty LRU page: Recovered'

- id: kernel-panic
  topic: kernel
  pattern: Kernel panic - not syncing
  meaning: the node's kernel crashed
  advice: >-
    Save the trace from the console or kdump, since its first lines name the driver or fault. If it began with a kernel
    update, boot the earlier kernel.
  command: ssh NODE sudo ls /var/crash /var/lib/systemd/pstore
  detail: 'not syncing: (.{1,60})'
  source: https://github.com/torvalds/linux/blob/v6.1/kernel/panic.c
  matches:
    - 'Kernel panic - not syncing: Fatal exception in interrupt'

- id: cpu-starved
  topic: kernel
  pattern:
    - 'BUG: workqueue lockup - pool'
    - 'sched: RT throttling activated'
  meaning: a task keeps a CPU so busy that the kernel's own work waits, probably one with a real-time priority
  advice: >-
    Find the task with a FIFO or RR policy, and pin it to isolated CPUs or lower its priority. On a virtual machine,
    look at its host's load too.
  command: ssh NODE ps -eLo psr,cls,rtprio,pcpu,comm --sort=-pcpu
  source: https://github.com/torvalds/linux/blob/v6.1/kernel/workqueue.c
  passing: true
  matches:
    - 'BUG: workqueue lockup - pool cpus=3 node=0 flags=0x0 nice=0 stuck for 58s!'
    - 'sched: RT throttling activated'

- id: cpu-too-hot
  topic: kernel
  pattern: temperature (?:is )?above threshold, cpu clock (?:is )?throttled
  meaning: a CPU is too hot, and slows itself down
  advice: Check the node's fans, airflow and inlet temperature in its BMC.
  command: ssh NODE sudo ipmitool sdr type temperature
  source: https://github.com/torvalds/linux/blob/v6.1/drivers/thermal/intel/therm_throt.c
  passing: true
  matches:
    - 'CPU12: Package temperature is above threshold, cpu clock is throttled (total events = 412)'

- id: neighbour-table-full
  topic: kernel
  pattern: '(?:arp|ndisc)_cache: neighbou?r table overflow'
  meaning: the node's ARP or IPv6 neighbour table is full, so it cannot reach new addresses
  advice: >-
    Raise net.ipv4.neigh.default.gc_thresh1, gc_thresh2 and gc_thresh3, and those of net.ipv6, above the number of pods
    and nodes that it talks to.
  command: ssh NODE sysctl net.ipv4.neigh.default.gc_thresh3
  source: https://github.com/torvalds/linux/blob/v6.1/net/core/neighbour.c
  matches:
    - 'neighbour: arp_cache: neighbor table overflow!'
    - 'neighbour: ndisc_cache: neighbor table overflow!'

- id: tcp-memory
  topic: kernel
  pattern:
    - out of memory -- consider tuning tcp_mem
    - 'TCP: too many orphaned sockets'
  meaning: the node's TCP sockets have reached the kernel's limit for them, so connections stall or are reset
  advice: >-
    Find the pod that leaks sockets or does not read from them. If the load is real, raise net.ipv4.tcp_mem or
    net.ipv4.tcp_max_orphans.
  command: ssh NODE cat /proc/net/sockstat
  source: https://github.com/torvalds/linux/blob/v6.1/net/ipv4/tcp.c
  passing: true
  matches:
    - 'TCP: out of memory -- consider tuning tcp_mem'
    - 'TCP: too many orphaned sockets'

- id: interface-leak
  topic: kernel
  pattern: 'unregister_netdevice: waiting for \S{1,20} to become free'
  meaning: the kernel has leaked a reference to a pod's interface, which can stall the creation and removal of pods
  advice: If it goes on for minutes, drain and reboot the node, and move to a newer kernel.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  source: https://github.com/torvalds/linux/blob/v6.1/net/core/dev.c
  passing: true
  matches:
    - 'unregister_netdevice: waiting for eth0 to become free. Usage count = 1'

- id: nic-hangs
  topic: kernel
  pattern:
    - 'NETDEV WATCHDOG: .{0,80}transmit queue \d{1,4} timed out'
    - Detected (?:Tx|Hardware) Unit Hang
    - 'ena \S{1,20} .{0,30}Keep alive watchdog timeout'
  meaning: a network card stopped sending and had to be reset, probably through a fault of its driver or firmware
  advice: >-
    Update the card's firmware and driver. On an e1000e card, turning off tso and gso with ethtool -K often cures it.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  source: https://github.com/torvalds/linux/blob/v6.1/net/sched/sch_generic.c
  passing: true
  matches:
    - 'NETDEV WATCHDOG: ens1f0 (i40e): transmit queue 12 timed out'
    - 'ixgbe 0000:3b:00.0 ens1f0: Detected Tx Unit Hang'
    - 'e1000e 0000:00:1f.6 eno1: Detected Hardware Unit Hang:'
    - 'ena 0000:00:05.0 eth0: Keep alive watchdog timeout.'

- id: nic-firmware
  topic: kernel
  pattern:
    - 'Firmware recovery mode detected\. Limiting functionality'
    - device's health compromised - reached miss count
  meaning: the firmware of a network card has failed
  advice: Drain the node, power it off and on, and update the card's firmware. If it recurs, have the card replaced.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  source: https://github.com/torvalds/linux/blob/v6.1/drivers/net/ethernet/intel/i40e/i40e_main.c
  matches:
    - 'i40e 0000:3b:00.0: Firmware recovery mode detected. Limiting functionality.'
    - 'mlx5_core 0000:5e:00.0: poll_health:819:(pid 0): device''s health compromised - reached miss count'

- id: nic-safe-mode
  topic: kernel
  pattern: 'DDP [Pp]ackage.{0,250}Entering [Ss]afe [Mm]ode'
  meaning: the ice driver could not load its DDP package, so the card runs with one queue and no SR-IOV
  advice: Install the firmware package that has intel/ice/ddp/ice.pkg, add it to the initramfs, and reboot.
  command: ssh NODE ls -l /lib/firmware/intel/ice/ddp
  source: https://github.com/torvalds/linux/blob/v6.1/drivers/net/ethernet/intel/ice/ice_main.c
  matches:
    - 'ice 0000:3b:00.0: The DDP package file was not found or could not be read. Entering Safe Mode'

- id: bond-no-partner
  topic: kernel
  pattern: 'No 802\.3ad response from the link partner'
  meaning: the switch does not answer the LACP of the node's bond
  advice: Put the switch ports in one LACP port channel, or change the bond's mode to active-backup.
  command: ssh NODE grep -r . /proc/net/bonding
  source: https://github.com/torvalds/linux/blob/v6.1/drivers/net/bonding/bond_3ad.c
  passing: true
  matches:
    - 'bond0: Warning: No 802.3ad response from the link partner for any adapters in the bond'

- id: sriov-no-vectors
  topic: kernel
  pattern: MSI-X interrupts available for SR-IOV
  meaning: >-
    the network card has too few MSI-X interrupt vectors left for that many virtual functions, as its own queues take
    them on a node with many CPUs
  advice: >-
    Lower numVfs, or free vectors: keep the irdma module from loading if RDMA is not used, or give the card fewer
    queues. Then reboot the node.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  source: https://github.com/torvalds/linux/blob/v6.1/drivers/net/ethernet/intel/ice/ice_sriov.c
  matches:
    - 'ice 0000:3b:00.0: Only 0 MSI-X interrupts available for SR-IOV. Not enough to support minimum of 2 MSI-X interrupts per VF for 8 VFs'

- id: sriov-no-address-space
  topic: kernel
  pattern:
    - not enough MMIO resources for SR-IOV
    - 'can''t enable \d{1,4} VFs \(bus \w{1,4} out of range'
  meaning: the firmware has set aside no PCI address space or bus numbers for the card's virtual functions
  advice: >-
    Turn on SR-IOV and decoding above 4G in the firmware, or boot with pci=realloc, and with pci=assign-busses for bus
    numbers.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  source: https://github.com/torvalds/linux/blob/v6.1/drivers/pci/iov.c
  matches:
    - 'ixgbe 0000:3b:00.0: not enough MMIO resources for SR-IOV'
    - 'igb 0000:03:00.0: can''t enable 7 VFs (bus 04 out of range of [bus 03])'

- id: no-interrupt-vectors
  topic: kernel
  pattern: Affinity broken due to vector space exhaustion
  meaning: the CPUs that may take interrupts have no vector left, so some interrupts land on other CPUs
  advice: Reserve more CPUs for the system, or give the network cards fewer queues with ethtool -L.
  command: ssh NODE cat /proc/interrupts
  source: https://github.com/torvalds/linux/blob/v6.1/arch/x86/kernel/apic/vector.c
  matches:
    - 'irq 412: Affinity broken due to vector space exhaustion.'

- id: iommu-fault
  topic: kernel
  pattern:
    - 'DMAR: \[DMA (?:Read|Write)[^\]]{0,20}\] Request device'
    - 'Event logged \[IO_PAGE_FAULT'
  meaning: >-
    a device reached for memory that the IOMMU had not mapped for it, probably through a fault of its driver or firmware
  advice: >-
    Update the firmware and driver of the device at that PCI address. For devices that the node itself uses, booting
    with iommu=pt avoids the mapping.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  detail: 'Request device \[(\S+)\]'
  source: https://github.com/torvalds/linux/blob/v6.1/drivers/iommu/intel/dmar.c
  passing: true
  matches:
    - 'DMAR: [DMA Read NO_PASID] Request device [3b:00.0] fault addr 0xffe01000 [fault reason 0x06] PTE Read access is not set'
    - 'DMAR: [DMA Write] Request device [3b:00.0] fault addr ffe01000 [fault reason 05] PTE Write access is not set'
    - 'mlx5_core 0000:41:00.0: AMD-Vi: Event logged [IO_PAGE_FAULT domain=0x0012 address=0xffe01000 flags=0x0020]'

- id: pcie-error
  topic: kernel
  pattern: 'PCIe Bus Error: severity=Uncorrect'
  meaning: a PCIe device or its link had an error that could not be corrected
  advice: >-
    Drain the node, reseat the card at that address and update its firmware. If it recurs, have the card or riser
    replaced.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  detail: '(\S+): PCIe Bus Error'
  source: https://github.com/torvalds/linux/blob/v6.1/drivers/pci/pcie/aer.c
  matches:
    - 'mlx5_core 0000:5e:00.0: PCIe Bus Error: severity=Uncorrected (Fatal), type=Transaction Layer, (Requester ID)'
  never_matches:
    - 'pcieport 0000:00:1c.0: PCIe Bus Error: severity=Corrected, type=Physical Layer, (Receiver ID)'

- id: module-unsigned
  topic: kernel
  pattern:
    - Loading of (?:unsigned module|module with unavailable key) is rejected
    - unsigned module loading is restricted
  meaning: Secure Boot keeps the kernel from loading a driver that is not signed with a key it trusts
  advice: Install a signed build of the driver, or sign it and enrol the key with mokutil.
  command: ssh NODE mokutil --sb-state
  source: https://github.com/torvalds/linux/blob/v6.1/kernel/module/signing.c
  matches:
    - Loading of unsigned module is rejected
    - Loading of module with unavailable key is rejected
    - 'Lockdown: modprobe: unsigned module loading is restricted; see man kernel_lockdown.7'

- id: nvme-stalls
  topic: kernel
  pattern:
    - 'nvme\d{1,3}: I/O .{1,80}timeout, (?:reset controller|disable controller|aborting)'
    - controller is down; will reset
  meaning: an NVMe disk does not answer in time, because it is failing or, on a cloud, its volume is stalled
  advice: >-
    Read the disk's SMART log and update its firmware. On a cloud, check the volume's status and its IOPS and throughput
    limits.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  detail: '\b(nvme\d+):'
  source: https://github.com/torvalds/linux/blob/v6.1/drivers/nvme/host/pci.c
  passing: true
  matches:
    - 'nvme nvme0: I/O 12 QID 3 timeout, reset controller'
    - 'nvme nvme0: I/O 12 QID 0 timeout, disable controller'
    - 'nvme nvme1: I/O 12 (Write) QID 3 timeout, aborting'
    - 'nvme nvme0: controller is down; will reset: CSTS=0xffffffff, PCI_STATUS=0x10'

- id: bad-sectors
  topic: kernel
  pattern: 'critical medium error, dev (?!sr\d|fd\d)'
  meaning: a disk has sectors that it cannot read
  advice: Cordon and drain the node, copy what you need from that disk, and have it replaced.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  detail: 'error, dev ([\w-]+)'
  source: https://github.com/torvalds/linux/blob/v6.1/block/blk-mq.c
  matches:
    - critical medium error, dev sda, sector 123456 op 0x0:(READ) flags 0x0 phys_seg 1 prio class 2
  never_matches:
    - critical medium error, dev sr0, sector 0 op 0x0:(READ)

- id: disk-offline
  topic: kernel
  pattern: rejecting I/O to offline device
  meaning: the kernel has taken a SCSI disk offline, as it stopped answering
  advice: >-
    Repair the disk or the path to its storage. Then drain and reboot the node, since filesystems on it do not recover
    by themselves.
  command: ssh NODE lsblk -o NAME,HCTL,STATE,MOUNTPOINT
  source: https://github.com/torvalds/linux/blob/v6.1/drivers/scsi/scsi_lib.c
  passing: true
  matches:
    - 'sd 3:0:0:1: rejecting I/O to offline device'

- id: iscsi-connection-lost
  topic: kernel
  pattern:
    - 'ping timeout of \d{1,4} secs expired'
    - session recovery timed out after
  meaning: the node lost its connection to an iSCSI target
  advice: >-
    Check the target, and the storage network for loss or a wrong MTU. Under Longhorn, look for an instance manager that
    restarted or lacks CPU.
  command: ssh NODE sudo iscsiadm -m session -P 1
  source: https://github.com/torvalds/linux/blob/v6.1/drivers/scsi/libiscsi.c
  passing: true
  matches:
    - 'connection1:0: ping timeout of 5 secs expired, recv timeout 5, last rx 4295, last ping 4300, now 4305'
    - 'session1: session recovery timed out after 120 secs'

- id: storage-path-failed
  topic: kernel
  pattern: 'multipath: .{0,20}Failing path'
  meaning: one of the node's paths to its SAN storage has failed
  advice: See which paths are left, and check the adapter, cable, switch and array port of the failed one.
  command: ssh NODE sudo multipath -ll
  source: https://github.com/torvalds/linux/blob/v6.1/drivers/md/dm-mpath.c
  passing: true
  matches:
    - 'device-mapper: multipath: 253:3: Failing path 8:32.'

- id: raid-degraded
  topic: kernel
  pattern: 'md/raid\d{0,2}:\S{1,20} Disk failure on'
  meaning: a disk of the node's software RAID has failed
  advice: Replace that disk and add the new one with mdadm, before a second one fails.
  command: ssh NODE cat /proc/mdstat
  detail: 'Disk failure on (\w+)'
  source: https://github.com/torvalds/linux/blob/v6.1/drivers/md/raid1.c
  matches:
    - 'md/raid1:md0: Disk failure on sdb1, disabling device.'

- id: thin-pool-full
  topic: kernel
  pattern: switching pool to out-of-data-space
  meaning: an LVM thin pool is full, so writes to all of its volumes hang or fail
  advice: Grow the pool with lvextend, after adding a disk to its volume group if that is full too.
  command: ssh NODE sudo lvs
  source: https://github.com/torvalds/linux/blob/v6.1/drivers/md/dm-thin.c
  matches:
    - 'device-mapper: thin: 253:4: switching pool to out-of-data-space (queue IO) mode'

- id: filesystem-corrupt
  topic: kernel
  pattern:
    - 'EXT4-fs error \(device (?!loop)'
    - 'XFS \(\S{1,30}\): .{0,40}Unmount and run xfs_repair'
  meaning: a filesystem on the node is damaged, or its disk went away under it
  advice: >-
    Check the disk and the path to it, and take a snapshot or backup. Then run e2fsck or xfs_repair while it is not
    mounted.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  detail: '\(device ([\w-]+)\)|XFS \(([\w-]+)\)'
  source: https://github.com/torvalds/linux/blob/v6.1/fs/ext4/super.c
  passing: true
  matches:
    - 'EXT4-fs error (device sda1): ext4_lookup:1855: inode #131074: comm containerd: deleted inode referenced: 131099'
    - 'XFS (sda4): Corruption detected. Unmount and run xfs_repair'

- id: xfs-same-uuid
  topic: kernel
  pattern: Filesystem has duplicate UUID
  meaning: an XFS volume is a clone or snapshot of one that is already mounted on the node
  advice: Add nouuid to the volume's mountOptions, or run the two pods on different nodes.
  command: ssh NODE lsblk --fs
  source: https://github.com/torvalds/linux/blob/v6.1/fs/xfs/xfs_mount.c
  passing: true
  matches:
    - 'XFS (nvme2n1): Filesystem has duplicate UUID 1a2b3c4d-0000-4000-8000-000000000001 - can''t mount'

- id: xfs-too-new
  topic: kernel
  pattern: Superblock has unknown (?:incompatible|read-only compatible) features
  meaning: an XFS volume was made with features that the node's kernel is too old for
  advice: >-
    Mount it on a node with a newer kernel. For new volumes, turn those features off in the CSI driver's mkfs options.
  command: ssh NODE uname -r
  source: https://github.com/torvalds/linux/blob/v6.1/fs/xfs/libxfs/xfs_sb.c
  matches:
    - 'XFS (nvme1n1): Superblock has unknown incompatible features (0x20) enabled.'
    - 'XFS (nvme1n1): Superblock has unknown read-only compatible features (0x8) enabled.'

- id: file-server-silent
  topic: kernel
  pattern:
    - 'nfs: server \S{1,260} not responding'
    - 'CIFS.{0,300} has not responded in \d{1,5} seconds'
  meaning: a file server that the node has mounted does not answer, so whatever touches that mount hangs
  advice: >-
    Bring back the server or the route to it, at the same address. If it is gone for good, drain and reboot the node.
  command: ssh NODE grep -e nfs -e cifs /proc/mounts
  detail: 'nfs: server (\S+)'
  source: https://github.com/torvalds/linux/blob/v6.1/net/sunrpc/clnt.c
  passing: true
  matches:
    - 'nfs: server 192.0.2.5 not responding, still trying'
    - 'CIFS: VFS: \\files.example.com has not responded in 180 seconds. Reconnecting...'

- id: cephfs-evicted
  topic: kernel
  pattern:
    - 'mds\d{1,3} session blocklisted'
    - 'ceph: mds\d{1,3} reconnect denied'
  meaning: Ceph has evicted the node's CephFS client for not answering, so its mounts deny all access
  advice: >-
    Move every pod that uses those volumes off the node, so that they are mounted afresh. The mount option
    recover_session=clean reconnects by itself, but drops unwritten data.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  source: https://github.com/torvalds/linux/blob/v6.1/fs/ceph/mds_client.c
  matches:
    - 'ceph: mds0 session blocklisted'
    - 'ceph: mds0 reconnect denied'

- id: gpu-off-the-bus
  topic: kernel
  pattern:
    - GPU has fallen off the bus
    - fallen off the bus and is not responding to commands
    - 'NVRM: Xid \([^)]{1,40}\): 79,'
  meaning: a GPU no longer answers on the PCIe bus, probably through a fault of its power, cooling or seating
  advice: >-
    Drain the node and power it off and on. If it recurs, have the GPU checked, or on a cloud replace the instance.
  command: ssh NODE nvidia-smi -q
  source: https://github.com/NVIDIA/open-gpu-kernel-modules/blob/main/src/nvidia/arch/nvalloc/unix/src/osinit.c
  matches:
    - 'NVRM: GPU 0000:3b:00.0: GPU has fallen off the bus.'
    - 'NVRM: fallen off the bus and is not responding to commands.'
    - 'NVRM: Xid (PCI:0000:3b:00): 79, pid=4242, name=python'

- id: gpu-memory-error
  topic: kernel
  pattern: 'NVRM: Xid \([^)]{1,40}\): (?:48|64|95|140),'
  meaning: a GPU's memory had an error that could not be corrected or contained
  advice: >-
    Drain the node, and reset the GPU or reboot. If nvidia-smi then shows a failed row remapping, or it recurs, have the
    GPU replaced.
  command: ssh NODE nvidia-smi -q
  detail: '\): (\d+),'
  source: https://github.com/aws/eks-node-monitoring-agent/blob/main/monitors/nvidia/dcgm/dcgm_policies.go
  matches:
    - 'NVRM: Xid (PCI:0000:3b:00): 48, pid=4242, name=python, An uncorrectable double bit error (DBE) has been detected on GPU'
    - 'NVRM: Xid (PCI:0000:3b:00): 64, pid=4242, name=python, Row Remapper Error'
    - 'NVRM: Xid (PCI:0000:3b:00): 95, pid=4242, Uncontained: LTC TAG (0x2, 0x1). RST: Yes, D-RST: No'
    - 'NVRM: Xid (PCI:0000:3b:00): 140, pid=4242, name=python, An uncorrectable ECC error detected'
  never_matches:
    - 'NVRM: Xid (PCI:0000:3b:00): 31, pid=4242, name=python, Ch 00000008, MMU Fault'

- id: gpu-link-error
  topic: kernel
  pattern:
    - 'NVRM: Xid \([^)]{1,40}\): 74,'
    - 'nvidia-nvswitch\d{1,2}: SXid \([^)]{1,40}\): \d{1,6}, Fatal'
  meaning: an NVLink between the node's GPUs, or its switch, has failed
  advice: >-
    Drain the node and reboot it, and check that nvidia-fabricmanager starts. If it recurs, have the GPU board checked.
  command: ssh NODE nvidia-smi nvlink --status
  source: https://github.com/aws/eks-node-monitoring-agent/blob/main/monitors/nvidia/dcgm/dcgm_policies.go
  matches:
    - 'NVRM: Xid (PCI:0000:3b:00): 74, pid=4242, name=python, NVLink: fatal error detected on link 3'
    - 'nvidia-nvswitch2: SXid (PCI:0000:c1:00.0): 20034, Fatal, Link 30 LTSSM Fault Up'

- id: gpu-firmware-hangs
  topic: kernel
  pattern: 'NVRM: Xid \([^)]{1,40}\): (?:62|119|120),'
  meaning: the firmware on a GPU has stopped answering its driver
  advice: Drain the node, and reset the GPU or power the node off and on. Update the driver if it recurs.
  command: ssh NODE nvidia-smi -q
  source: https://github.com/aws/eks-node-monitoring-agent/blob/main/monitors/nvidia/dcgm/dcgm_policies.go
  matches:
    - 'NVRM: Xid (PCI:0000:3b:00): 119, pid=4242, name=nvidia-smi, Timeout waiting for RPC from GSP0!'
    - 'NVRM: Xid (PCI:0000:3b:00): 120, pid=4242, name=nvidia-smi, GSP task exception'
    - 'NVRM: Xid (PCI:0000:3b:00): 62, pid=4242, name=python, 0000(0000) 00000000'

- id: gpu-no-start
  topic: kernel
  pattern:
    - RmInitAdapter failed!
    - This PCI I/O region assigned to your NVIDIA device is invalid
  meaning: >-
    the driver cannot start a GPU, probably because it is faulty or the firmware gave it too little PCI address space
  advice: >-
    Power the node off and on, and turn on decoding above 4G in its firmware, or 64-bit MMIO for a VM. If one GPU alone
    keeps failing, have it replaced.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  source: https://github.com/NVIDIA/open-gpu-kernel-modules/blob/main/src/nvidia/arch/nvalloc/unix/src/osinit.c
  matches:
    - 'NVRM: GPU 0000:3b:00.0: RmInitAdapter failed! (0x26:0xffff:1482)'
    - 'NVRM: This PCI I/O region assigned to your NVIDIA device is invalid:'

- id: gpu-other-driver
  topic: kernel
  pattern: The NVIDIA probe routine was not called for
  meaning: another driver, usually nouveau or vfio-pci, holds the node's GPUs
  advice: >-
    Blacklist nouveau in /etc/modprobe.d, rebuild the initramfs and reboot. Leave GPUs that are meant for VMs with
    vfio-pci.
  command: 'ssh NODE lspci -k -d 10de:'
  source: https://github.com/NVIDIA/open-gpu-kernel-modules/blob/main/kernel-open/nvidia/nv.c
  matches:
    - 'NVRM: The NVIDIA probe routine was not called for 4 device(s).'

- id: gpu-module-stale
  topic: kernel
  pattern: 'NVRM: API mismatch: the client'
  meaning: NVIDIA's libraries were updated while the earlier kernel module is still loaded
  advice: Drain and reboot the node, and keep unattended upgrades away from the driver's packages.
  command: ssh NODE cat /proc/driver/nvidia/version
  source: https://github.com/NVIDIA/open-gpu-kernel-modules/blob/main/src/nvidia/arch/nvalloc/unix/src/osapi.c
  matches:
    - 'NVRM: API mismatch: the client has the version 550.90.07, but this kernel module has the version 550.54.15.'

- id: overlay-refused
  topic: kernel
  pattern: 'overlayfs: (?:filesystem on \S{1,400} not supported|upper fs (?:needs to support|missing required))'
  meaning: the runtime's folder is on a filesystem that overlayfs cannot use, such as ZFS, NFS or another overlay
  advice: Put the runtime's folder on ext4 or XFS, or choose a snapshotter that suits that filesystem.
  command: ssh NODE findmnt -T /var/lib
  source: https://github.com/torvalds/linux/blob/master/fs/overlayfs/params.c
  matches:
    - "overlayfs: filesystem on '/var/lib/containerd/snapshots/2/fs' not supported as upperdir"
    - 'overlayfs: upper fs needs to support d_type.'
    - 'overlayfs: upper fs missing required features.'

- id: driver-no-kernel-headers
  topic: sandbox
  pattern:
    - Could not resolve Linux kernel version
    - Unable to (?:locate package linux-headers|find the kernel source tree)
    - 'Unable to find a match: kernel-(?:headers|devel|core)'
  meaning: the driver cannot be built, as its repositories have no kernel headers for the node's kernel
  advice: Give it a repository with the headers of exactly that kernel, use a precompiled driver, or change the kernel.
  command: kubectl get node NODE -o wide
  source: https://github.com/NVIDIA/gpu-driver-container
  matches:
    - Could not resolve Linux kernel version
    - 'E: Unable to locate package linux-headers-5.15.0-1'
    - 'ERROR: Unable to find the kernel source tree for the currently running kernel.'
    - 'Error: Unable to find a match: kernel-headers-4.18.0'
    - 'Error: Unable to find a match: kernel-devel-4.18.0'
    - 'Error: Unable to find a match: kernel-core-4.18.0'

- id: driver-does-not-compile
  topic: sandbox
  pattern:
    - 'modpost: GPL-incompatible module'
    - 'make\[\d\]: \*\*\* \[.{0,200}\.(?:o|ko|symvers)\] Error'
    - An error occurred while performing the step. "Building kernel modules"
  meaning: this version of the driver does not compile against the node's kernel
  advice: Use a newer driver version that supports this kernel, or go back to the earlier kernel.
  command: kubectl get node NODE -o wide
  matches:
    - "ERROR: modpost: GPL-incompatible module nvidia.ko uses GPL-only symbol 'rcu_read_unlock_strict'"
    - 'make[2]: *** [scripts/Makefile.build:297: /usr/src/nvidia/kernel/nv.o] Error 1'
    - 'make[2]: *** [scripts/Makefile.modfinal:59: /usr/src/nvidia/kernel/nvidia.ko] Error 1'
    - 'make[2]: *** [scripts/Makefile.modpost:133: /usr/src/nvidia/kernel/Module.symvers] Error 1'
    - 'ERROR: An error occurred while performing the step: "Building kernel modules".'
