import sys

import pytest

from tests.unit.hugepages.saved import Saved


@pytest.fixture
def saved(tmp_path):
    return Saved(tmp_path)


@pytest.fixture
def python_steps():
    """Counts the calls that some work makes, which unlike its time is the same on a busy machine."""

    def count(work):
        calls = []
        sys.setprofile(lambda *event: calls.append(None))
        try:
            work()
        finally:
            sys.setprofile(None)
        return len(calls)

    return count
