"""node_kernel_arguments with Debian's own update-grub in a private mount namespace, and a boot of the line it gives."""

import re
from pathlib import Path

from tests.lab.running import run_module
from tests.lab.standins.hugepages_host import HugepagesHost

_REPORT = "(grep Hugepagesize /proc/meminfo; cat /sys/devices/system/node/node*/hugepages/*/nr_hugepages)"


def test_the_pages_survive_a_provider_s_drop_in_and_the_kernel_allocates_them(tmp_path, with_real_grub, guest):
    host = HugepagesHost(tmp_path, kernel="6.12.0-1-cloud-amd64", memory_kb=(4 << 20,) * 4)
    with_real_grub(host, "hugepages=16 hugepages=16")
    pages = [
        {"size": "1Gi", "count": 4},
        {"size": "2Mi", "count": 24, "node": 1},
        {"size": "2M", "count": 8, "node": 3},
    ]
    options = {"root": str(tmp_path), "hugepages": {"default_size": "1G", "pages": pages}}

    assert "/etc/default/grub sets hugepages=16" in run_module("node_kernel_arguments", **options, fails=True)["msg"]
    done = run_module("node_kernel_arguments", **options, override=["count-overridden"])
    assert not run_module("node_kernel_arguments", **options)["changed"]
    normal, *_others, recovery = re.findall(r"^\s+linux\s+\S+ (.*)", host.read("boot/grub/grub.cfg"), re.MULTILINE)
    assert normal.split() == done["arguments"] and "console=tty1 console=ttyS0" in normal
    assert "single" in recovery and "hugepages" not in recovery
    assert not Path("/etc/default/grub.d/zz-nodecare.cfg").exists()

    default, *counts = guest.boot("6.12", normal, _REPORT)
    assert (int(default.split()[1]), list(map(int, counts))) == (1048576, [1, 0, 1, 24, 1, 0, 1, 8])
    assert done["hugepages"]["pages"] == [{"size_kb": 2048, "count": 32}, {"size_kb": 1048576, "count": 4}]
