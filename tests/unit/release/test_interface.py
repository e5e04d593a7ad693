import re

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._engine.registry import MANIFESTS

from tests.lab.manual import role_variables
from tests.lab.running import CHECKOUT
from tests.unit.release.interface import current, released


def test_nothing_released_has_gone_or_changed_type():
    # A variable that was documented as raw may get its real type: the roles take any of them as text too.
    typed = {f"variable {name}: raw" for name in role_variables()}
    assert sorted(released() - set(current()) - typed) == []


def test_every_addition_is_recorded():
    assert sorted(set(current()) - released()) == [], "Run: make generated"


def test_roles_read_only_the_parsed_settings():
    tasks = "".join(path.read_text() for path in CHECKOUT.glob("roles/*/tasks/*.yml"))
    expressions = " ".join(re.findall(r"\{\{.*?\}\}|when: .*", tasks))
    # The user's own tasks may set this one, long after the settings were read.
    assert set(re.findall(r"nodecare_\w+", expressions)) & set(role_variables()) == {"nodecare_reboot"}


def test_no_role_plans_in_jinja():
    tasks = {path: path.read_text() for path in CHECKOUT.glob("roles/*/tasks/*.yml")}
    assert [path for path, text in tasks.items() if re.search(r"\| (map|select|reject|combine|flatten)", text)] == []


@pytest.mark.parametrize("manifest", [one for one in MANIFESTS.values() if one.role], ids=lambda one: one.name)
def test_each_action_has_its_task_and_each_task_its_action(manifest):
    for on_node, file in ((False, "cluster.yml"), (True, "node.yml")):
        path = CHECKOUT / f"roles/{manifest.role}/tasks/{file}"
        handled = set(re.findall(r"nodecare_steps\.(\w+)", path.read_text())) if path.exists() else set()
        assert handled == {action.NAME for action in manifest.actions if on_node == action.ON_NODE}
