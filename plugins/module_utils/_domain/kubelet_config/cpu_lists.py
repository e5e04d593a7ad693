"""Lists of CPUs as the kernel and the kubelet write them: 0-3,8."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable

MOST_CPUS = 16384


def parse_cpus(ranges: object) -> list[int]:
    cpus: list[int] = []
    for first, last in re.findall(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", str(ranges or "")):
        cpus += range(int(first), int(last or first) + 1)[: MOST_CPUS - len(cpus)]
    return cpus


def cpus_text(cpus: Iterable[int]) -> str:
    runs = itertools.groupby(enumerate(sorted(set(cpus))), key=lambda pair: pair[1] - pair[0])
    ranges = ([cpu for _index, cpu in run] for _offset, run in runs)
    return ",".join(str(one[0]) if len(one) == 1 else f"{one[0]}-{one[-1]}" for one in ranges)
