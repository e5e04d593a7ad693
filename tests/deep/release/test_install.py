"""The collection as it is shipped."""

import shutil
import subprocess
import sys
import tarfile
from types import SimpleNamespace

import pytest
from ansible_test._internal.python_requirements import get_venv_packages

from tests.lab.binaries import CACHE
from tests.lab.incidents.drain import INCIDENT
from tests.lab.running import CHECKOUT, PROGRAMS, Playbook, ansible_environment

pytestmark = pytest.mark.timeout(900)
PYTHON = SimpleNamespace(version="{}.{}".format(*sys.version_info))
# ansible-test takes this from its cache instead of downloading a script that does the same.
GET_PIP = """
import subprocess, sys
subprocess.check_call([sys.executable, "-m", "ensurepip"])
sys.exit(subprocess.call([sys.executable, "-m", "pip", "install", *[word for word in sys.argv[1:] if "==" in word]]))
"""


def run(folder, *command, **variables):
    environment = ansible_environment(folder, ANSIBLE_COLLECTIONS_SCAN_SYS_PATH="false", **variables)
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    done = subprocess.run(list(map(str, command)), cwd=folder, env=environment, **options)
    assert not done.returncode, done.stdout[-20_000:]
    return done.stdout


@pytest.fixture(scope="module")
def tarball(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist") / "build"
    folder.mkdir()
    run(folder, "ansible-galaxy", "collection", "build", CHECKOUT)
    return next(folder.glob("*.tar.gz"))


@pytest.mark.parametrize("way", ["tarball", "git", "pip"])
def test_an_installed_copy_diagnoses_the_lab(lab, tmp_path, tarball, way):
    playbook = Playbook("diagnose", tmp_path, environment=lab.environment())
    if way == "pip":
        run(tmp_path, sys.executable, "-m", "venv", "venv")
        run(tmp_path, "venv/bin/pip", "install", "--quiet", CHECKOUT)
        playbook.command[0] = tmp_path / "venv/bin/ansible-playbook"
    else:
        run(
            tmp_path,
            "ansible-galaxy",
            "collection",
            "install",
            tarball if way == "tarball" else f"git+file://{CHECKOUT}",
        )
        playbook.environment["ANSIBLE_COLLECTIONS_SCAN_SYS_PATH"] = "false"
    INCIDENT.stage(lab)
    playbook.command.append("-vv")
    played = playbook.start().finish()
    assert played.faults() == INCIDENT.findings and (played.folder / "report.html").exists()
    assert f"task path: {tmp_path}" in played.stdout and f"task path: {CHECKOUT}" not in played.stdout


def test_the_tarball_holds_only_the_product(tarball):
    with tarfile.open(tarball) as archive:
        top = {name.split("/")[0] for name in archive.getnames()}
    folders = {"changelogs", "docs", "examples", "extensions", "inventory", "meta", "playbooks", "plugins", "roles"}
    assert top == {*folders, "FILES.json", "LICENSE", "MANIFEST.json", "README.md", "requirements.txt"}


def test_galaxy_importer(tarball, tmp_path):
    # Both have runs of their own.
    (tmp_path / "importer.cfg").write_text("[galaxy-importer]\nRUN_ANSIBLE_LINT = False\nRUN_ANSIBLE_TEST = False\n")
    output = run(
        tmp_path,
        sys.executable,
        "-m",
        "galaxy_importer.main",
        tarball,
        GALAXY_IMPORTER_CONFIG=tmp_path / "importer.cfg",
    )
    assert "completed successfully" in output
    assert [line for line in output.splitlines() if line.startswith(("ERROR", "WARNING"))] == []


def test_ansible_test_sanity(tmp_path):
    copy = tmp_path / "ansible_collections/nodecare/core"
    shipped = run(CHECKOUT, "git", "ls-files", ":!tests", ":!molecule", ":!scripts", ":!.ci").splitlines()
    for name in [*shipped, "tests/config.yml"]:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHECKOUT / name, copy / name)
    home = CACHE / "ansible-test"
    (home / ".ansible/test/cache").mkdir(parents=True, exist_ok=True)
    (home / f".ansible/test/cache/get_pip_{get_venv_packages(PYTHON)['pip'].replace('.', '_')}.py").write_text(GET_PIP)
    run(copy, PROGRAMS / "ansible-test", "sanity", "--local", "--python", PYTHON.version, HOME=home)


def test_the_execution_environment_s_build_context(tarball):
    definition = shutil.copytree(CHECKOUT / "examples/awx", tarball.parents[1] / "examples/awx")
    run(definition, "ansible-builder", "create", "--context", "context")
    assert (definition / "context/_build/dist" / tarball.name).exists()
    assert f"dist/{tarball.name}" in (definition / "context/_build/requirements.yml").read_text()
