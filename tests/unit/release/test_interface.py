import re

from ansible_collections.nodecare.core.plugins.plugin_utils._settings import DESIRED_STATE, PASSED_ON

from tests.lab.manual import role_variables
from tests.lab.running import CHECKOUT
from tests.unit.release.interface import current, released

BETWEEN_ROLES = {"nodecare_applying", "nodecare_only_areas", "nodecare_purpose"}


def test_nothing_released_has_gone_or_changed_type():
    assert sorted(released() - set(current())) == []


def test_every_addition_is_recorded():
    assert sorted(set(current()) - released()) == [], "Run: make generated"


def test_the_declared_variables_are_those_that_are_read():
    tasks = "".join(path.read_text() for path in CHECKOUT.glob("roles/*/tasks/*.yml"))
    plugins = "".join(path.read_text() for path in CHECKOUT.glob("plugins/plugin_utils/*.py"))
    suffixes = [*re.findall(r'\b(?:words|path|given|structure)\("(\w+)"', plugins), *DESIRED_STATE, *PASSED_ON]
    read = {f"nodecare_{name}" for name in (*suffixes, "kubeconfig", "context", "cluster_id", "node_name")}
    assert set(role_variables()) == read | set(re.findall(r"(nodecare_\w+) \| default", tasks)) - BETWEEN_ROLES
