import sys

import pytest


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
