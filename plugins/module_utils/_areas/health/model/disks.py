"""Judging a filesystem from its facts."""

from __future__ import annotations

from ...._model.data import Json
from .hosts import Host

# Where the kubelet's default thresholds begin to evict.
_FULL_PERCENT = 90
_INODES_PERCENT = 95


def is_full(disk: Json) -> bool:
    return bool(disk.get("used_percent", 0) >= _FULL_PERCENT or disk.get("inodes_used_percent", 0) >= _INODES_PERCENT)


def fullest(host: Host) -> Json | None:
    full = filter(is_full, host.fact.get("filesystems") or ())
    return max(full, key=lambda disk: max(disk["used_percent"], disk["inodes_used_percent"]), default=None)


def is_out_of_inodes(disk: Json) -> bool:
    return bool(disk["inodes_used_percent"] >= _INODES_PERCENT and disk["used_percent"] < _FULL_PERCENT)


def fullness(disk: Json) -> str:
    """A phrase that follows the filesystem's name."""
    used, inodes = disk["used_percent"], disk["inodes_used_percent"]
    if is_out_of_inodes(disk):
        return f"has used {inodes:.0f}% of its inodes, and only {used:.0f}% of its space"
    return f"is {used:.0f}% full, with {inodes:.0f}% of its inodes used"


def what_fills(disk: Json) -> str:
    return " ".join([f"The filesystem of {disk['paths'][0]} {fullness(disk)}.", *consumers(disk)[:1]])


def consumers(disk: Json) -> list[str]:
    return [
        f"{one['path']} holds {'' if one['complete'] else 'at least '}{one['bytes'] / 2**30:.1f} GiB in "
        f"{one['files']:,} files."
        for one in disk.get("consumers", ())
    ]
