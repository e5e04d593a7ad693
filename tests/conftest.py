import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.lab")

from tests.lab.lab import Lab  # noqa: E402
from tests.lab.trimmed import guard_trimmed_fields  # noqa: E402


@pytest.fixture(scope="session")
def running_lab():
    with Lab() as lab:
        yield lab


@pytest.fixture(autouse=True)
def fast_start(request, monkeypatch):
    """The deep tests start Ansible as users do."""
    if "deep" not in request.path.relative_to(request.config.rootpath).parts:
        monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "lab/fast_start"), prepend=os.pathsep)
        monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture(autouse=True)
def trimmed_fields_raise(monkeypatch):
    guard_trimmed_fields(monkeypatch)


@pytest.fixture
def lab(running_lab):
    """An empty cluster on a real control plane."""
    yield running_lab
    running_lab.reset()


@pytest.fixture(scope="session")
def upstream():
    """The folder of real dumps and captures that belong to other projects, and so are not in this repository."""
    folder = os.environ.get("NODECARE_UPSTREAM_DATA")
    if not folder:
        pytest.skip("NODECARE_UPSTREAM_DATA is not set")
    return Path(folder)
