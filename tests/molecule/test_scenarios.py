"""Each role's molecule scenario, in the lab that the other tests use. Run by itself, a scenario starts its own."""

import subprocess

import pytest
import yaml

from tests.lab.running import CHECKOUT, PROGRAMS, ansible_environment
from tests.lab.serve import Scenario


@pytest.mark.parametrize("role", sorted(path.name for path in (CHECKOUT / "roles").iterdir()))
def test_the_role_s_scenario(lab, role, tmp_path):
    own = yaml.safe_load((CHECKOUT / f"molecule/{role}/molecule.yml").read_text())
    (ephemeral := tmp_path / "ephemeral").mkdir()
    scenario = Scenario(lab, own["ansible"]["env"]["NODECARE_INCIDENT"], ephemeral)
    config = yaml.safe_load((CHECKOUT / ".config/molecule/config.yml").read_text())
    del config["ansible"]["playbooks"]  # Those that start and stop a lab.
    (tmp_path / "config.yml").write_text(yaml.safe_dump(config))

    command = [PROGRAMS / "molecule", "--base-config", tmp_path / "config.yml", "test", "--scenario-name", role]
    environment = ansible_environment(tmp_path, MOLECULE_EPHEMERAL_DIRECTORY=ephemeral)
    with open(tmp_path / "output", "w") as output:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, cwd=CHECKOUT, env=environment, **streams) as molecule:
            scenario.publish_while(lambda: molecule.poll() is None)
    said = (tmp_path / "output").read_text()
    assert not molecule.returncode and "All assertions passed" in said, said[-8000:]
