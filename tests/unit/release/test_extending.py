"""Follows the steps of docs/architecture.md in a copy of the project, with the very text that the page shows."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.lab.dumps import save_list
from tests.lab.running import CHECKOUT
from tests.lab.symptoms import node, not_ready, running

PAGE = (CHECKOUT / "docs/architecture.md").read_text()
DIAGNOSE = """
import json, sys
from tests.lab.running import run_module
print(json.dumps(run_module("diagnosis_info", must_gather=sys.argv[1], areas=["health"])["findings"]))
"""
DRAIN_OPTIONS = """
from ansible_collections.nodecare.core.plugins.module_utils._domain.disruption.options import DrainOptions
from ansible_collections.nodecare.core.plugins.module_utils._model.settings import NodeSettings
from ansible_collections.nodecare.core.plugins.modules import node_drain
assert node_drain.MODULE.options["spare_jobs"] == {"type": "bool", "default": False}
assert "\\n  spare_jobs:\\n" in node_drain.DOCUMENTATION
assert DrainOptions.of(DrainOptions.from_settings(NodeSettings(spare_jobs=True)).as_params()).spare_jobs
"""


def shown_under(heading):
    return re.search(rf"### {heading}\n.*?```\w+\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """With the page's check, cause and drain setting, after `make generated`."""
    root = tmp_path_factory.mktemp("extended") / "ansible_collections/nodecare/core"
    for part in ("causes", "docs", "examples", "meta", "plugins", "roles", "tests/generate", "tests/lab"):
        shutil.copytree(CHECKOUT / part, root / part)
    (root / "tests/__init__.py").touch()
    (root / "plugins/module_utils/_areas/health/checks/host_process_checks.py").write_text(shown_under("A check"))
    with (root / "causes/1-kubelet.yml").open("a") as catalogue:
        catalogue.write(shown_under("A cause"))
    settings = root / "plugins/module_utils/_model/settings.py"
    first = "    override: tuple"
    settings.write_text(settings.read_text().replace(first, f"    {shown_under('A drain setting')}{first}"))
    run(root, "-m", "tests.generate")
    return root


def run(root, *arguments):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=root, env={"PYTHONPATH": str(root.parents[2])}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_new_check_is_one_file_and_gets_the_field_and_the_kind_that_it_asks_for(copy, tmp_path):
    dump = save_list(tmp_path, [node("w1"), running("tame"), running("nosy", spec={"hostPID": True})])
    (finding,) = json.loads(run(copy, "-c", DIAGNOSE, str(dump)))
    assert (finding["id"], finding["subject"]["name"]) == ("health-host-pid", "nosy")
    assert "health-host-pid" in (copy / "docs/findings.md").read_text()
    assert "host_process_checks" in (copy / "plugins/module_utils/_engine/packing.py").read_text()


def test_a_new_cause_is_one_entry(copy, tmp_path):
    dump = save_list(tmp_path, [node("w1", not_ready(30, "fan 3 has stopped"))])
    (finding,) = json.loads(run(copy, "-c", DIAGNOSE, str(dump)))
    assert (finding["cause"]["id"], finding["remedy"]["summary"]) == ("fan-stopped", "Replace the fan.")


def test_a_drain_setting_is_declared_once(copy):
    run(copy, "-c", DRAIN_OPTIONS)
    assert "nodecare_spare_jobs" in (copy / "roles/maintain/meta/argument_specs.yml").read_text()
