import os
import shutil

import pytest

pytest.register_assert_rewrite("tests.deep.hugepages.guest")

from tests.deep.hugepages import guest as qemu_guest  # noqa: E402


@pytest.fixture(scope="session")
def guest():
    if missing := [name for name in qemu_guest.PROGRAMS if not shutil.which(name)]:
        reason = f"scripts/install-system-packages installs what is missing: {', '.join(missing)}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return qemu_guest
