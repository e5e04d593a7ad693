"""hugepages_layout against real kernels. NODECARE_BOOT_SEED and NODECARE_BOOTS choose other lines, or more."""

import os
import random
import re

import pytest
from ansible_collections.nodecare.core.plugins.filter.hugepages_layout import hugepages_layout

from tests.deep.hugepages.guest import KERNELS

FIRST_SEED, BOOTS = int(os.environ.get("NODECARE_BOOT_SEED", 0)), int(os.environ.get("NODECARE_BOOTS", 16))
REPORT = "(uname -r; grep Hugepagesize /proc/meminfo; grep -H . /sys/kernel/mm/hugepages/*/nr_hugepages)"
SIZES = ["1G"] * 5 + ["2M"] * 5 + ["1Gi", "1024M", "2048kB", '"2M"', "0x200000", "4M", "2048"]
# Small enough for the guest's memory, whichever size they end up counting.
COUNTS = ["1", "2", "3"] * 4 + ["0", "02", "1k", "x", "0:1,2:1", "1:1,1:2", "3:2", "0:1,7:1", "1:1,2"]


def generated_line(seed):
    chance, words = random.Random(seed), []
    for _word in range(chance.randint(3, 6)):
        size, count = f"hugepagesz={chance.choice(SIZES)}", f"hugepages={chance.choice(COUNTS)}"
        default = f"default{chance.choice('___-')}hugepagesz={chance.choice(SIZES)}"
        rare = chance.choice([f"sysctl.vm.nr_hugepages={chance.randint(0, 3)}", "--", "hugepagesize=1G", "nosmt"])
        words += chance.choices([[size, count], [size], [count], [default], [rare]], [4, 2, 3, 3, 1])[0]
    return " ".join(words)


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + BOOTS))
def test_the_prediction_is_what_the_kernel_does(guest, seed):
    line = generated_line(seed)
    release, default, *counters = guest.boot(list(KERNELS)[seed % len(KERNELS)], line, REPORT)
    counts = sorted(tuple(map(int, re.search(r"-(\d+)kB.*:(\d+)", counter).groups())) for counter in counters)
    predicted = hugepages_layout(line, kernel=release, numa_nodes=4)
    assert predicted["default_size_kb"] == int(default.split()[1]), line
    assert predicted["pages"] == [{"size_kb": size, "count": count} for size, count in counts if count], line
