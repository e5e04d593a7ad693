---
# Why a volume does not reach a node or a pod, in the words of its driver or of the node's storage clients.
- id: longhorn-last-replica
  topic: drain
  pattern: 'PDB is blocked: .{0,40}replica \S{1,260} has no pdb on another node'
  meaning: >-
    the node holds the last healthy replica of a Longhorn volume, and Longhorn's node drain policy keeps the instance
    manager's budget for it
  advice: >-
    Raise that volume's replica count or request the node's eviction in Longhorn, and wait until a replica is healthy
    elsewhere. The node-drain-policy block-for-eviction-if-contains-last-replica does so by itself.
  command: kubectl -n longhorn-system get replicas.longhorn.io -o wide
  detail: 'replica (\S+) has no pdb'
  source: https://github.com/longhorn/longhorn-manager/blob/master/controller/instance_manager_controller.go
  passing: true
  matches:
    - 'level=info msg="Node instance-manager-1a is marked unschedulable but removing w1 PDB is blocked: replica pvc-1-r-5c has no pdb on another node "'
    - 'Removing instance-manager-1a PDB is blocked: replica pvc-1-r-5c has no pdb on another node'

- id: longhorn-still-attached
  topic: drain
  pattern: 'PDB is blocked: some volumes are still attached'
  meaning: Longhorn volumes are still attached to the node, so Longhorn keeps its instance manager's budget
  advice: >-
    Move the pods that use them, and detach any volume that was attached by hand in Longhorn's UI. Longhorn then lifts
    the budget itself.
  command: kubectl -n longhorn-system get volumes.longhorn.io
  source: https://github.com/longhorn/longhorn-manager/blob/master/controller/instance_manager_controller.go
  passing: true
  matches:
    - 'Node instance-manager-1a is marked unschedulable but removing w1 PDB is blocked: some volumes are still attached InstanceEngines count 1 pvc-1-e-0'

- id: multipath-holds-device
  topic: volume
  pattern:
    - 'mount: \S{1,400} /dev/longhorn/\S{1,260} already mounted or mount point busy'
    - '(?:iscsi|iSCSI).{0,1200}already mounted or mount point busy'
    - '/dev/longhorn/\S{1,260} is apparently in use by the system'
  meaning: multipathd on the node has probably claimed the iSCSI device of its volume, so nothing else can open it
  advice: >-
    If multipath -ll lists the device, add it to the blacklist in /etc/multipath.conf (Longhorn's have vendor IET and
    product VIRTUAL-DISK) and restart multipathd. Where the storage needs multipath, have the driver mount the multipath
    device.
  command: ssh NODE sudo multipath -ll
  detail: '(/dev/\S+) (?:already mounted|is apparently)'
  source: https://github.com/longhorn/website/blob/master/content/kb/troubleshooting-volume-with-multipath.md
  outranks: [mount-busy]
  matches:
    - 'Output: mount: /var/lib/kubelet/plugins/kubernetes.io/csi/driver.longhorn.io/1a/globalmount: /dev/longhorn/pvc-1 already mounted or mount point busy.'
    - >-
      Mounting arguments: -t ext4 /dev/disk/by-path/ip-192.0.2.5:3260-iscsi-iqn.2003-01.test:a-lun-0 /mnt Output: mount:
      /mnt: /dev/sdc already mounted or mount point busy.
    - 'failed to mount iSCSI volume: mount: /mnt: /dev/sdc already mounted or mount point busy.'
    - 'format of disk "/dev/longhorn/pvc-1" failed: /dev/longhorn/pvc-1 is apparently in use by the system; will not make a filesystem here!'

- id: longhorn-no-iscsi
  topic: volume
  pattern: please make sure you have iscsiadm/open-iscsi installed
  meaning: the node lacks open-iscsi, without which Longhorn's manager does not start
  advice:
    default: Install open-iscsi or iscsi-initiator-utils on the node, and enable iscsid.
    talos: Add the system extensions iscsi-tools and util-linux-tools to the node's image, and upgrade the node to it.
  command: ssh NODE iscsiadm --version
  source: https://github.com/longhorn/longhorn-manager/blob/master/app/daemon.go
  outranks: [no-mount-helper]
  matches:
    - >-
      level=fatal msg="Error starting manager: failed to check environment, please make sure you have
      iscsiadm/open-iscsi installed on the host: nsenter: failed to execute iscsiadm: No such file or directory"

- id: longhorn-not-ready
  topic: volume
  pattern: 'volume \S{1,260} is not ready for workloads'
  meaning: its Longhorn volume is faulted, is being restored, or has no replica that can be scheduled
  advice: >-
    Read the volume's robustness and conditions in Longhorn. Bring back the nodes or disks of its replicas, or add room
    for new ones.
  command: kubectl -n longhorn-system get volumes.longhorn.io
  detail: 'volume (\S+) is not ready'
  source: https://github.com/longhorn/longhorn-manager/blob/master/csi/controller_server.go
  passing: true
  matches:
    - 'AttachVolume.Attach failed for volume "pvc-1" : rpc error: code = Aborted desc = volume pvc-1 is not ready for workloads'

- id: longhorn-disk-changed
  topic: volume
  pattern: record diskUUID doesn't match the one on the disk
  meaning: >-
    the folder of a Longhorn disk is on another filesystem than before, probably because the disk was not mounted at
    boot
  advice: >-
    Mount the right disk at that path, by UUID in /etc/fstab. If the disk was replaced, add it to Longhorn as a new one.
  command: ssh NODE lsblk --fs
  source: https://github.com/longhorn/longhorn-manager/blob/master/controller/node_controller.go
  matches:
    - 'Disk default-disk-1(/var/lib/longhorn) on node w1 is not ready: record diskUUID doesn''t match the one on the disk'

- id: longhorn-disk-full
  topic: volume
  pattern: is not schedulable for more replica
  meaning: a Longhorn disk has too little free or unbooked space for another replica
  advice: Add or grow a disk, or review the disk's storageReserved and the setting storage-over-provisioning-percentage.
  command: kubectl -n longhorn-system describe nodes.longhorn.io NODE
  source: https://github.com/longhorn/longhorn-manager/blob/master/controller/node_controller.go
  matches:
    - Disk default-disk-1 (/var/lib/longhorn) on the node w1 is not schedulable for more replica; Scheduling space condition failed

- id: nfs-denied
  topic: volume
  pattern: access denied by server while mounting
  meaning: the NFS server does not export that path to the node's address, or its policy refuses the node
  advice: >-
    Add the node's address to the export, and check the path. On EFS, check the file system policy and the mount options
    tls and iam.
  command: kubectl -n NAMESPACE describe pod POD
  detail: 'while mounting ([^\s''"\\]+)'
  source: https://github.com/linux-nfs/nfs-utils/blob/master/utils/mount/error.c
  matches:
    - 'mount failed: exit status 32 Output: mount.nfs: access denied by server while mounting 192.0.2.5:/export/data'

- id: nfs-no-path
  topic: volume
  pattern: 'mount\.nfs4?: mounting \S{1,400} failed, reason given by server: No such file'
  meaning: the NFS server has no such folder under its exports
  advice: >-
    Create the folder on the server, or correct the volume's path. Under NFSv4 the path starts at the export that has
    fsid=0.
  command: kubectl -n NAMESPACE describe pod POD
  detail: 'nfs4?: mounting (\S+)'
  source: https://github.com/linux-nfs/nfs-utils/blob/master/utils/mount/error.c
  matches:
    - 'Output: mount.nfs: mounting 192.0.2.5:/export/data failed, reason given by server: No such file or directory'

- id: nfs-unreachable
  topic: volume
  pattern:
    - 'mount\.nfs4?: (?:Connection timed out|Connection refused|No route to host)'
    - 'Connection to the mount target IP address \S{1,50} timeout'
  meaning: the node cannot reach the NFS server
  advice: >-
    Check that the server runs, and open TCP port 2049 from the node to it, on EFS in the mount target's security group.
    NFSv3 needs rpcbind and mountd too.
  command: kubectl -n NAMESPACE describe pod POD
  source: https://github.com/linux-nfs/nfs-utils/blob/master/utils/mount/error.c
  matches:
    - 'mount failed: exit status 32 Output: mount.nfs: Connection timed out'
    - 'Output: mount.nfs4: Connection refused'
    - 'Output: mount.nfs: No route to host'
    - Connection to the mount target IP address 192.0.2.5 timeout. Please retry in 5 minutes if the mount target is newly created.

- id: nfs-version
  topic: volume
  pattern:
    - requested NFS version or transport protocol is not supported
    - 'mount\.nfs4?: (?:Protocol not supported|an incorrect mount option was specified)'
  meaning: the node and the NFS server do not agree on the volume's NFS version or mount options
  advice: >-
    Set nfsvers in the mountOptions of the PersistentVolume to a version that the server offers, and take out options
    that the node's client does not know.
  command: kubectl describe persistentvolumes
  source: https://github.com/linux-nfs/nfs-utils/blob/master/utils/mount/error.c
  matches:
    - 'Output: mount.nfs: requested NFS version or transport protocol is not supported'
    - 'Output: mount.nfs: Protocol not supported'
    - 'Output: mount.nfs: an incorrect mount option was specified'

- id: nfs-no-statd
  topic: volume
  pattern: 'rpc\.statd is not running but is required for remote locking'
  meaning: its volume is mounted with NFSv3, whose locks need rpc.statd on the node
  advice: Enable rpcbind and rpc-statd on the node, or mount with nfsvers=4.1.
  command: ssh NODE systemctl status rpc-statd --no-pager
  source: https://github.com/linux-nfs/nfs-utils/blob/master/utils/mount/stropts.c
  matches:
    - 'Output: mount.nfs: rpc.statd is not running but is required for remote locking.'

- id: nfs-name-unknown
  topic: volume
  pattern: 'mount\.nfs4?: Failed to resolve server'
  meaning: the node cannot resolve the NFS server's name, as it mounts with its own DNS servers and not the cluster's
  advice: Give the volume an IP address or a name that the node's DNS knows, and not the name of a Service.
  command: ssh NODE cat /etc/resolv.conf
  detail: 'resolve server ([\w.-]+)'
  source: https://github.com/linux-nfs/nfs-utils/blob/master/utils/mount/stropts.c
  matches:
    - 'Output: mount.nfs: Failed to resolve server nfs.storage.svc.cluster.local: Name or service not known'

- id: efs-no-target
  topic: volume
  pattern:
    - 'Failed to resolve "\S{0,60}fs-[\da-f]{8,17}\.efs\.'
    - No mount target created for the file system
  meaning: the EFS file system probably has no mount target in the node's zone, or the VPC's DNS does not resolve it
  advice: >-
    Create a mount target in every zone that has nodes, turn on the VPC's DNS hostnames and resolution, and check the
    file system's id in the volume.
  command: kubectl -n NAMESPACE describe pod POD
  detail: '\b(fs-[\da-f]{8,17})'
  source: https://github.com/aws/efs-utils/blob/master/src/mount_efs/dns_resolver.py
  matches:
    - 'Output: Failed to resolve "fs-0123abcd.efs.eu-west-1.amazonaws.com" - check that your file system ID is correct'
    - No mount target created for the file system fs-0123abcd is in available state yet, please retry in 5 minutes.

- id: smb-denied
  topic: volume
  pattern: 'cifs.{0,1200}mount error\(13\): Permission denied'
  meaning: the SMB server refuses the node, probably because the key or password in the volume's Secret is out of date
  advice: >-
    Put the current key or password in that Secret. On Azure Files, also allow the nodes' subnet in the storage
    account's firewall.
  command: kubectl -n NAMESPACE describe pod POD
  source: https://github.com/Azure/AKS/issues/2383
  matches:
    - 'Mounting arguments: -t cifs -o vers=3.0 //files.example.com/share /mnt Output: mount error(13): Permission denied'

- id: iscsi-login
  topic: volume
  pattern: iSCSI login failed due to authorization failure
  meaning: the iSCSI target does not accept the node's initiator name or CHAP secret
  advice: >-
    Add the name in the node's /etc/iscsi/initiatorname.iscsi to the target's access list, and compare the CHAP settings
    on both sides.
  command: ssh NODE sudo cat /etc/iscsi/initiatorname.iscsi
  source: https://github.com/open-iscsi/open-iscsi/blob/master/usr/iscsi_err.c
  matches:
    - 'iscsiadm: initiator reported error (24 - iSCSI login failed due to authorization failure)'

- id: iscsid-down
  topic: volume
  pattern:
    - can ?not connect to iSCSI daemon
    - could not connect to iscsid
  meaning: iscsid does not run on the node
  advice: >-
    Run systemctl enable --now iscsid on the node, and check that /etc/iscsi/initiatorname.iscsi names an initiator.
  command: ssh NODE systemctl status iscsid --no-pager
  source: https://github.com/open-iscsi/open-iscsi/blob/master/usr/iscsid_req.c
  matches:
    - 'iscsiadm: can not connect to iSCSI daemon (111)!'
    - 'iscsiadm: initiator reported error (20 - could not connect to iscsid)'

- id: iscsi-no-module
  topic: volume
  pattern: 'iSCSI driver not found\. Please make sure it is loaded'
  meaning: the kernel module iscsi_tcp is not loaded on the node
  advice: Run modprobe iscsi_tcp, and name the module in a file in /etc/modules-load.d.
  command: ssh NODE modinfo iscsi_tcp
  source: https://github.com/open-iscsi/open-iscsi/blob/master/usr/iscsi_err.c
  outranks: [no-mount-helper]
  matches:
    - 'iscsiadm: initiator reported error (12 - iSCSI driver not found. Please make sure it is loaded, and retry the operation)'

- id: iscsi-unreachable
  topic: volume
  pattern:
    - 'initiator reported error \((?:8 - connection timed out|4 - encountered connection failure)'
    - failed to get any path for iscsi disk
  meaning: the node gets no path to its iSCSI volume, probably because it cannot reach the portal
  advice: >-
    Check the node's storage interface, its MTU, and TCP port 3260 to the portal. Then check that the LUN is mapped to
    this node.
  command: ssh NODE sudo iscsiadm -m session
  source: https://github.com/open-iscsi/open-iscsi/blob/master/usr/iscsi_err.c
  matches:
    - 'iscsiadm: initiator reported error (8 - connection timed out)'
    - 'iscsiadm: initiator reported error (4 - encountered connection failure)'
    - 'MountVolume.WaitForAttach failed for volume "data" : failed to get any path for iscsi disk, last err seen: exit status 4'

- id: fibre-channel-no-disk
  topic: volume
  pattern: no fc disk found
  meaning: the node does not see the Fibre Channel LUN of its volume
  advice: >-
    Zone the node's WWPNs to the array and map the LUN to them, and check targetWWNs and lun in the PersistentVolume.
  command: ssh NODE ls -l /dev/disk/by-path
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/volume/fc/fc_util.go
  matches:
    - 'MountVolume.WaitForAttach failed for volume "data" : no fc disk found'

- id: ceph-no-module
  topic: volume
  pattern:
    - 'modprobe: FATAL: Module (?:rbd|ceph) not found'
    - 'occurred while running modprobe args: \[(?:rbd|ceph)\]'
  meaning: the node's kernel has no rbd or ceph module that the Ceph driver can load
  advice: >-
    Install the kernel's extra modules and run modprobe rbd and modprobe ceph on the node, or use a kernel that has
    them.
  command: ssh NODE modinfo rbd ceph
  source: https://github.com/ceph/ceph-csi/blob/devel/internal/rbd/rbd_util.go
  matches:
    - 'modprobe failed (exit status 1): "modprobe: FATAL: Module rbd not found in directory /lib/modules/6.1.0"'
    - 'modprobe: FATAL: Module ceph not found in directory /lib/modules/6.1.0'
    - 'an error (exit status 1) occurred while running modprobe args: [rbd]'
    - 'an error (exit status 1) occurred while running modprobe args: [ceph]'

- id: ceph-features
  topic: volume
  pattern:
    - unsupported krbd Feature
    - 'libceph: .{0,120}feature set mismatch'
  meaning: the node's kernel is too old for a feature of the Ceph image or cluster
  advice: >-
    Boot a newer kernel. For RBD, the StorageClass can instead have imageFeatures of layering alone, or tryOtherMounters
    set to true.
  command: ssh NODE uname -r
  source: https://github.com/ceph/ceph-csi/blob/devel/internal/rbd/nodeserver.go
  matches:
    - 'MountVolume.MountDevice failed for volume "pvc-1" : rpc error: code = Internal desc = unsupported krbd Feature'
    - 'libceph: mon0 (1)192.0.2.5:6789 feature set mismatch, my 107b84a842aca < server''s 40107b84a842aca, missing 400000000000000'

- id: ceph-unreachable
  topic: volume
  pattern:
    - 'rbd: map failed.{0,600}Connection timed out'
    - 'connecting failed: rados: ret=-110'
  meaning: the node cannot reach Ceph's monitors or OSDs
  advice: >-
    Check ceph status, and open TCP ports 3300, 6789 and 6800 to 7300 from the node's own network. Compare the monitors
    in the CSI ConfigMap with the real ones.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  source: https://github.com/ceph/ceph-csi/blob/devel/internal/rbd/rbd_attach.go
  matches:
    - 'rbd: map failed with error exit status 110, rbd error output: rbd: sysfs write failed rbd: map failed: (110) Connection timed out'
    - 'failed to get connection: connecting failed: rados: ret=-110, Connection timed out'

- id: ceph-denied
  topic: volume
  pattern:
    - 'connecting failed: rados: ret=-1(?:3)?,'
    - RADOS permission denied
  meaning: Ceph does not accept the user or key in the CSI driver's Secret
  advice: >-
    Compare the StorageClass's node-stage Secret with ceph auth get for that user, and check the user's caps for the
    pool.
  command: kubectl -n NAMESPACE describe pod POD
  source: https://github.com/ceph/ceph-csi/blob/devel/internal/util/conn_pool.go
  matches:
    - 'failed to get connection: connecting failed: rados: ret=-13, Permission denied'
    - '[errno 13] RADOS permission denied (error connecting to the cluster)'

- id: ceph-cluster-unknown
  topic: volume
  pattern:
    - error fetching configuration for cluster ID
    - missing configuration for cluster ID
  meaning: the Ceph CSI driver's configuration has no entry for the volume's clusterID
  advice: >-
    Add that clusterID and its monitors to the driver's ConfigMap. Under Rook, the clusterID is the namespace of the
    CephCluster.
  command: kubectl get storageclasses -o yaml
  detail: 'cluster ID "(\S+)"'
  source: https://github.com/ceph/ceph-csi/blob/devel/internal/util/csiconfig.go
  matches:
    - 'failed to fetch monitor list using clusterID (rook-ceph): error fetching configuration for cluster ID "rook-ceph": unexpected end of JSON input'
    - missing configuration for cluster ID "rook-ceph"

- id: cephfs-no-mds
  topic: volume
  pattern: '[Nn]o mds server is up or the cluster is laggy'
  meaning: the node gets no answer from a CephFS metadata server, which is down or cannot be reached
  advice: Check ceph fs status and the MDS pods, and the node's route to the monitors and to TCP ports 6800 to 7300.
  command: ssh NODE sudo journalctl -k -p warning --no-pager
  source: https://github.com/torvalds/linux/blob/v6.1/fs/ceph/super.c
  matches:
    - 'ceph: No mds server is up or the cluster is laggy'

- id: ebs-no-device
  topic: volume
  pattern: Failed to find device path /dev/
  meaning: the EBS volume counts as attached, but its device has not appeared on the node
  advice: >-
    Check the attachment's state in EC2, and the kernel's log for NVMe errors. If it stays in attaching, drain the node
    and stop and start its instance.
  command: ssh NODE lsblk -o NAME,SERIAL
  source: https://github.com/kubernetes-sigs/aws-ebs-csi-driver/blob/master/pkg/driver/node.go
  passing: true
  matches:
    - 'rpc error: code = NotFound desc = Failed to find device path /dev/xvdaa. no device path for device "/dev/xvdaa" volume "vol-1" found'

- id: ebs-forbidden
  topic: volume
  pattern: 'Could not attach volume "vol-.{0,600}(?:UnauthorizedOperation|AccessDenied)'
  meaning: the role of the EBS CSI controller may not attach the volume, or cannot be assumed
  advice: Attach AmazonEBSCSIDriverPolicy to the role of ebs-csi-controller-sa, and check that role's trust policy.
  command: kubectl -n kube-system describe serviceaccount ebs-csi-controller-sa
  source: https://github.com/kubernetes-sigs/aws-ebs-csi-driver/blob/master/pkg/driver/controller.go
  matches:
    - 'rpc error: code = Internal desc = Could not attach volume "vol-1" to node "i-1": api error UnauthorizedOperation: You are not authorized'
    - >-
      rpc error: code = Internal desc = Could not attach volume "vol-1" to node "i-1": api error AccessDenied: Not
      authorized to perform sts:AssumeRoleWithWebIdentity

- id: azure-disk-no-lun
  topic: volume
  pattern: failed to find disk on lun
  meaning: the Azure disk counts as attached, but the node sees no device at its LUN
  advice: >-
    Check that the VM is not in a failed state and lists the disk. An image of your own needs Azure's udev rules, and
    azure-vm-utils for NVMe sizes.
  command: ssh NODE ls -lR /dev/disk/azure
  source: https://github.com/kubernetes-sigs/azuredisk-csi-driver/blob/master/pkg/azuredisk/nodeserver.go
  passing: true
  matches:
    - 'MountVolume.MountDevice failed for volume "pvc-1" : rpc error: code = Internal desc = failed to find disk on lun 2. timed out waiting for the condition'

- id: azure-disk-elsewhere
  topic: volume
  pattern: 'already attached to node\(\S{1,400}\), could not be attached to node'
  meaning: its Azure disk is still attached to another VM
  advice: >-
    End the pod that uses the disk there, and wait for the detach. If that VM is in a failed state, repair it first, as
    Azure detaches nothing from it.
  command: kubectl get volumeattachments
  source: https://github.com/kubernetes-sigs/azuredisk-csi-driver/blob/master/pkg/azuredisk/azure_controller_common.go
  passing: true
  matches:
    - disk(/subscriptions/1/disks/pvc-1) already attached to node(/subscriptions/1/virtualMachines/3), could not be attached to node(aks-a-vmss000004)

- id: gce-disk-no-device
  topic: volume
  pattern: Error when getting device path
  meaning: the GCE disk counts as attached, but the node has no link for it in /dev/disk/by-id
  advice: Check that the instance lists the disk. An image of your own needs Google's udev rules and google_nvme_id.
  command: ssh NODE ls -l /dev/disk/by-id
  source: https://github.com/kubernetes-sigs/gcp-compute-persistent-disk-csi-driver/blob/master/pkg/gce-pd-csi-driver/node.go
  passing: true
  matches:
    - 'rpc error: code = Internal desc = Error when getting device path: error verifying GCE PD ("pvc-1") is attached'

- id: vsphere-no-uuid
  topic: volume
  pattern:
    - 'disk: [\da-f]{8,40} not attached to node'
    - rror trying to read attached disks
  meaning: the node cannot find its vSphere disk by id, probably because disk.EnableUUID is off for its VM
  advice: Drain and power off the VM, set disk.EnableUUID to TRUE on it and on its template, and start it again.
  command: ssh NODE ls -l /dev/disk/by-id
  source: https://github.com/kubernetes-sigs/vsphere-csi-driver/blob/master/pkg/csi/service/osutils/linux_os_utils.go
  matches:
    - 'rpc error: code = NotFound desc = disk: 6000c29a1b2c3d4e5f60718293a4b5c6 not attached to node'
    - 'rpc error: code = Internal desc = error trying to read attached disks: open /dev/disk/by-id: no such file or directory'

- id: vsphere-no-vm
  topic: volume
  pattern: failed to find VirtualMachine for node
  meaning: the vSphere CSI driver cannot find the node's VM in vCenter
  advice: >-
    Check that the driver's configuration names the VM's datacenter and that its vCenter user may see the VM. A VM that
    was cloned or registered anew has another UUID.
  command: kubectl get csinode NODE -o yaml
  source: https://github.com/kubernetes-sigs/vsphere-csi-driver/blob/master/pkg/csi/service/vanilla/controller.go
  matches:
    - 'rpc error: code = Internal desc = failed to find VirtualMachine for node:"w1". Error: virtual machine wasn''t found'

- id: lvm-full
  topic: volume
  pattern:
    - 'Volume group "\S{1,130}" has insufficient free space'
    - Cannot create new thin volume, free space in
  meaning: the node's LVM volume group or thin pool has no room for the volume
  advice: Add a disk to the group with vgextend, and grow a thin pool with lvextend.
  command: ssh NODE sudo vgs
  detail: 'Volume group "(\S+)"'
  source: https://github.com/lvmteam/lvm2/blob/main/lib/metadata/lv_manip.c
  matches:
    - 'Volume group "data" has insufficient free space (255 extents): 2560 required.'
    - Cannot create new thin volume, free space in thin pool data/pool reached threshold.

- id: lvm-no-group
  topic: volume
  pattern:
    - 'Volume group "\S{1,130}" not found'
    - 'Volume group not found'
  meaning: the node lacks the LVM volume group that the storage driver is set to use
  advice: >-
    Correct the group's name in the StorageClass or the driver's configuration, or bring back the group's disk on this
    node.
  command: ssh NODE sudo vgs
  detail: '(?:Volume group "|volume_group=")([^"\s]+)"'
  source: https://github.com/lvmteam/lvm2/blob/main/lib/metadata/metadata.c
  matches:
    - 'lvmd error: "Volume group not found:" volume_group="data"'
    - 'rpc error: code = Internal desc = exit status 5: Volume group "data" not found'

- id: local-path-missing
  topic: volume
  pattern: 'MountVolume\.NewMounter initialization failed .{0,300}path "\S{1,400}" does not exist'
  meaning: the folder or disk of its local PersistentVolume is missing from the node
  advice: >-
    Mount the disk at that path again, by UUID in /etc/fstab. If the node was replaced, the data stayed with the old
    one.
  command: ssh NODE lsblk --fs
  detail: 'path "(\S+)" does not'
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/volume/util/operationexecutor/operation_generator.go
  matches:
    - 'MountVolume.NewMounter initialization failed for volume "local-1" : path "/mnt/disks/ssd1" does not exist'

- id: volume-still-mounted
  topic: volume
  pattern: is still mounted by other references
  meaning: something else on the node has mounted the volume's folder too, so the kubelet cannot release it
  advice: >-
    Find the second mount in the message, often made by an agent that mounts /var/lib/kubelet or by a bind mount of that
    folder, and stop what makes it.
  command: ssh NODE findmnt
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/volume/util/operationexecutor/operation_generator.go
  passing: true
  matches:
    - >-
      GetDeviceMountRefs check failed for volume "pvc-1" : the device mount path
      "/var/lib/kubelet/plugins/a/globalmount" is still mounted by other references
      [/data/kubelet/plugins/a/globalmount]

- id: mount-not-shared
  topic: sandbox
  pattern: 'is mounted on "?\S{1,260} but it is not a shared (?:or slave )?mount'
  meaning: the pod asks for mount propagation, and the node's filesystem is not mounted as shared
  advice: Run mount --make-rshared on the mount that the message names, and have the node do so at boot.
  command: ssh NODE findmnt -o TARGET,PROPAGATION
  detail: 'mounted on "?([^\s"]+)'
  source: https://github.com/containerd/containerd/blob/main/internal/cri/opts/spec_linux_opts.go
  matches:
    - 'failed to generate spec: path "/var/lib/kubelet" is mounted on "/" but it is not a shared mount'

- id: host-path-missing
  topic: volume
  pattern: hostPath type check failed
  meaning: the node does not have the host path that the pod mounts, or has another kind of file there
  advice: Create the path on the node, or change the pod's hostPath. A node image with a read-only root may never have it.
  command: kubectl -n NAMESPACE describe pod POD
  detail: 'type check failed: (\S+) is not'
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/volume/hostpath/host_path.go
  matches:
    - 'MountVolume.SetUp failed for volume "src" : hostPath type check failed: /usr/src is not a directory'

- id: mounted-object-missing
  topic: volume
  pattern: 'MountVolume\.SetUp failed.{0,200}(?:configmap|secret)s? "\S{1,260}" not found'
  meaning: a ConfigMap or Secret that the pod mounts does not exist
  advice: Create it, or see why the operator or chart that should make it has not.
  command: kubectl -n NAMESPACE describe pod POD
  detail: '((?:configmap|secret)s? "\S{1,260}") not found'
  matches:
    - 'MountVolume.SetUp failed for volume "cfg" : configmap "kube-proxy" not found'
    - 'MountVolume.SetUp failed for volume "tls" : secret "ovn-cert" not found'

- id: iscsi-records-unreadable
  topic: volume
  pattern: 'iSCSI ERROR: Unknown parameter name'
  meaning: iscsiadm cannot read the node records that another version of it left on the node
  advice: With no session open, remove the stale records under /var/lib/iscsi/nodes or /etc/iscsi/nodes.
  command: ssh NODE sudo iscsiadm -m node
  matches:
    - 'iscsiadm -m node, stderr iSCSI ERROR: Unknown parameter name node.session.conn_reopen_log'
