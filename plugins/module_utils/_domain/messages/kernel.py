"""What the kernel says of faults that reach a node's pods."""

from __future__ import annotations

from .known import KERNEL_LOG, Known, Topic

_REPAIR = "Cordon and drain the node, then"

_HUNG_TASK = Known(
    "hung-task",
    Topic.KERNEL,
    r"task \S.{0,60} blocked for more than \d{1,6} seconds",
    "a task hangs in the kernel, usually on storage",
    "Look for a dead mount or a failing disk. If the task stays, drain and reboot the node.",
    KERNEL_LOG,
    passing=True,
)
ALL = (
    Known(
        "filesystem-down",
        Topic.KERNEL,
        r"Remounting filesystem read-only|XFS .{0,200}Shutting down filesystem|XFS .{0,60}has been shut down",
        "the kernel has stopped writing to a filesystem after errors",
        f"{_REPAIR} check the disk and repair the filesystem.",
        KERNEL_LOG,
    ),
    Known(
        "hardware",
        Topic.KERNEL,
        r"\[Hardware Error\].{0,80}(?:severity: fatal|Uncorrected)|EDAC .{0,40} \d{1,9} UE ",
        "the hardware reports an error that it could not correct",
        f"{_REPAIR} have the hardware repaired.",
        KERNEL_LOG,
    ),
    Known(
        "disk-errors",
        Topic.KERNEL,
        r"Buffer I/O error on dev(?:ice)? (?!sr\d|fd\d|loop\d|nbd\d)",
        "a disk fails reads or writes",
        f"{_REPAIR} check that disk and the path to it.",
        KERNEL_LOG,
        passing=True,
    ),
    Known(
        "lockup",
        Topic.KERNEL,
        r"soft lockup - CPU#|detected hard LOCKUP|kernel BUG at |BUG: (?:unable to handle|kernel NULL pointer)",
        "the kernel has locked up or hit a bug",
        "Save the trace, then drain and reboot the node. On a virtual machine, look at its host's load too.",
        KERNEL_LOG,
        passing=True,
    ),
    Known(
        "conntrack-full",
        Topic.KERNEL,
        r"nf_conntrack: (?:nf_conntrack: )?table full, dropping packet",
        "the connection tracking table is full, so packets are dropped",
        "Raise net.netfilter.nf_conntrack_max, and find the pod that opens so many connections.",
        "ssh NODE sysctl net.netfilter.nf_conntrack_count net.netfilter.nf_conntrack_max",
        passing=True,
    ),
    _HUNG_TASK,
)
