import os
import shutil
from collections import Counter

import pytest

from tests.lab.nodes.cluster import WholeCluster


def _skip_outside_ci(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def namespaces():
    """For a test that makes private namespaces."""
    if os.geteuid():
        _skip_outside_ci("private namespaces need root")


@pytest.fixture(scope="session")
def whole_cluster(namespaces):
    """WholeCluster. A file makes its own, since the thread that runs the tests stays on that cluster's network."""
    if missing := [name for name in ("mmdebstrap", "mkfs.ext4", "ip", "ssh", "busybox") if not shutil.which(name)]:
        _skip_outside_ci(f"scripts/install-system-packages installs what is missing: {', '.join(missing)}")
    return WholeCluster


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
