"""Page sizes and counts, as people, the kernel and Kubernetes write them. Inside, a size is always in kB."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from decimal import Decimal

from ...._model.errors import NodecareError
from ...._model.text import listed

MIB = 1024
GIB = 1024 * MIB
RESOURCE_PREFIX = "hugepages-"

Pages = Mapping[int, int]  # Counts, by size.

_UNITS = {"G": GIB, "M": MIB, "K": 1}
_SIZE = re.compile(r"(\d{1,12}(?:\.\d{1,6})?) ?([KMG])(?:i?B|i)?", re.IGNORECASE | re.ASCII)


def parse_size(value: object) -> int | None:
    """Every unit is binary, as it is to the kernel: 1GB is 1Gi."""
    match = _SIZE.fullmatch(str(value).strip())
    size = Decimal(match[1]) * _UNITS[match[2].upper()] if match else 0
    return int(size) if size and size == int(size) else None


def require_size(option: str, value: object, supported: Collection[int], where: str = "") -> int:
    size = parse_size(value)
    if size is None or size not in supported:
        fault = "has no unit" if str(value).strip().isdecimal() else f"is not a supported page size{where}"
        raise NodecareError(f"{option} is {value!r}, which {fault}. The choices are {size_choices(supported)}.")
    return size


def require_count(option: str, value: object) -> int:
    text = str(value).strip().removesuffix(".0")
    if not re.fullmatch(r"[0-9]{1,12}", text):
        raise NodecareError(f"{option} is {value!r}. Give a whole number of pages, from 0 up.")
    return int(text)


def size_text(size_kb: int) -> str:
    """The one form in which sizes are written: 2M, 1G."""
    return next(f"{size_kb // factor}{unit}" for unit, factor in _UNITS.items() if size_kb % factor == 0)


def size_choices(sizes: Collection[int]) -> str:
    return listed(map(size_text, sorted(sizes)), 12)


def resource_name(size_kb: int) -> str:
    return f"{RESOURCE_PREFIX}{size_text(size_kb)}i"


def quantity(kb: int) -> str:
    return f"{size_text(kb)}i" if kb else "0"


def amount_text(kb: int) -> str:
    """As in a pod's requests: 20Gi, 1.5Gi, 512Mi."""
    unit, factor = ("Gi", GIB) if kb >= GIB else ("Mi", MIB) if kb >= MIB else ("Ki", 1)
    return f"{kb / factor:.2f}".rstrip("0").rstrip(".") + unit if kb else "0"


def pages_text(pages: Pages, zeroes: bool = False) -> str:
    """'40 x 1G and 512 x 2M', or 'no hugepages'."""
    parts = [f"{count} x {size_text(size)}" for size, count in sorted(pages.items(), reverse=True) if count or zeroes]
    return listed(parts) or "no hugepages"


def memory_text(kb: float) -> str:
    return f"{kb / GIB:.1f} GiB" if kb >= GIB else f"{kb / MIB:.0f} MiB"


def total_kb(pages: Pages) -> int:
    return sum(size * count for size, count in pages.items())
