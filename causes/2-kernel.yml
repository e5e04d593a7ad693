---
# What the kernel says of faults that reach a node's pods.
- id: filesystem-down
  topic: kernel
  pattern:
    - Remounting filesystem read-only
    - XFS .{0,200}Shutting down filesystem
    - XFS .{0,60}has been shut down
  meaning: the kernel has stopped writing to a filesystem after errors
  advice: Cordon and drain the node, then check the disk and repair the filesystem.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  matches:
    - 'EXT4-fs (sda1): Remounting filesystem read-only'
    - 'XFS (sda4): Corruption of in-memory data (0x8) detected at xfs_trans_cancel. Shutting down filesystem.'
    - 'XFS (sda4): Filesystem has been shut down due to log error (0x2).'

- id: hardware
  topic: kernel
  pattern:
    - '\[Hardware Error\].{0,80}(?:severity: fatal|Uncorrected)'
    - 'EDAC .{0,40} \d{1,9} UE '
  meaning: the hardware reports an error that it could not correct
  advice: Cordon and drain the node, then have the hardware repaired.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  matches:
    - '{1}[Hardware Error]: event severity: fatal'
    - 'mce: [Hardware Error]: Machine check: Uncorrected error in kernel context'
    - 'EDAC MC0: 1 UE memory read error on CPU_SrcID#0_MC#0_Chan#1_DIMM#0'

- id: disk-errors
  topic: kernel
  pattern: 'Buffer I/O error on dev(?:ice)? (?!sr\d|fd\d|loop\d|nbd\d)'
  meaning: a disk fails reads or writes
  advice: Cordon and drain the node, then check that disk and the path to it.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  passing: true
  matches:
    - Buffer I/O error on dev dm-0, logical block 12, lost async page write

- id: lockup
  topic: kernel
  pattern:
    - soft lockup - CPU#
    - detected hard LOCKUP
    - 'kernel BUG at '
    - 'BUG: (?:unable to handle|kernel NULL pointer)'
  meaning: the kernel has locked up or hit a bug
  advice: Save the trace, then drain and reboot the node. On a virtual machine, look at its host's load too.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  passing: true
  matches:
    - 'watchdog: BUG: soft lockup - CPU#3 stuck for 22s! [runc:4242]'
    - 'BUG: unable to handle page fault for address: ffff8f00'
    - 'BUG: kernel NULL pointer dereference, address: 0000000000000008'
    - 'NMI watchdog: Watchdog detected hard LOCKUP on cpu 3'
    - kernel BUG at mm/slub.c:380!

- id: conntrack-full
  topic: kernel
  pattern: 'nf_conntrack: (?:nf_conntrack: )?table full, dropping packet'
  meaning: the connection tracking table is full, so packets are dropped
  advice: Raise net.netfilter.nf_conntrack_max, and find the pod that opens so many connections.
  command: ssh NODE sysctl net.netfilter.nf_conntrack_count net.netfilter.nf_conntrack_max
  passing: true
  matches:
    - 'nf_conntrack: nf_conntrack: table full, dropping packet'

- id: hung-task
  topic: kernel
  pattern: 'task \S.{0,60} blocked for more than \d{1,6} seconds'
  meaning: a task hangs in the kernel, usually on storage
  advice: Look for a dead mount or a failing disk. If the task stays, drain and reboot the node.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  passing: true
  matches:
    - 'INFO: task containerd:812 blocked for more than 120 seconds.'
