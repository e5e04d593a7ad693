import os
import shutil

import pytest

pytest.register_assert_rewrite("tests.deep.hugepages.guest")

from tests.deep.hugepages import guest as qemu_guest  # noqa: E402
from tests.deep.hugepages import real_grub  # noqa: E402


def _require(*programs):
    if missing := [name for name in programs if not shutil.which(name)]:
        reason = f"scripts/install-system-packages installs what is missing: {', '.join(missing)}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def with_real_grub(namespaces):
    _require("/usr/sbin/update-grub")
    return real_grub.install


@pytest.fixture(scope="session")
def guest():
    _require(*qemu_guest.PROGRAMS)
    return qemu_guest
