"""What a kernel's release says about how it treats hugepage arguments."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .sizes import GIB, MIB


@dataclass(frozen=True)
class Processor:
    sizes: frozenset[int]
    default_size: int
    gigantic_from: int  # Pages this large can be had at boot only while the line is being parsed.


_X86 = Processor(frozenset({2 * MIB, GIB}), 2 * MIB, GIB)
_ARM = Processor(frozenset({64, 2 * MIB, 32 * MIB, GIB}), 2 * MIB, 32 * MIB)
_ARM_64K = Processor(frozenset({2 * MIB, 512 * MIB, 16 * GIB}), 512 * MIB, 16 * GIB)
_POWER = Processor(frozenset({2 * MIB, 16 * MIB, GIB, 16 * GIB}), 2 * MIB, GIB)
_Z = Processor(frozenset({MIB, 2 * GIB}), MIB, 2 * GIB)
EVERY_SIZE = frozenset(size for processor in (_X86, _ARM, _ARM_64K, _POWER, _Z) for size in processor.sizes)
ANY_PROCESSOR = Processor(EVERY_SIZE, _X86.default_size, _X86.gigantic_from)

_RELEASE = re.compile(r"v?(\d{1,4})\.(\d{1,4})(?:\.\d{1,6})?(?:-(\d{1,6}))?")
_LAST_OLD_RHEL_8_BUILD = 193  # RHEL 8.2. Later ones have the parser of Linux 5.8, still under the name 4.18.


@dataclass(frozen=True)
class Kernel:
    processor: Processor = _X86
    old_parser: bool = False
    reads_per_node: bool = True
    allocates_while_parsing: bool = True


def is_release(text: str) -> bool:
    return bool(_RELEASE.match(text))


def kernel_of(release: str | None, architecture: str = "") -> Kernel:
    """An unknown release counts as a current one, and an unknown architecture as x86."""
    release = release or ""
    processor = _processor(f"{release} {architecture}")
    found = _RELEASE.match(release)
    if not found:
        return Kernel(processor)
    version, build = (int(found[1]), int(found[2])), int(found[3] or 0)
    backported = version == (4, 18) and ".el8" in release and build > _LAST_OLD_RHEL_8_BUILD
    # Red Hat's 4.18 is also known by its build alone.
    backported = backported or (version == (4, 18) and build >= 240)
    return Kernel(
        processor,
        old_parser=version < (5, 8) and not backported,
        reads_per_node=version >= (5, 16) or (version == (5, 14) and ".el9" in release),
        allocates_while_parsing=version < (6, 15),
    )


def _processor(names: str) -> Processor:
    if "aarch64" in names or "arm64" in names:
        return _ARM_64K if re.search(r"64k|\.el[78]", names) else _ARM
    if "ppc64" in names:
        return _POWER
    return _Z if "s390" in names else _X86
