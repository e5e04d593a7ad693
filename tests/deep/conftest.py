import os
import shutil
from collections import Counter

import pytest

pytest.register_assert_rewrite("tests.deep.real_kubelet")

from tests.deep.real_kubelet import RealNode  # noqa: E402


def _skip_outside_ci(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def namespaces():
    """For a test that makes private namespaces."""
    if os.geteuid():
        _skip_outside_ci("private namespaces need root")


@pytest.fixture(scope="session")
def new_real_node(namespaces):
    """RealNode, for a test that wants its own settings."""
    if missing := [name for name in ("containerd", "ctr", "runc", "busybox", "ip") if not shutil.which(name)]:
        _skip_outside_ci(f"scripts/install-system-packages installs what is missing: {', '.join(missing)}")
    return RealNode


@pytest.fixture(scope="module")
def real_node(new_real_node):
    """A real kubelet, shared by the tests of one file. Its cluster is `real_node.lab`, which is never reset."""
    with new_real_node() as node:
        yield node


def pytest_terminal_summary(terminalreporter):
    totals = Counter()
    for report in terminalreporter.stats.get("passed", ()):
        for name, counts in report.user_properties:
            if name == "faults":
                totals.update(counts)
            else:
                terminalreporter.write_line(f"{name}, {counts}")
    if totals:
        terminalreporter.write_line("Survived: " + ", ".join(f"{count} {name}" for name, count in totals.items()))
