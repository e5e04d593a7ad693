"""What clouds and machine controllers say of a Machine, and KubeVirt of a migration."""

from __future__ import annotations

from .known import REQUESTS, Known, Topic

_MACHINES = "kubectl describe machines -A"
_MIGRATIONS = "kubectl describe virtualmachineinstancemigrations -A"

NO_NODE = Known(
    "no-node",
    Topic.MACHINE,
    r"[Mm]achine \S{0,260} ?has no node after|Node not registered with cluster|Instances failed to join",
    "an instance exists and never became a Node",
    "Look for its pending certificate request. With none, it never reached the API server: read its console for "
    "Ignition, DNS or route errors. A replacement would fail alike.",
    REQUESTS,
)
FAILED = Known(
    "machine-failed",
    Topic.MACHINE,
    r"error launching instance|[Ff]ailed to (?:create|launch) (?:instance|machine|VM)|InvalidConfiguration",
    "the provider could not create the instance",
    "Correct what the error names in the set's provider spec, then delete the Machine.",
    _MACHINES,
    vague=True,
)
MIGRATION_FAILED = Known(
    "migration-failed",
    Topic.MIGRATION,
    r"[Ll]ive migration failed|FailedMigration|[Mm]igration failed because",
    "a live migration failed",
    "Read the logs of the source and target virt-launcher pods, and of virt-handler on both nodes.",
    _MIGRATIONS,
    vague=True,
)
ALL = (
    Known(
        "cloud-capacity",
        Topic.MACHINE,
        r"InsufficientInstanceCapacity|do not have sufficient \S{1,60} capacity|ZONE_RESOURCE_POOL_EXHAUSTED"
        r"|does not have enough resources available|SkuNotAvailable|(?:Zonal)?AllocationFailed|No valid host was found",
        "the cloud has no capacity for that instance type in that zone",
        "Add a group with another instance type or zone, or reserve capacity.",
        _MACHINES,
    ),
    Known(
        "cloud-quota",
        Topic.MACHINE,
        r"(?:Vcpu|Instance)LimitExceeded|more vCPU capacity than your current|QUOTA_EXCEEDED|QuotaExceeded"
        r"|Quota '\w{1,60}' exceeded|exceeding approved .{0,80} quota|Quota exceeded for (?:cores|instances|ram)",
        "the cloud account's quota is used up",
        "Raise the quota or free some of it, then delete any Machine that has failed.",
        _MACHINES,
    ),
    Known(
        "subnet-full",
        Topic.MACHINE,
        r"InsufficientFreeAddressesInSubnet|SubnetIsFull|IP_SPACE_EXHAUSTED",
        "the subnet has no free IP address",
        "Add a subnet, or free addresses in it.",
        _MACHINES,
    ),
    Known(
        "instance-missing",
        Topic.MACHINE,
        r"InstanceMissing|[Cc]an't find created instance|Instance not found on provider",
        "its instance was removed outside the cluster",
        "Delete the Machine, so that its set replaces it.",
        _MACHINES,
    ),
    Known(
        "no-host",
        Topic.MACHINE,
        r"[Nn]o available (?:BareMetalHost|host) found",
        "no BareMetalHost is available for it",
        "Add a host that matches the set's hostSelector, or scale the set down.",
        "kubectl get baremetalhosts -A",
    ),
    Known(
        "remediation-stopped",
        Topic.MACHINE,
        r"Remediation (?:is not allowed|restricted)|TooManyUnhealthy",
        "so many Machines are unhealthy that their health check has stopped replacing them",
        "Find their common cause. Raising maxUnhealthy would delete them all.",
        "kubectl get machinehealthchecks -A",
    ),
    NO_NODE,
    FAILED,
    Known(
        "not-migratable",
        Topic.MIGRATION,
        r"cannot migrate VMI|vmi is not migratable|is not live-migratable",
        "the VM cannot be live-migrated, so it blocks any drain of its node",
        "Give it ReadWriteMany disks and no host device, or stop it, or change its evictionStrategy.",
        "kubectl get virtualmachineinstances -A -o wide",
    ),
    Known(
        "migration-too-slow",
        Topic.MIGRATION,
        r"Live migration (?:stuck for|is not completed after)",
        "the guest writes to its memory faster than the migration copies it",
        "Allow auto-converge or post-copy, or raise the bandwidth or completionTimeoutPerGiB.",
        _MIGRATIONS,
    ),
    Known(
        "migration-cpu",
        Topic.MIGRATION,
        r"guest CPU doesn't match specification|[Hh]ost CPU does not provide required features",
        "the target node's CPU lacks features that the guest uses",
        "Give the VM a CPU model that every node has, and restart it.",
        _MIGRATIONS,
    ),
    MIGRATION_FAILED,
)
