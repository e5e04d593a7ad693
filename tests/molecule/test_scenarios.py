import subprocess

import pytest

from tests.lab.running import CHECKOUT, PROGRAMS, ansible_environment


@pytest.mark.parametrize("role", sorted(path.name for path in (CHECKOUT / "roles").iterdir()))
def test_the_role_s_scenario(role, tmp_path):
    command = [PROGRAMS / "molecule", "--base-config", ".config/molecule/config.yml", "test", "--scenario-name", role]
    environment = ansible_environment(tmp_path, MOLECULE_EPHEMERAL_DIRECTORY=tmp_path)
    done = subprocess.run(
        command, cwd=CHECKOUT, env=environment, capture_output=True, text=True, stdin=subprocess.DEVNULL
    )
    (tmp_path / "lab.running").unlink(missing_ok=True)
    assert not done.returncode and "All assertions passed" in done.stderr, done.stderr[-8000:]
