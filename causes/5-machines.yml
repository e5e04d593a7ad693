---
# Why a Machine does not become a Node, and why a VM cannot move.
- id: cloud-capacity
  topic: machine
  pattern:
    - InsufficientInstanceCapacity
    - 'do not have sufficient \S{1,60} capacity'
    - ZONE_RESOURCE_POOL_EXHAUSTED
    - does not have enough resources available
    - SkuNotAvailable
    - (?:Zonal)?AllocationFailed
    - No valid host was found
    - insufficient capacity
  meaning: the cloud has no capacity for that instance type in that zone
  advice: Add a group with another instance type or zone, or reserve capacity.
  command: kubectl describe machines -A
  matches:
    - 'error launching instance: InsufficientInstanceCapacity'
    - We currently do not have sufficient m5.xlarge capacity in the Availability Zone you requested
    - 'googleapi: ZONE_RESOURCE_POOL_EXHAUSTED'
    - The zone 'us-east1-b' does not have enough resources available to fulfill the request
    - Code="SkuNotAvailable"
    - Code="ZonalAllocationFailed"
    - No valid host was found. There are not enough hosts available.
    - creating instance, insufficient capacity, with fleet error(s), UnfulfillableCapacity

- id: cloud-quota
  topic: machine
  pattern:
    - (?:Vcpu|Instance)LimitExceeded
    - more vCPU capacity than your current
    - QUOTA_EXCEEDED
    - QuotaExceeded
    - 'Quota ''\w{1,60}'' exceeded'
    - exceeding approved .{0,80} quota
    - Quota exceeded for (?:cores|instances|ram)
  meaning: the cloud account's quota is used up
  advice: Raise the quota or free some of it, then delete any Machine that has failed.
  command: kubectl describe machines -A
  matches:
    - 'Quota ''CPUS'' exceeded. Limit: 24.0 in region europe-west1.'
    - VcpuLimitExceeded
    - InstanceLimitExceeded
    - You have requested more vCPU capacity than your current vCPU limit of 32 allows
    - 'googleapi: QUOTA_EXCEEDED'
    - Code="QuotaExceeded"
    - Operation could not be completed as it results in exceeding approved standardDSv3Family Cores quota
    - 'Quota exceeded for cores: Requested 8, but already used 96 of 100'
    - 'Quota exceeded for instances: Requested 8, but already used 96 of 100'
    - 'Quota exceeded for ram: Requested 8, but already used 96 of 100'

- id: subnet-full
  topic: machine
  pattern:
    - 'InsufficientFreeAddressesInSubnet'
    - 'SubnetIsFull'
    - 'IP_SPACE_EXHAUSTED'
    - 'does not have enough capacity for \d+ IP addresses'
  meaning: the subnet has no free IP address
  advice: Add a subnet, or free addresses in it.
  command: kubectl describe machines -A
  matches:
    - 'Subnet a with address prefix 192.0.2.0/27 does not have enough capacity for 30 IP addresses.'
    - 'InsufficientFreeAddressesInSubnet: There are not enough free addresses'
    - Code="SubnetIsFull"
    - 'googleapi: IP_SPACE_EXHAUSTED'

- id: instance-missing
  topic: machine
  pattern:
    - InstanceMissing
    - '[Cc]an''t find created instance'
    - Instance not found on provider
  meaning: its instance was removed outside the cluster
  advice: Delete the Machine, so that its set replaces it.
  command: kubectl describe machines -A
  matches:
    - 'InstanceMissing: Instance not found on provider'
    - Can't find created instance.

- id: no-host
  topic: machine
  pattern: '[Nn]o available (?:BareMetalHost|host) found'
  meaning: no BareMetalHost is available for it
  advice: Add a host that matches the set's hostSelector, or scale the set down.
  command: kubectl get baremetalhosts -A
  matches:
    - No available BareMetalHost found
    - No available host found

- id: remediation-stopped
  topic: machine
  pattern:
    - Remediation (?:is not allowed|restricted)
    - TooManyUnhealthy
  meaning: so many Machines are unhealthy that their health check has stopped replacing them
  advice: Find their common cause. Raising maxUnhealthy would delete them all.
  command: kubectl get machinehealthchecks -A
  matches:
    - Remediation is not allowed, the number of not started or unhealthy machines exceeds maxUnhealthy
    - Remediation restricted due to exceeded number of unhealthy machines
    - RemediationAllowed False TooManyUnhealthy

- id: no-node
  topic: machine
  pattern:
    - '[Mm]achine \S{0,260} ?has no node after'
    - Node not registered with cluster
    - Instances failed to join
  meaning: an instance exists and never became a Node
  advice:
    default: >-
      Look for its pending certificate request. With none, it never reached the API server: read its console for
      Ignition, DNS or route errors. A replacement would fail alike.
    karpenter: &cloud-no-node >-
      Read the instance's console output and its kubelet's log. Usually its role may not join the cluster, its user
      data is wrong, or its subnet or security group keeps it from the API server. A replacement would fail alike.
    eks: *cloud-no-node
    cluster-api: >-
      Read cloud-init's output and the kubelet's log on the instance. Usually kubeadm join failed, on an expired token
      or with no route to the API server. A replacement would fail alike.
  command: kubectl get csr
  leads_to: node
  matches:
    - 'NodeCreationFailure: Instances failed to join the kubernetes cluster'
    - machine worker-a-x has no node after 10m0s
    - Node not registered with cluster

- id: machine-failed
  topic: machine
  pattern:
    - error launching instance
    - '[Ff]ailed to (?:create|launch) (?:instance|machine|VM)'
    - InvalidConfiguration
  meaning: the provider could not create the instance
  advice: Compare the set's provider spec with the error and with the cloud's own activity log. Correct it, then delete the Machine.
  command: kubectl describe machines -A
  vague: true
  matches:
    - 'error launching instance: something new'
    - 'failed to create instance: denied'
    - 'failed to launch machine: denied'
    - 'failed to create VM w1: denied'
    - 'Machine failed: InvalidConfiguration'

- id: not-migratable
  topic: migration
  pattern:
    - cannot migrate VMI
    - vmi is not migratable
    - is not live-migratable
  meaning: the VM cannot be live-migrated, so it blocks any drain of its node
  advice: Give it ReadWriteMany disks and no host device, or stop it, or change its evictionStrategy.
  command: kubectl get virtualmachineinstances -A -o wide
  matches:
    - 'cannot migrate VMI: PVC disk-1 is not shared, live migration requires that all PVCs must be shared'
    - vmi is not migratable
    - VMI vm is configured with an eviction strategy but is not live-migratable

- id: migration-too-slow
  topic: migration
  pattern: Live migration (?:stuck for|is not completed after)
  meaning: the guest writes to its memory faster than the migration copies it
  advice: Allow auto-converge or post-copy, or raise the bandwidth or completionTimeoutPerGiB.
  command: kubectl describe virtualmachineinstancemigrations -A
  matches:
    - Live migration stuck for 150 seconds and has been aborted
    - Live migration is not completed after 800 seconds and has been aborted

- id: migration-cpu
  topic: migration
  pattern:
    - guest CPU doesn't match specification
    - '[Hh]ost CPU does not provide required features'
  meaning: the target node's CPU lacks features that the guest uses
  advice: Give the VM a CPU model that every node has, and restart it.
  command: kubectl describe virtualmachineinstancemigrations -A
  matches:
    - 'guest CPU doesn''t match specification: missing features: hle,rtm'
    - 'the CPU is incompatible with host CPU: Host CPU does not provide required features: mpx'

- id: migration-failed
  topic: migration
  pattern:
    - '[Ll]ive migration failed'
    - FailedMigration
    - '[Mm]igration failed because'
  meaning: a live migration failed
  advice: Read the logs of the source and target virt-launcher pods, and of virt-handler on both nodes.
  command: kubectl describe virtualmachineinstancemigrations -A
  vague: true
  matches:
    - 'FailedMigration: something new'
    - Live migration failed
    - VirtualMachineInstance migration failed because target pod shutdown during migration
